package report_test

import (
	"fmt"
	"testing"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestLeaksAreListedApartFromFindings(t *testing.T) {
	servertest.Run(t, leaksArePagedOnceEachAndSendNothing)
}

func leaksArePagedOnceEachAndSendNothing(t *testing.T, h *servertest.Hotel) {
	readings := h.Pair("trip", 30, 0, 18000)
	for _, night := range servertest.Nights(25) {
		for _, seller := range []parity.Channel{"agoda", "booking"} {
			pair := h.Pair(seller, night, 20000, 18000)
			pair[1].Audience = parity.Member
			readings = append(readings, pair...)
		}
	}
	h.Check(readings...)

	seen := map[string]bool{}
	for cursor := new(""); cursor != nil; {
		page := get[api.Leaks](h.Account, h.Path+"/leaks?limit=7&cursor="+*cursor)
		for _, leak := range page.Items {
			key := fmt.Sprint(leak.Date, leak.Seller)
			servertest.Equal(t, "listed before", seen[key], false)
			seen[key] = true
		}
		cursor = page.Next
	}
	servertest.Equal(t, "leaks", len(seen), 51)

	soldOut := get[api.Leaks](h.Account, h.Path+"/leaks?kind=hotel_sold_out")
	servertest.Equal(t, "leaks of one kind", len(soldOut.Items), 1)
	servertest.Equal(t, "the seller's price", soldOut.Items[0].Offer.PriceText, "€180.00")
	servertest.Equal(t, "stays with a member price", soldOut.Kinds[3].Stays, 25)
	servertest.Equal(t, "findings and deliveries", len(h.Findings())+len(h.Deliveries()), 0)
}

func TestEveryKindOfLeakHasALabel(t *testing.T) {
	for _, kind := range parity.LeakKinds {
		if report.LeakLabel(kind) == "" {
			t.Errorf("%s has none", kind)
		}
	}
}
