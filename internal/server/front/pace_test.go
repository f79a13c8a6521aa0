package front_test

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

	"github.com/stayparity/stayparity/internal/server/front"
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

// exchange runs a handler against a client, and says whether the handler was cut off.
func exchange(t *testing.T, handle func(http.ResponseWriter, *http.Request) error, client func(net.Conn)) (cutOff bool) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		listener, ended := make(pipes), make(chan error, 1)
		server := &http.Server{ReadTimeout: 30 * time.Second, Handler: front.KeepPace(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ended <- handle(w, r)
		}), 30*time.Second)}
		go server.Serve(listener) //nolint:errcheck // it ends with Close
		ours, theirs := net.Pipe()
		listener <- theirs
		go client(ours)
		err := <-ended
		if cutOff = errors.Is(err, os.ErrDeadlineExceeded); err != nil && !cutOff {
			t.Error(err)
		}
		ours.Close()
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
	for name, c := range map[string]struct {
		handle func(http.ResponseWriter, *http.Request) error
		client func(net.Conn)
		cutOff bool
	}{
		"an upload of two minutes":         {read, upload(8<<10, time.Second), false},
		"a stalled upload":                 {read, upload(megabyte/2, time.Minute), true},
		"a trickling upload":               {read, upload(100, 5*time.Second), true},
		"a server that is slow itself":     {readAmidLongWork, upload(megabyte, 0), false},
		"an upload past its route's limit": {readWithinAMinute, upload(8<<10, time.Second), true},
		"a download of two minutes":        {export, download(8<<10, time.Second), false},
		"a trickling download":             {export, download(100, 5*time.Second), true},
	} {
		t.Run(name, func(t *testing.T) {
			if got := exchange(t, c.handle, c.client); got != c.cutOff {
				t.Errorf("cut off: %v", got)
			}
		})
	}
}
