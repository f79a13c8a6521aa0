package monitor

import (
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// addRateNeeds notes the currencies and days of a stay's prices, and of the evidence that may be priced again.
func addRateNeeds(needs *exchange.Needs, state *parity.StayState) {
	for snapshot := range state.AllSnapshots() {
		addSnapshotNeeds(needs, snapshot)
	}

	for _, open := range state.Open {
		addEvidenceNeeds(needs, &open.Opening, &open.Latest)
	}
	for _, baseline := range state.Baselines {
		if baseline.Latest != nil {
			addEvidenceNeeds(needs, baseline.Opening, baseline.Latest)
		}
	}
}

func addEvidenceNeeds(needs *exchange.Needs, all ...*parity.Undercut) {
	for _, evidence := range all {
		needs.Add(evidence.Direct.Currency, evidence.RateDay())
		needs.Add(evidence.Seller.Currency, evidence.RateDay())
	}
}

func addSnapshotNeeds(needs *exchange.Needs, snapshot *parity.Snapshot) {
	day := snapshot.At.Date(time.UTC)
	for i := range snapshot.Offers {
		needs.Add(snapshot.Offers[i].Currency, day)
	}
}

// rulesFor makes a hotel's rules, with the exchange rates that some prices need.
func rulesFor(
	ctx context.Context, q store.Querier, setup *hotel.Setup, today chrono.Date, needs exchange.Needs,
) (*parity.Rules, error) {
	// Every price is converted into the hotel's currency, and from that into euros.
	needs.Add(setup.Currency, needs.Last)

	rates, err := exchange.Load(ctx, q, setup.Scope(), needs)
	if err != nil {
		return nil, err
	}

	return parity.NewRules(parity.Settings{
		Rooms:      setup.Rooms,
		RatePlans:  setup.RatePlans,
		Taxes:      setup.Taxes,
		Currency:   setup.Currency,
		Rates:      rates,
		Thresholds: setup.Rule().Thresholds,
		Today:      today,
	}), nil
}
