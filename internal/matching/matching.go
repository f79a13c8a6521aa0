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

// Prices is a hotel's current offers for the coming nights. Its stays have their open findings.
type Prices struct{ monitor.Current }

// Prices loads a copy that the caller may change.
func (s *Service) Prices(ctx context.Context, actor account.Actor, hotelID ident.ID) (Prices, error) {
	h, err := s.Monitor.Hotels.Get(ctx, actor, hotelID)
	if err != nil {
		return Prices{}, err
	}

	today := h.Today(s.Monitor.Now())
	current, err := s.Monitor.Current(ctx, actor, hotelID, today, today+nightsAhead)
	if err != nil {
		return Prices{}, err
	}
	open, err := finding.AllOpen(ctx, s.Monitor.DB, h.Scope())
	if err != nil {
		return Prices{}, err
	}

	states := map[parity.Stay]*parity.StayState{}
	for _, state := range current.Stays {
		state.Open = map[parity.Channel]*parity.Finding{}
		states[state.Stay] = state
	}
	for _, f := range open {
		if state := states[f.Stay]; state != nil {
			state.Open[f.Seller] = f.Finding
		}
	}
	return Prices{Current: current}, nil
}

// Unmapped lists what waits for a match in one of the actor's hotels.
func (s *Service) Unmapped(ctx context.Context, actor account.Actor, hotelID ident.ID) (Unmapped, error) {
	prices, err := s.Prices(ctx, actor, hotelID)
	if err != nil {
		return Unmapped{}, err
	}
	return prices.Unmapped(), nil
}
