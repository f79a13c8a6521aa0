package middleware

import (
	"io"
	"net/http"
	"time"
)

// timePerByte is the slowest that a client may be over time: 4 KiB a second.
const timePerByte = time.Second / (4 << 10)

// CutOffSlowClients ends the request of a client that stalls or trickles, but no upload or download for its length
// alone. A client starts with the grace time. Waiting for it uses that up, and each byte wins some back.
func CutOffSlowClients(next http.Handler, grace time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := r.Body
		client := &timedClient{
			ResponseWriter: w,
			ReadCloser:     body,
			connection:     http.NewResponseController(w),
			grace:          grace,
			timeToRead:     grace,
			timeToWrite:    grace,
		}
		if body != http.NoBody {
			r.Body = client
		}

		defer func() {
			// net/http looks at the body's type to deal with what is unread, and then sends what is still buffered.
			r.Body = body
			_ = client.connection.SetWriteDeadline(time.Now().Add(grace))
		}()

		next.ServeHTTP(client, r)
	})
}

// timedClient is a request's body and its reply, with a deadline on each read and write. A deadline fails
// to be set only on a closed connection, which the read or write then reports.
type timedClient struct {
	http.ResponseWriter
	io.ReadCloser
	connection *http.ResponseController

	grace       time.Duration
	timeToRead  time.Duration
	timeToWrite time.Duration

	routeDeadline time.Time // for the whole body, if the route has set one
	readErr       error     // with which the body ended
}

func (c *timedClient) Read(into []byte) (n int, err error) {
	// After the body, net/http reads on to notice a hang-up, and a deadline would end the request itself.
	if c.readErr != nil {
		return 0, c.readErr
	}

	start := time.Now()
	deadline := start.Add(c.timeToRead)
	if !c.routeDeadline.IsZero() && c.routeDeadline.Before(deadline) {
		deadline = c.routeDeadline
	}
	_ = c.connection.SetReadDeadline(deadline)

	n, c.readErr = c.ReadCloser.Read(into)
	c.timeToRead = c.timeLeft(c.timeToRead, time.Since(start), n)
	return n, c.readErr
}

func (c *timedClient) Write(part []byte) (int, error) {
	start := time.Now()
	_ = c.connection.SetWriteDeadline(start.Add(c.timeToWrite + time.Duration(len(part))*timePerByte))

	n, err := c.ResponseWriter.Write(part)
	c.timeToWrite = c.timeLeft(c.timeToWrite, time.Since(start), n)
	return n, err
}

func (c *timedClient) timeLeft(before, waited time.Duration, bytesMoved int) time.Duration {
	earned := time.Duration(bytesMoved) * timePerByte
	return min(before-waited+earned, c.grace)
}

// SetReadDeadline is for http.ResponseController.
func (c *timedClient) SetReadDeadline(deadline time.Time) error {
	c.routeDeadline = deadline
	return nil
}

// FlushError is for http.ResponseController.
func (c *timedClient) FlushError() error {
	_ = c.connection.SetWriteDeadline(time.Now().Add(c.grace))
	return c.connection.Flush()
}

// Unwrap is for http.ResponseController.
func (c *timedClient) Unwrap() http.ResponseWriter { return c.ResponseWriter }
