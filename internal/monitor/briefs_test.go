package monitor_test

import (
	"maps"
	"testing"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestBriefsAgreeWithTheOpenCasesAfterAnyWork(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		h := servertest.Start(t, at).NewAccount().NewHotel("Hotel Lipa")
		work := newRandomWork(t, h)
		scope := h.Actor.Scope()

		mostOpen := 0
		for step := range 120 {
			work.step()

			open, err := h.Server.Findings.ListCases(t.Context(), scope, nil, finding.CaseFilter{}, store.Page{})
			servertest.Must(t, err)
			want := map[ident.ID]finding.Brief{}
			for _, c := range open.Items {
				want[c.ID] = c.Brief()
			}

			hotels, err := finding.LoadBriefs(t.Context(), h.Server.DB, scope)
			servertest.Must(t, err)
			kept := map[ident.ID]finding.Brief{}
			for _, hotel := range hotels {
				for _, brief := range hotel.Briefs {
					kept[brief.ID] = brief
				}
			}

			if !maps.Equal(kept, want) {
				t.Fatalf("after step %d the briefs are %+v, but the cases %+v", step, kept, want)
			}
			mostOpen = max(mostOpen, len(want))
		}
		servertest.Equal(t, "several cases were open at once", mostOpen > 2, true)
	})
}
