package connect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

const (
	// The engine is held against Google on the stays of this many coming nights, if at least a few have both.
	nightsToVerify   = 60
	fewestVerifiable = 5
)

// engineProblems warns of an engine that disagrees with Google's official price on most nights. Its connector or its
// link may be wrong, and then so is every finding against it.
func (s *Service) engineProblems(ctx context.Context, actor account.Actor, h *Hotel) ([]Problem, error) {
	if h.Engine == nil || h.Google == nil {
		return nil, nil
	}

	verdicts := map[parity.Likeness]int{}
	today := h.Today(s.Now())
	err := s.Monitor.EachCurrent(ctx, actor, h.ID, today, today+nightsToVerify, func(current monitor.Current) error {
		for _, state := range current.Stays {
			verdicts[current.Rules.AgreesWithGoogle(state, parity.BookingEngine)]++
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	different := verdicts[parity.Different]
	verified := different + verdicts[parity.Same]
	if verified < fewestVerifiable || 2*different <= verified {
		return nil, nil
	}

	message := fmt.Sprintf("%s and your official price on Google disagree on %d of %d stays. "+
		"Hold what is read against your own site, and make sure of both links and of your taxes and fees.",
		h.Engine.Provider().Title, different, verified)
	return []Problem{{Kind: EngineDisagrees, Message: message}}, nil
}

// EngineSample is what a hotel's booking engine offers for one stay, for a user to hold against the hotel's site.
type EngineSample struct {
	Link     *Link
	Stay     parity.Stay
	Offers   []parity.Reading // cheapest first; none if the stay is not on sale
	SiteLink string           // to that stay on the hotel's site, if the engine gives one
}

// SampleEngine reads a hotel's engine, which is free, and stores no price. A zero arrival is two weeks from today.
// Where the hotel has a minimum stay, it reads that many nights. If the read fails, the sample still has its link.
func (s *Service) SampleEngine(
	ctx context.Context, actor account.Actor, hotelID ident.ID, arrival chrono.Date,
) (EngineSample, error) {
	h, err := s.Hotel(ctx, actor, account.Member, hotelID)
	if err != nil {
		return EngineSample{}, err
	}
	if h.Engine == nil {
		return EngineSample{}, fault.New(fault.Invalid, "the hotel has no booking engine linked")
	}

	today := h.Today(s.Now())
	stay := parity.NewStay(cmp.Or(arrival, today+14), h.Plan.StayLengths[0], h.Planner(nil).UsualPartySize())
	if err := CheckArrival(stay.Date, today); err != nil {
		return EngineSample{Link: h.Engine}, err
	}

	readings, err := s.Read(ctx, h, h.Engine, stay)
	if minNights := MinNights(readings); minNights > stay.Nights && minNights <= parity.MaxNights {
		stay.Nights = minNights
		readings, err = s.Read(ctx, h, h.Engine, stay)
	}
	if err != nil && source.CauseOf(err) != source.NoPrices {
		return EngineSample{Link: h.Engine}, err
	}

	sample := EngineSample{Link: h.Engine, Stay: stay}
	for _, reading := range readings {
		sample.SiteLink = cmp.Or(sample.SiteLink, reading.Link)
		if !reading.SoldOut {
			sample.Offers = append(sample.Offers, reading)
		}
	}
	slices.SortStableFunc(sample.Offers, func(a, b parity.Reading) int { return cmp.Compare(a.Price, b.Price) })
	return sample, nil
}
