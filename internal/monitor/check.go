package monitor

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Check validates readings and stores them whole, with the findings and deliveries that follow, or not at all.
// A check that is too large for one transaction takes the way of largecheck.go.
func (s *Service) Check(
	ctx context.Context, actor account.Actor, hotelID ident.ID, readings []parity.Reading,
) (Result, error) {
	stays, err := s.Validate(readings)
	if err != nil {
		return Result{}, err
	}

	needs := rateNeedsOf(stays)
	var h hotel.Hotel
	result, err := s.changeWithRates(ctx, actor, account.Poster, hotelID, needs, func(c *change) error {
		h = c.hotel.Hotel
		c.limits = s.checkLimits()
		return c.applyCheck(ctx, stays, needs)
	})

	switch {
	case errors.Is(err, errTooManyFindings):
		return s.checkInParts(ctx, h, stays, len(stays))
	case errors.Is(err, errTooMuchState):
		return s.checkInParts(ctx, h, stays, crowdedPartStays)
	}
	return result, err
}

// Validate refuses readings if any is bad, and groups them by stay.
func (s *Service) Validate(readings []parity.Reading) ([]parity.StayReadings, error) {
	now := s.Now()
	for i := range readings {
		if err := readings[i].NotFromTheFuture(now); err != nil {
			return nil, fault.InItem("readings", i, err)
		}
	}
	return parity.ByStay(readings)
}

// Apply is a check of stays that Validate returned, in one transaction. A large file is applied a few stays at a time.
func (s *Service) Apply(
	ctx context.Context, actor account.Actor, hotelID ident.ID, stays []parity.StayReadings,
) (Result, error) {
	needs := rateNeedsOf(stays)
	return s.changeWithRates(ctx, actor, account.Poster, hotelID, needs, func(c *change) error {
		return c.applyCheck(ctx, stays, needs)
	})
}

func rateNeedsOf(stays []parity.StayReadings) exchange.Needs {
	var needs exchange.Needs
	for _, stay := range stays {
		for _, reading := range stay.Readings {
			needs.Add(reading.Currency, reading.ReadAt.Date(time.UTC))
		}
	}
	return needs
}

// changeWithRates fetches the exchange rates that some new readings need, and then makes their change.
func (s *Service) changeWithRates(
	ctx context.Context, actor account.Actor, role account.Role, hotelID ident.ID,
	needs exchange.Needs, work changeFunc,
) (Result, error) {
	setup, err := hotel.FindSetup(ctx, s.DB, actor, role, hotelID)
	if err != nil {
		return Result{}, err
	}

	if hasReadings := needs.Last != 0; hasReadings {
		needs.Currencies = slices.Clone(needs.Currencies) // the caller's must not change
		needs.Add(setup.Currency, needs.Last)
		s.Exchange.FetchFor(ctx, setup.Scope(), needs)
	}
	return s.changeAhead(ctx, actor, setup, work)
}

func (c *change) applyCheck(ctx context.Context, check []parity.StayReadings, needs exchange.Needs) error {
	readings := make(map[parity.Stay][]*parity.Reading, len(check))
	stays := make([]parity.Stay, 0, len(check))
	var withPriceList []parity.Stay

	for _, stay := range check {
		readings[stay.Stay] = stay.Readings
		stays = append(stays, stay.Stay)
		if slices.ContainsFunc(stay.Readings, func(r *parity.Reading) bool { return r.Source == parity.PriceList }) {
			withPriceList = append(withPriceList, stay.Stay)
		}
	}

	stays, err := c.withLongerStaysOver(ctx, stays, withPriceList)
	if err != nil {
		return err
	}
	if err := c.load(ctx, stays, needs); err != nil {
		return err
	}

	for _, stay := range singleNightsFirst(stays) {
		c.applyReadings(stay, readings[stay])
		if c.limits.findings > 0 && len(c.ledger.Changed) > c.limits.findings {
			return errTooManyFindings
		}
	}

	if len(withPriceList) > 0 && c.result.NewReads > 0 {
		c.draft.Add(c.notePriceListStored)
	}
	return c.savePastScores(ctx)
}

// applyReadings takes a stay's readings day by day, so that each day's result is known.
func (c *change) applyReadings(stay parity.Stay, readings []*parity.Reading) {
	state := c.state(stay)
	result := c.stays.byStay[stay].standing.Result

	for _, ofDay := range parity.ByDay(readings, c.hotel.Zone()) {
		var outcome parity.Outcome
		if stay.Nights == 1 {
			outcome = c.rules.Apply(state, ofDay)
		} else {
			outcome = c.rules.ApplyToLongStay(state, ofDay, c.nightsOf(stay))
		}

		c.record(stay, outcome)
		if len(outcome.Snapshots) > 0 {
			result = c.noteResult(state, result)
		}
	}
}

// SaveFunc adds to the transaction of a manual check. It gets the findings that the check changed.
// If it fails, nothing is stored.
type SaveFunc func(ctx context.Context, tx *store.Tx, changed []*parity.Finding) error

// CheckByHand is a check of what a user saw of a seller's open finding.
func (s *Service) CheckByHand(
	ctx context.Context, actor account.Actor, hotelID ident.ID,
	stay parity.Stay, seller parity.Channel, seen parity.ManualCheck, save SaveFunc,
) (Result, error) {
	var needs exchange.Needs
	needs.Add(seen.Direct.Currency, seen.At.Date(time.UTC))
	needs.Add(seen.Seller.Currency, seen.At.Date(time.UTC))

	return s.changeWithRates(ctx, actor, account.Member, hotelID, needs, func(c *change) error {
		if err := c.load(ctx, []parity.Stay{stay}, needs); err != nil {
			return err
		}

		outcome, err := c.rules.ApplyManual(c.state(stay), seller, seen)
		if err != nil {
			return err
		}

		c.record(stay, outcome)
		c.draft.Add(func(ctx context.Context, tx *store.Tx) error { return save(ctx, tx, outcome.Findings) })
		return nil
	})
}
