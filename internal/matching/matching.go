// Package matching finds the room labels and rate plans in a hotel's prices that nothing explains yet, suggests
// what they are, and works out what a match would do. A suggestion changes nothing until a user accepts it.
package matching

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// nightsAhead is how far ahead offers are looked through.
const nightsAhead = 365

// Service is the operations on matches.
type Service struct{ Monitor *monitor.Service }

// EachPage hands over a hotel's coming stays with their open findings, a page at a time, so that a large hotel
// needs no more memory than a small one. Each page is a copy, which use may change.
func (s *Service) EachPage(
	ctx context.Context, actor account.Actor, hotelID ident.ID, use func(monitor.Current),
) error {
	h, err := s.Monitor.Hotels.Get(ctx, actor, hotelID)
	if err != nil {
		return err
	}

	today := h.Today(s.Monitor.Now())
	return s.Monitor.EachCurrent(ctx, actor, hotelID, today, today+nightsAhead, func(page monitor.Current) error {
		if err := s.addOpenFindings(ctx, page); err != nil {
			return err
		}
		use(page)
		return nil
	})
}

func (s *Service) addOpenFindings(ctx context.Context, page monitor.Current) error {
	if len(page.Stays) == 0 {
		return nil
	}

	first, last := page.Stays[0].Stay.Date, page.Stays[len(page.Stays)-1].Stay.Date
	open, err := finding.OpenBetween(ctx, s.Monitor.DB, page.Hotel.Scope(), first, last)
	if err != nil {
		return err
	}

	states := map[parity.Stay]*parity.StayState{}
	for _, state := range page.Stays {
		state.Open = map[parity.Channel]*parity.Finding{}
		states[state.Stay] = state
	}
	for _, f := range open {
		if state := states[f.Stay]; state != nil {
			state.Open[f.Seller] = f.Finding
		}
	}
	return nil
}

// Unmapped lists what waits for a match in one of the actor's hotels.
func (s *Service) Unmapped(ctx context.Context, actor account.Actor, hotelID ident.ID) (Unmapped, error) {
	survey := NewSurvey()
	if err := s.EachPage(ctx, actor, hotelID, survey.Add); err != nil {
		return Unmapped{}, err
	}
	return survey.Unmapped(), nil
}
