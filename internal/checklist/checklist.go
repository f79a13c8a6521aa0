// Package checklist works out what a hotel still lacks before an undercut becomes a confirmed alert by itself.
package checklist

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
)

// Service makes checklists.
type Service struct {
	Hotels      *hotel.Service
	Matches     *matching.Service
	Connections *connect.Service
	Alerts      *alert.Service
}

// Kind names a step.
type Kind string

// The steps that every hotel has.
const (
	OwnPrices   Kind = "own_prices"
	SellerPage  Kind = "seller_page"
	Rooms       Kind = "rooms"
	RatePlans   Kind = "rate_plans"
	Taxes       Kind = "taxes"
	Destination Kind = "destination"
)

// The steps that are listed only while they are missing.
const (
	Witness      Kind = "witness"      // Google's price, which shows that a price list is current
	CurrentList  Kind = "current_list" // a new price list
	StatedTerms  Kind = "stated_terms" // the room or terms of an offer that has no rate plan to match
	ExchangeRate Kind = "exchange_rate"
	SigningKey   Kind = "signing_key"
)

// State is how far a step is.
type State string

// The states.
const (
	Done    State = "done"
	Missing State = "missing"
	Later   State = "later" // it cannot be judged until an earlier step is done
)

// Step is one thing that a confirmed alert needs.
type Step struct {
	Kind     Kind
	State    State
	Findings int // that wait for it
	Stays    int // that cannot be compared without it
}

// Checklist is a hotel's steps in the order in which to take them, and the matches that it could accept at once.
type Checklist struct {
	Steps    []Step
	Unmapped matching.Unmapped
	ByHand   int // open findings that no step confirms

	Suggestions matching.Choices
	Effect      matching.Effect // of accepting them all
}

// Left counts the steps that are not done.
func (c Checklist) Left() int {
	left := 0
	for _, step := range c.Steps {
		if step.State != Done {
			left++
		}
	}
	return left
}

// Of makes the checklist of one of the actor's hotels.
func (s *Service) Of(ctx context.Context, actor account.Actor, hotelID ident.ID) (Checklist, error) {
	prices, names := newSurvey(), matching.NewSurvey()
	err := s.Matches.EachPage(ctx, actor, hotelID, func(page monitor.Current) {
		prices.add(page)
		names.Add(page)
	})
	if err != nil {
		return Checklist{}, err
	}

	linked, err := s.Connections.Hotel(ctx, actor, account.Viewer, hotelID)
	if err != nil {
		return Checklist{}, err
	}
	alerting, err := s.alertSteps(ctx, actor, hotelID)
	if err != nil {
		return Checklist{}, err
	}

	list := Checklist{
		Steps:    append(prices.steps(linked), alerting...),
		ByHand:   prices.findings[ByHand],
		Unmapped: names.Unmapped(),
	}
	list.Suggestions = list.Unmapped.Suggestions()
	if list.Suggestions.Count() > 0 {
		list.Effect, err = s.Matches.Try(ctx, actor, hotelID, list.Suggestions)
	}
	return list, err
}

func (s *Service) alertSteps(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]Step, error) {
	setup, err := s.Hotels.Setup(ctx, actor, hotelID)
	if err != nil {
		return nil, err
	}
	destinations, err := s.Alerts.DestinationsOf(ctx, actor, hotelID)
	if err != nil {
		return nil, err
	}
	key, err := s.Alerts.Key(ctx, actor)
	if err != nil {
		return nil, err
	}

	hasWebhook := setup.Sending()
	steps := []Step{{Kind: Destination, State: doneIf(hasWebhook || len(destinations) > 0)}}

	for _, destination := range destinations {
		hasWebhook = hasWebhook || destination.Kind == alert.Webhook
	}
	if hasWebhook && !key.Exists {
		steps = append(steps, Step{Kind: SigningKey, State: Missing})
	}
	return steps, nil
}

func doneIf(done bool) State {
	if done {
		return Done
	}
	return Missing
}

// stepFor is the step that makes up for one of a finding's shortfalls.
func stepFor(shortfall parity.ShortfallKind) Kind {
	switch shortfall {
	case parity.NeedsOwnPrices:
		return OwnPrices
	case parity.NeedsSellerPage:
		return SellerPage
	case parity.NeedsWitness:
		return Witness
	case parity.NeedsRoomMatch:
		return Rooms
	case parity.NeedsRatePlan:
		return RatePlans
	default:
		return StatedTerms
	}
}
