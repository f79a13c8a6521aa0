package front

import (
	"io"
	"net/http"
	"time"
)

// slowestByte is the least that a client must manage over time: 4 KiB a second.
const slowestByte = time.Second / (4 << 10)

// KeepPace cuts off a client that stalls or trickles, but no upload or download for its length alone.
// Only time spent waiting for the client counts against patience, and each byte wins some back.
func KeepPace(next http.Handler, patience time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := &exchange{ResponseWriter: w, ReadCloser: r.Body, connection: http.NewResponseController(w), patience: patience, reading: patience, writing: patience}
		if r.Body != http.NoBody {
			r.Body = e
		}
		defer func() {
			r.Body = e.ReadCloser                                       // net/http looks at its type to deal with what is unread
			_ = e.connection.SetWriteDeadline(time.Now().Add(patience)) // for what is still buffered
		}()
		next.ServeHTTP(e, r)
	})
}

// exchange is a request's body and its reply. A deadline fails to be set only on a closed connection,
// which the read or write then reports.
type exchange struct {
	http.ResponseWriter
	io.ReadCloser
	connection       *http.ResponseController
	patience         time.Duration
	reading, writing time.Duration // what is left of it
	readBy           time.Time     // the route's own deadline, if it has one
	bodyEnd          error
}

func (e *exchange) Read(into []byte) (n int, err error) {
	if e.bodyEnd != nil {
		return 0, e.bodyEnd // a deadline would now end the request itself
	}
	start := time.Now()
	deadline := start.Add(e.reading)
	if !e.readBy.IsZero() && e.readBy.Before(deadline) {
		deadline = e.readBy
	}
	_ = e.connection.SetReadDeadline(deadline)
	n, e.bodyEnd = e.ReadCloser.Read(into)
	e.reading = e.left(e.reading, start, n)
	return n, e.bodyEnd
}

func (e *exchange) Write(part []byte) (int, error) {
	start := time.Now()
	_ = e.connection.SetWriteDeadline(start.Add(e.writing + time.Duration(len(part))*slowestByte))
	n, err := e.ResponseWriter.Write(part)
	e.writing = e.left(e.writing, start, n)
	return n, err
}

func (e *exchange) left(before time.Duration, start time.Time, bytes int) time.Duration {
	return min(e.patience, before-time.Since(start)+time.Duration(bytes)*slowestByte)
}

// SetReadDeadline is for http.ResponseController.
func (e *exchange) SetReadDeadline(deadline time.Time) error {
	e.readBy = deadline
	return nil
}

// FlushError is for http.ResponseController.
func (e *exchange) FlushError() error {
	_ = e.connection.SetWriteDeadline(time.Now().Add(e.patience))
	return e.connection.Flush()
}

func (e *exchange) Unwrap() http.ResponseWriter { return e.ResponseWriter }
