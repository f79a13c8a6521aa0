package fair_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stayparity/stayparity/internal/base/fair"
	"github.com/stayparity/stayparity/internal/base/ident"
)

func TestAnAccountWaitsOnlyBehindItselfAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := fair.NewGate(2)
		entered := make(chan string, 5)
		enter := func(ctx context.Context, name string, account ident.ID, stay time.Duration) {
			go func() {
				if leave, err := gate.Enter(ctx, account); err == nil {
					entered <- name
					time.Sleep(stay)
					leave()
				}
			}()
			synctest.Wait()
		}
		impatient, giveUp := context.WithCancel(t.Context())
		enter(t.Context(), "first", 1, time.Second)
		enter(t.Context(), "second", 1, time.Minute)
		enter(impatient, "gone", 1, 0)
		enter(t.Context(), "third", 1, time.Second)
		enter(t.Context(), "fourth", 1, time.Second)
		enter(t.Context(), "stranger", 2, 0)
		giveUp()
		time.Sleep(time.Hour)
		synctest.Wait()
		close(entered)
		var order []string
		for name := range entered {
			order = append(order, name)
		}
		if !slices.Equal(order, []string{"first", "second", "stranger", "third", "fourth"}) {
			t.Errorf("they entered as %v", order)
		}
	})
}
