package admission_test

import (
	"bytes"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stayparity/stayparity/internal/base/admission"
)

func TestABodyWaitsOnlyForMemoryThatArrivedBodiesOfItsSizeHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const growth = 100
		memory := admission.NewMemory()
		large := make([]byte, 2<<20)
		small := make([]byte, 1000)

		finish := make(chan struct{})
		var started atomic.Int64
		send := func(body io.Reader, size int) {
			go func() {
				_ = memory.WithBody(t.Context(), body, growth, func(body io.Reader) error {
					if got, err := io.Copy(io.Discard, body); got != int64(size) || err != nil {
						t.Errorf("got %d bytes of %d, %v", got, size, err)
					}
					started.Add(1)
					<-finish
					return nil
				})
			}()
		}
		wantStarted := func(count int64, when string) {
			t.Helper()
			synctest.Wait()
			if started.Load() != count {
				t.Errorf("%s, work has started on %d bodies, want %d", when, started.Load(), count)
			}
		}

		stalled, sender := io.Pipe()
		send(io.MultiReader(bytes.NewReader(large), stalled), len(large))
		wantStarted(0, "while a sender stalls")

		send(bytes.NewReader(large), len(large))
		wantStarted(1, "with a large body behind the stalled one")

		sender.Close()
		wantStarted(1, "with no room for a second large body")

		send(bytes.NewReader(small), len(small))
		wantStarted(2, "with a small body behind the large ones")

		close(finish)
		wantStarted(3, "in the end")
	})
}
