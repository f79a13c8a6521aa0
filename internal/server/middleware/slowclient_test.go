package middleware_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stayparity/stayparity/internal/server/middleware"
)

// pipes is a listener in memory, on which synctest's clock works.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

const megabyte = 1 << 20

type handler func(http.ResponseWriter, *http.Request) error

// isCutOff runs a handler against a client, and says whether its time ran out.
func isCutOff(t *testing.T, handle handler, client func(net.Conn)) (cutOff bool) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		const grace = 30 * time.Second
		ended := make(chan error, 1)
		route := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { ended <- handle(w, r) })
		server := &http.Server{ReadTimeout: grace, Handler: middleware.CutOffSlowClients(route, grace)}

		listener := make(pipes)
		go server.Serve(listener) //nolint:errcheck // it ends with Close
		clientEnd, serverEnd := net.Pipe()
		listener <- serverEnd
		go client(clientEnd)

		err := <-ended
		cutOff = errors.Is(err, os.ErrDeadlineExceeded)
		if err != nil && !cutOff {
			t.Error(err)
		}

		clientEnd.Close()
		server.Close()
		time.Sleep(time.Hour) // of the bubble's clock, for the client to end
	})
	return cutOff
}

func upload(part int, every time.Duration) func(net.Conn) {
	return func(conn net.Conn) {
		_, err := fmt.Fprintf(conn, "POST / HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n", megabyte)
		for sent := 0; sent < megabyte && err == nil; sent += part {
			time.Sleep(every)
			_, err = conn.Write(make([]byte, part))
		}
	}
}

func download(part int64, every time.Duration) func(net.Conn) {
	return func(conn net.Conn) {
		_, err := fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: here\r\n\r\n")
		for err == nil {
			time.Sleep(every)
			_, err = io.CopyN(io.Discard, conn, part)
		}
	}
}

func TestOnlyAStalledOrTricklingClientIsCutOff(t *testing.T) {
	read := func(_ http.ResponseWriter, r *http.Request) error {
		_, err := io.Copy(io.Discard, r.Body)
		return err
	}

	readAmidLongWork := func(w http.ResponseWriter, r *http.Request) error {
		time.Sleep(10 * time.Minute)
		err := errors.Join(read(w, r), read(w, r))
		time.Sleep(10 * time.Minute)
		return errors.Join(err, r.Context().Err())
	}

	readWithinAMinute := func(w http.ResponseWriter, r *http.Request) error {
		return errors.Join(http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Minute)), read(w, r))
	}

	export := func(w http.ResponseWriter, r *http.Request) (err error) {
		for sent := 0; sent < megabyte && err == nil; sent += 16 << 10 {
			_, err = w.Write(make([]byte, 16<<10))
		}
		if err != nil {
			return err
		}
		time.Sleep(10 * time.Minute)
		return errors.Join(r.Context().Err(), http.NewResponseController(w).Flush())
	}

	cases := []struct {
		name   string
		handle handler
		client func(net.Conn)
		cutOff bool
	}{
		{name: "a steady upload of two minutes goes on", handle: read, client: upload(8<<10, time.Second)},
		{name: "a steady download of two minutes goes on", handle: export, client: download(8<<10, time.Second)},
		{name: "the server's own slowness does not count", handle: readAmidLongWork, client: upload(megabyte, 0)},
		{name: "a stalled upload ends", handle: read, client: upload(megabyte/2, time.Minute), cutOff: true},
		{name: "a trickling upload ends", handle: read, client: upload(100, 5*time.Second), cutOff: true},
		{name: "a trickling download ends", handle: export, client: download(100, 5*time.Second), cutOff: true},
		{
			name:   "a route's own limit holds",
			handle: readWithinAMinute,
			client: upload(8<<10, time.Second),
			cutOff: true,
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := isCutOff(t, c.handle, c.client); got != c.cutOff {
				t.Errorf("cut off: %v", got)
			}
		})
	}
}
