package admission_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
)

func TestAnAccountWaitsOnlyBehindItselfAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var share admission.Share
		entered := make(chan string, 20)
		enter := func(ctx context.Context, name string, account ident.ID, takes time.Duration) {
			go func() {
				if leave, err := share.Enter(ctx, account); err == nil {
					entered <- name
					time.Sleep(takes)
					leave()
				}
			}()
			synctest.Wait()
		}

		for range admission.MaxRunning - 1 {
			enter(t.Context(), "slow", 1, time.Minute)
		}
		impatient, giveUp := context.WithCancel(t.Context())
		enter(t.Context(), "first", 1, time.Second)
		enter(impatient, "gone", 1, 0)
		enter(t.Context(), "second", 1, time.Second)
		enter(t.Context(), "third", 1, time.Second)
		enter(t.Context(), "stranger", 2, 0)
		giveUp()

		time.Sleep(time.Hour)
		synctest.Wait()
		close(entered)

		var order []string
		for name := range entered {
			order = append(order, name)
		}
		if !slices.Equal(slices.Compact(order), []string{"slow", "first", "stranger", "second", "third"}) {
			t.Errorf("they entered as %v", order)
		}
	})
}

func TestAnAccountWithTooManyOpenCallsIsRefusedUntilSomeEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var share admission.Share
		for range admission.MaxOpen {
			go func() {
				if leave, err := share.Enter(t.Context(), 1); err == nil {
					time.Sleep(time.Second)
					leave()
				}
			}()
		}
		synctest.Wait()

		if _, err := share.Enter(t.Context(), 1); !fault.Is(err, fault.TooMany) {
			t.Errorf("one call too many got %v", err)
		}

		time.Sleep(time.Hour)
		if _, err := share.Enter(t.Context(), 1); err != nil {
			t.Errorf("after the others had ended, a call got %v", err)
		}
	})
}
