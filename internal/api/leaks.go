package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// Leak is one seller's widest leak of one kind on a stay.
type Leak struct {
	Kind       parity.LeakKind `json:"kind" example:"member_price" doc:"One of those in kinds."`
	Label      string          `json:"label"`
	Seller     parity.Channel  `json:"ota"`
	SellerName string          `json:"otaName"`
	parity.Stay
	MinNights int                    `json:"minNights,omitzero" doc:"The minimum stay that the seller ignores."`
	Currency  money.Currency         `json:"currency,omitzero" doc:"The hotel's."`
	Delta     money.Minor            `json:"deltaMinor,omitzero" doc:"For a night."`
	DeltaEUR  money.Minor            `json:"deltaEurMinor,omitzero" doc:"Where a rate is known."`
	DeltaPct  money.Percent          `json:"deltaPct,omitzero"`
	Offer     parity.DescribedOffer  `json:"seller"`
	Direct    *parity.DescribedOffer `json:"direct,omitzero" doc:"Absent while the hotel does not sell the stay."`
}

// LeakCount is how many coming stays have a kind of leak.
type LeakCount struct {
	Kind     parity.LeakKind `json:"kind"`
	Label    string          `json:"label"`
	NextStep string          `json:"nextStep"`
	Stays    int             `json:"stays"`
}

// Leaks is a page of leaks, and the counts of all.
type Leaks struct {
	store.List[Leak]
	Kinds []LeakCount `json:"kinds" doc:"Every kind, whatever the filter."`
}

func showLeak(leak *report.Leak) Leak {
	gap := leak.Prices().Gap
	shown := Leak{
		Kind:       leak.Kind,
		Label:      report.LeakLabel(leak.Kind),
		Seller:     leak.Seller,
		SellerName: leak.Seller.Name(),
		Stay:       leak.Stay,
		MinNights:  leak.MinNights,
		Currency:   gap.Currency,
		Delta:      gap.Minor,
		DeltaEUR:   leak.EuroGap(),
		DeltaPct:   leak.DeltaPct(),
		Offer:      parity.Describe(leak.Offer),
	}
	if leak.Direct != nil {
		shown.Direct = new(parity.Describe(leak.Direct))
	}
	return shown
}

func addLeakRoutes(g group, reports *report.Service) {
	type input struct {
		ByID
		Kind parity.LeakKind `query:"kind" doc:"One of those in the reply's kinds."`
		store.Page
	}

	handle(g, route{
		pattern: "GET /hotels/{id}/leaks",
		id:      "listLeaks",
		summary: "List a hotel's other leaks, nearest first",
	}, func(ctx context.Context, actor account.Actor, in *input) (Leaks, error) {
		leaks, err := reports.Leaks(ctx, actor, in.ID, in.Kind, in.Page)
		if err != nil {
			return Leaks{}, err
		}

		counts, err := reports.LeakCounts(ctx, actor, in.ID)
		kinds := showEach(counts, func(count *report.LeakCount) LeakCount { return LeakCount(*count) })
		return Leaks{List: store.MapList(leaks, showLeak), Kinds: kinds}, err
	})
}
