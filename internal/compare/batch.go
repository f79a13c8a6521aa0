package compare

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
)

// compareBatch takes whole stays.
func compareBatch(readings []parity.Reading) (*outcome, error) {
	stays, err := parity.ByStay(readings)
	if err != nil {
		return nil, err
	}

	rules := parity.NewRules(parity.Settings{Unconverted: true})
	o := &outcome{Tally: Tally{Readings: len(readings), Stays: len(stays)}}
	for i, state := range applyRules(rules, stays) {
		o.countReadings(stays[i])
		o.countComparisons(rules, state)
		o.countTaxDisplay(rules, stays[i], state)
		o.addFindings(state)
	}

	slices.SortFunc(o.findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Stay.Date, b.Stay.Date),
			cmp.Compare(a.Stay.Occupancy, b.Stay.Occupancy),
			cmp.Compare(a.Seller, b.Seller),
			cmp.Compare(a.Stay.Nights, b.Stay.Nights),
		)
	})
	o.findings = slices.Clone(o.findings) // without the room to grow
	return o, nil
}

// applyRules gives each stay's state. Single nights go first, since a price list for a longer stay is their sum.
func applyRules(rules *parity.Rules, stays []parity.StayReadings) []*parity.StayState {
	states := make([]*parity.StayState, len(stays))
	singleNights := map[parity.Stay]*parity.StayState{}
	for i, stay := range stays {
		states[i] = &parity.StayState{Stay: stay.Stay}
		if stay.Nights == 1 {
			rules.Apply(states[i], stay.Readings)
			singleNights[stay.Stay] = states[i]
		}
	}

	for i, stay := range stays {
		if stay.Nights == 1 {
			continue
		}

		var nights []*parity.StayState
		for _, night := range stay.SingleNights() {
			nights = append(nights, singleNights[night])
		}
		rules.ApplyToLongStay(states[i], stay.Readings, nights)
	}
	return states
}

func (o *outcome) countReadings(stay parity.StayReadings) {
	for _, reading := range stay.Readings {
		if reading.SoldOut {
			continue
		}
		if reading.Channel != parity.Direct {
			o.SellerPrices++
		}
		if reading.Exclusion() != "" {
			o.NotCompared.count(whyExcluded(reading), stay.Date, reading.Channel)
		}
	}
}

func (o *outcome) countComparisons(rules *parity.Rules, state *parity.StayState) {
	date := state.Stay.Date
	for _, comparison := range rules.Comparisons(state) {
		if !comparison.Made() {
			why := whyNotCompared(comparison.Obstacle)
			for range state.Snapshots.Of(comparison.Seller, comparison.Source).Offers {
				o.NotCompared.count(why, date, comparison.Seller)
			}
			continue
		}

		for _, match := range comparison.Matches {
			if match.Direct == nil {
				o.NotCompared.count(mismatches[match.Mismatch], date, comparison.Seller)
			} else {
				o.Compared++
			}
		}
	}
}

func (o *outcome) countTaxDisplay(rules *parity.Rules, stay parity.StayReadings, state *parity.StayState) {
	// Looking for leaks compares everything again, and this one needs prices before tax.
	if !slices.ContainsFunc(stay.Readings, func(reading *parity.Reading) bool { return reading.PreTaxPrice != 0 }) {
		return
	}

	for _, leak := range rules.Leaks(state) {
		if leak.Kind == parity.TaxDisplay {
			o.TaxDisplay++
		}
	}
}

func (o *outcome) addFindings(state *parity.StayState) {
	for seller, open := range state.Open {
		undercut := &open.Latest
		prices := undercut.Prices()
		o.findings = append(o.findings, Finding{
			Stay:        state.Stay,
			Seller:      seller,
			Room:        cmp.Or(undercut.Seller.RoomLabel, undercut.Direct.RoomLabel),
			Currency:    prices.Direct.Currency,
			DirectPrice: prices.Direct.Minor,
			SellerPrice: prices.Seller.Minor,
			DeltaPct:    undercut.DeltaPct(),
			Trust:       undercut.Trust,
		})

		if undercut.Trust == parity.SeenOnce {
			o.SeenOnce.count(whySeenOnce(undercut), state.Stay.Date, seller)
		}
	}
}
