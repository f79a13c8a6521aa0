package connect

import (
	"cmp"
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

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
