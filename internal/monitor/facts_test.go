package monitor_test

import (
	"fmt"
	"testing"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/monitor/monthly"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMonthlyFactsAgreeWithARecountAfterAnyWork(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		h := servertest.Start(t, at).NewAccount().NewHotel("Hotel Lipa")
		work := newRandomWork(t, h)

		kindsSeen := map[monthly.Kind]bool{}
		for step := range 120 {
			work.step()
			kept := storedFacts(t, h)

			// A hotel with no facts is what an upgrade starts from.
			_, err := h.Server.DB.Exec(t.Context(), h.Actor.Scope(),
				`DELETE FROM monthly_facts WHERE hotel_id IN ($hotels)`)
			servertest.Must(t, err)
			servertest.Must(t, h.Server.Monitor.CatchUp(t.Context()))

			servertest.Equal(t, fmt.Sprint("the facts after step ", step), kept, storedFacts(t, h))
			for fact := range kept {
				kindsSeen[fact.Kind] = true
			}
		}
		servertest.Equal(t, "kinds of fact", len(kindsSeen), 3)
	})
}

type datedFact struct {
	monthly.Fact
	Arrival chrono.Date
}

func storedFacts(t *testing.T, h *servertest.Hotel) map[datedFact]int {
	counts := map[datedFact]int{}
	count := func(month *monthly.Month) {
		for _, kind := range []monthly.Kind{monthly.Stay, monthly.Undercut, monthly.Fix} {
			for fact, arrivals := range month.Facts(kind, 0, chrono.LastDate) {
				for _, arrival := range arrivals {
					counts[datedFact{Fact: fact, Arrival: arrival}]++
				}
			}
		}
	}

	servertest.Must(t, monthly.Each(t.Context(), h.Server.DB, h.Actor.Scope(), 0, chrono.LastDate, count))
	return counts
}
