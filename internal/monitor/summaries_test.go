package monitor_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAnOpenOrClosedCaseCountsItsCurrentFindingsAfterAnyWork(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		h := servertest.Start(t, at).NewAccount().NewHotel("Hotel Lipa")
		work := newRandomWork(t, h)
		scope := h.Actor.Scope()

		for step := range 120 {
			work.step()

			cases, err := h.Server.Findings.ListCases(t.Context(), scope, nil,
				finding.CaseFilter{Status: finding.AnyStatus}, store.Page{Limit: store.MaxLimit})
			servertest.Must(t, err)

			for _, c := range cases.Items {
				if c.Status() == finding.CaseDismissed {
					continue // its summary is as of its last change
				}

				stored, err := finding.CurrentOfCase(t.Context(), h.Server.DB, scope, &c, h.Today, store.MaxLimit)
				servertest.Must(t, err)
				var current []*parity.Finding
				for _, f := range stored {
					current = append(current, f.Finding)
				}

				want := finding.Summarize(current)
				if c.Summary.ByTrust != want.ByTrust || c.Summary.MedianPct != want.MedianPct {
					t.Fatalf("after step %d a case that is %s sums up as %+v, but its findings as %+v",
						step, c.Status(), c.Summary.ByTrust, want.ByTrust)
				}
			}
		}
	})
}
