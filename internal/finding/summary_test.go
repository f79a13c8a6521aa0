package finding_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestACasesSummaryStaysRight(t *testing.T) {
	servertest.Run(t, aSummaryKeptCheckByCheckEqualsOneMadeAfresh)
}

func aSummaryKeptCheckByCheckEqualsOneMadeAfresh(t *testing.T, h *servertest.Hotel) {
	random := rand.New(rand.NewPCG(15, 1))
	prices := []money.Minor{20000, 18000, 17900, 17700, 15000}

	for range 40 {
		nights := 1 + random.IntN(3)
		readings := h.Pair("booking", 2+random.IntN(8), 20000, prices[random.IntN(len(prices))])
		readings[0].Nights, readings[1].Nights = nights, nights
		h.Check(readings...)
	}

	open := casesOf(h, "")
	if len(open) < 2 {
		t.Fatalf("only %d cases are open", len(open))
	}
	for _, listed := range open {
		c, err := h.Server.Findings.Case(t.Context(), h.Actor, listed.ID)
		servertest.Must(t, err)
		stored, err := finding.CurrentOfCase(t.Context(), h.Server.DB, h.Actor.Scope(), &c, h.Today, 100)
		servertest.Must(t, err)

		var findings []*parity.Finding
		for _, f := range stored {
			findings = append(findings, f.Finding)
		}
		want := finding.Summarize(findings)
		want.LastSeenAt = c.Summary.LastSeenAt // it does not fall when the newest finding closes
		servertest.Equal(t, "the summary", c.Summary, want)
	}
}
