package parity

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Settings is everything besides readings that the rules depend on.
type Settings struct {
	Rooms      Rooms
	RatePlans  RatePlans
	Taxes      TaxRules
	Currency   money.Currency // the hotel's, in which prices are compared
	Rates      money.Rates
	Thresholds Thresholds
	Today      chrono.Date // in the hotel's time zone; with zero, no night has passed

	// Unconverted is for prices that belong to no known hotel. Each direct price's own currency stands for the
	// hotel's, and prices in another are not compared.
	Unconverted bool
}

// Rules applies one hotel's settings. It remembers look-ups, so one goroutine uses it at a time.
type Rules struct {
	catalog
	settings Settings

	// euroRates has what one minor unit is worth in euro cents, and nil where no rate is known.
	euroRates map[money.RateKey]*big.Rat
	// lastPriced has an entry for each source. It saves pricing the hotel's offers again for each seller.
	lastPriced [PriceList + 1]directOffers
}

// NewRules takes settings that passed their Validate methods.
func NewRules(settings Settings) *Rules {
	return &Rules{
		catalog:   newCatalog(settings.Rooms, settings.RatePlans),
		settings:  settings,
		euroRates: map[money.RateKey]*big.Rat{},
	}
}

// WithMappings is the same rules with other rooms and rate plans, to see what a change would do before it is made.
func (r *Rules) WithMappings(rooms Rooms, plans RatePlans) *Rules {
	settings := r.settings
	settings.Rooms = rooms
	settings.RatePlans = plans
	return NewRules(settings)
}

// Outcome is what changed on a stay.
type Outcome struct {
	Snapshots []Snapshot // the new ones, excluded ones too
	NotNewer  []Snapshot // those that replace nothing, and belong only in the history
	Findings  []*Finding // opened, updated or closed, each once
}

// History is all that the stay's history keeps of a check. It stays together, so that its rounds can be replayed.
func (o Outcome) History() []Snapshot {
	if len(o.NotNewer) == 0 {
		return o.Snapshots
	}
	return slices.Concat(o.NotNewer, o.Snapshots)
}

// stayUpdate is the rules at work on one stay. It collects what they change.
type stayUpdate struct {
	*Rules
	*StayState

	outcome  Outcome
	reported map[*Finding]bool
}

func (r *Rules) update(state *StayState) *stayUpdate {
	return &stayUpdate{Rules: r, StayState: state}
}

// report adds a finding to the outcome, unless it is there.
func (s *stayUpdate) report(finding *Finding) {
	if s.reported[finding] {
		return
	}
	setInMap(&s.reported, finding, true)
	s.outcome.Findings = append(s.outcome.Findings, finding)
}

// openFindings is a copy in order of seller, so that the caller can close some as it goes.
func (s *StayState) openFindings() []*Finding {
	return slices.SortedFunc(maps.Values(s.Open), func(a, b *Finding) int { return cmp.Compare(a.Seller, b.Seller) })
}
