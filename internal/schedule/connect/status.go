package connect

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
)

const (
	failuresToRest       = 3 // one night can fail on its own
	repliesWithoutDirect = 5 // one reply can lack the hotel, and so can a few sold-out nights
)

// HotelSources is how a hotel is read, and what stands in the way.
type HotelSources struct {
	Plan     CheckPlan       `json:"plan"`
	Links    []*SourceLink   `json:"links"`
	Reach    parity.Trust    `json:"highestTrust,omitzero" doc:"The highest trust that automatic checks can reach. Absent if they can find nothing."`
	Problems []SourceProblem `json:"problems"`
}

// SourceProblem is something for a user to see to.
type SourceProblem struct {
	Kind    string `json:"kind" enum:"no_source,no_seller,no_engine,no_direct_price,paused,failing,short_budget"`
	Message string `json:"message" doc:"What is wrong, and what to do."`
}

// Status is the state of a hotel's set-up.
func (s *Service) Status(ctx context.Context, actor account.Actor, hotelID ident.ID) (HotelSources, error) {
	if err := s.dealIfDue(ctx, actor.Account); err != nil {
		return HotelSources{}, err
	}
	h, err := s.Hotel(ctx, actor, hotelID)
	if err != nil {
		return HotelSources{}, err
	}
	return HotelSources{h.Plan, h.Links(), h.reach(), h.problems()}, nil
}

// ReachableTrust is the highest trust that a hotel's automatic checks can reach, or zero if they can find nothing.
func (s *Service) ReachableTrust(ctx context.Context, actor account.Actor, hotelID ident.ID) (parity.Trust, error) {
	h, err := s.Hotel(ctx, actor, hotelID)
	if err != nil {
		return 0, err
	}
	return h.reach(), nil
}

func (h *Hotel) reach() parity.Trust {
	switch {
	case h.route(plan.Pages) != nil:
		return parity.Confirmed
	case h.Google != nil && h.Google.withoutDirect < repliesWithoutDirect:
		return parity.SeenTwice
	case h.Google != nil && h.Engine != nil:
		return parity.SeenOnce
	}
	return 0
}

func (h *Hotel) problems() (all []SourceProblem) {
	add := func(kind, format string, args ...any) {
		all = append(all, SourceProblem{kind, fmt.Sprintf(format, args...)})
	}
	switch {
	case len(h.Links()) == 0:
		add("no_source", "Nothing is read automatically yet. Enter a key for Google Hotels, then search for the hotel by name.")
	case h.Google == nil && h.Page == nil:
		add("no_seller", "No seller's prices are read. Link Google Hotels or the hotel's page on Booking.com, or upload a saved page.")
	case h.Page != nil && h.Engine == nil:
		add("no_engine", "The page on Booking.com is not read until there is a direct price to compare it with. Link the booking engine.")
	}
	if h.Google != nil && h.Engine == nil && h.Google.withoutDirect >= repliesWithoutDirect {
		add("no_direct_price", "Google lists no price of the hotel's own, so there is nothing to compare the sellers with. "+
			"Link the booking engine, or ask its vendor to turn on Google's free booking links.")
	}
	for _, link := range h.Links() {
		switch k := h.keys[link.Provider]; {
		case k.pausedFor != "":
			add("paused", "%s", k.pause().Message)
		case link.failures >= failuresToRest:
			add("failing", "The last %d reads through %s failed: %s. They go on at a slower pace. Make sure that the link names the right hotel.",
				link.failures, link.Title, link.lastFailure.Words())
		case k.needed > k.budget:
			add("short_budget", "The budget for %s is %d reads a month, and reading every night in range takes %d. The nearest nights come first. "+
				"Raise the budget, or watch fewer nights or party sizes.", link.Title, k.budget, k.needed)
		}
	}
	return all
}
