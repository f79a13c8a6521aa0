package api

import (
	"bytes"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stayparity/stayparity/internal/base/ident"
)

func TestBodiesShareANode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const smallBody = 1024
		in, finish := newIntake(smallBody), make(chan struct{})
		var started atomic.Int64
		send := func(account ident.ID, body io.Reader, size int64) {
			go func() {
				_ = in.take(t.Context(), account, func() (io.Reader, error) { return body, nil }, func(body io.Reader) error {
					if got, err := io.Copy(io.Discard, body); got != size || err != nil {
						t.Errorf("got %d bytes of %d, %v", got, size, err)
					}
					started.Add(1)
					<-finish
					return nil
				})
			}()
		}
		want := func(count int64, when string) {
			t.Helper()
			if synctest.Wait(); started.Load() != count {
				t.Errorf("%s, work has started on %d bodies, want %d", when, started.Load(), count)
			}
		}
		large := make([]byte, largeRoom*smallBody/2+1)
		stalled, sender := io.Pipe()
		send(1, io.MultiReader(bytes.NewReader(large), stalled), int64(len(large)))
		want(0, "while a sender stalls")
		send(2, bytes.NewReader(large), int64(len(large)))
		want(1, "with a large body behind the stalled one")
		sender.Close()
		want(1, "with no room for a second large body")
		for range 3 * bodiesAtATime {
			send(3, bytes.NewReader(large[:smallBody]), smallBody)
		}
		want(1+bodiesAtATime, "in one account's flood of small bodies")
		send(4, bytes.NewReader(large[:smallBody]), smallBody)
		want(2+bodiesAtATime, "with another account's behind the flood")
		close(finish)
		want(3+3*bodiesAtATime, "in the end")
	})
}
