package connect

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
)

// HotelSources is how a hotel is read, and what stands in the way.
type HotelSources struct {
	Plan           CheckPlan
	Shopping       Shopping
	Links          []*Link
	ReachableTrust parity.Trust // zero if automatic checks can find nothing
	Problems       []Problem
}

// Problem is something in a hotel's sources for a user to see to.
type Problem struct {
	Kind    ProblemKind
	Message string // what is wrong, and what to do
}

// ProblemKind tells programs and pages one problem from another.
type ProblemKind string

// The kinds of problem.
const (
	NoSource        ProblemKind = "no_source"
	NoSeller        ProblemKind = "no_seller"
	NoEngine        ProblemKind = "no_engine"
	NoDirectPrice   ProblemKind = "no_direct_price"
	KeyPaused       ProblemKind = "paused"
	LinkFailing     ProblemKind = "failing"
	ShortBudget     ProblemKind = "short_budget"
	SpentBudget     ProblemKind = "budget_used_up"
	LargeParty      ProblemKind = "party_too_large"
	EngineDisagrees ProblemKind = "engine_disagrees"
)

// Status is the state of a hotel's sources.
func (s *Service) Status(ctx context.Context, actor account.Actor, hotelID ident.ID) (HotelSources, error) {
	if err := s.allocateIfDue(ctx, actor.Account); err != nil {
		return HotelSources{}, err
	}
	h, err := s.Hotel(ctx, actor, account.Viewer, hotelID)
	if err != nil {
		return HotelSources{}, err
	}

	ofEngine, err := s.engineProblems(ctx, actor, h)
	if err != nil {
		return HotelSources{}, err
	}

	problems := append(h.missingSources(), ofEngine...)
	for _, link := range h.Links() {
		ofLink, err := s.linkProblems(ctx, link, h.keys[link.ProviderName])
		if err != nil {
			return HotelSources{}, err
		}
		problems = append(problems, ofLink...)
	}
	return HotelSources{
		Plan:           h.Plan,
		Shopping:       h.shopping(),
		Links:          h.Links(),
		ReachableTrust: h.reachableTrust(),
		Problems:       problems,
	}, nil
}

// ReachableTrust is the highest trust that a hotel's automatic checks can reach, or zero if they can find nothing.
func (s *Service) ReachableTrust(ctx context.Context, actor account.Actor, hotelID ident.ID) (parity.Trust, error) {
	h, err := s.Hotel(ctx, actor, account.Viewer, hotelID)
	if err != nil {
		return 0, err
	}
	return h.reachableTrust(), nil
}

func (h *Hotel) reachableTrust() parity.Trust {
	switch {
	case h.paidLink(plan.Page) != nil:
		return parity.Confirmed
	case h.GoogleListsHotel():
		return parity.SeenTwice
	case h.Google != nil && (h.Engine != nil || h.hasPriceList):
		return parity.SeenOnce
	default:
		return 0
	}
}

// GoogleListsHotel reports that Google has shown the hotel's own price lately, or has hardly been read yet.
func (h *Hotel) GoogleListsHotel() bool {
	return h.Google != nil && h.Google.withoutDirect < repliesWithoutDirect
}

func (h *Hotel) missingSources() []Problem {
	var all []Problem
	add := func(kind ProblemKind, message string) { all = append(all, Problem{Kind: kind, Message: message}) }

	switch {
	case len(h.Links()) == 0:
		add(NoSource, "Nothing is read automatically yet. "+
			"Enter a key for Google Hotels, then search for the hotel by name.")
	case h.Google == nil && h.Page == nil:
		add(NoSeller, "No seller's prices are read. "+
			"Link Google Hotels or the hotel's page on Booking.com, or upload a saved page.")
	case h.Page != nil && h.paidLink(plan.Page) == nil:
		add(NoEngine, "The page on Booking.com is not read until there is a direct price to compare it with. "+
			"Link the booking engine, or import a current price list.")
	}

	if h.Google != nil && h.Engine == nil && !h.hasPriceList && !h.GoogleListsHotel() {
		add(NoDirectPrice, "Google lists no price of the hotel's own, "+
			"so there is nothing to compare the sellers with. Link the booking engine, import a price list, "+
			"or ask the engine's vendor to turn on Google's free booking links.")
	}

	for _, link := range h.Links() {
		provider := link.Provider()
		if provider.MaxGuests > 0 && slices.Max(h.Plan.PartySizes) > provider.MaxGuests {
			add(LargeParty, fmt.Sprintf("%s cannot be asked for more than %d guests, so the plan's larger parties "+
				"are not read there.", provider.Title, provider.MaxGuests))
		}
	}
	return all
}

// linkProblems gives the worst problem of a link and its key, if they have any.
func (s *Service) linkProblems(ctx context.Context, link *Link, k *key) ([]Problem, error) {
	provider := link.Provider()
	budget, err := s.budgetUse(ctx, k)
	if err != nil {
		return nil, err
	}

	switch {
	case k.pausedFor != "":
		return []Problem{{Kind: KeyPaused, Message: k.pause().Message}}, nil

	case provider.Paid && budget.UsedUp():
		return []Problem{{Kind: SpentBudget, Message: budget.Message}}, nil

	case link.findsNothingOnSale():
		return []Problem{link.nothingOnSale()}, nil

	case link.isFailing():
		message := fmt.Sprintf("The last %d reads through %s failed: %s. They go on at a slower pace.",
			link.failures, provider.Title, link.lastFailure.Words())
		if link.lastFailure == source.HotelNotFound || link.lastFailure == source.Refused {
			message += " Make sure that the link names the right hotel."
		}
		return []Problem{{Kind: LinkFailing, Message: message}}, nil

	case !budget.CoversRange:
		message := fmt.Sprintf("The budget for %s is %d reads a month, and reading every night in range takes %d. "+
			"The nearest nights come first. Raise the budget, or watch fewer nights or party sizes.",
			provider.Title, budget.Monthly, budget.Needed)
		return []Problem{{Kind: ShortBudget, Message: message}}, nil
	}
	return nil, nil
}

func (l *Link) findsNothingOnSale() bool { return l.isFailing() && l.lastFailure == source.NoPrices }

func (l *Link) nothingOnSale() Problem {
	message := fmt.Sprintf("The last %d reads through %s found nothing on sale. They go on at a slower pace. "+
		"Unless the hotel is closed then, make sure that the link names the right one.",
		l.failures, l.Provider().Title)
	return Problem{Kind: LinkFailing, Message: message}
}
