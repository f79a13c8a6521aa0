package alert

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Kind is what a destination is.
type Kind string

// The kinds. A webhook gets signed events, and the others get words.
const (
	Webhook    Kind = "webhook"
	Slack      Kind = "slack"
	Teams      Kind = "teams"
	GoogleChat Kind = "google_chat"
	Email      Kind = "email"
)

// Kinds lists them as users choose among them.
var Kinds = []Kind{Slack, Teams, GoogleChat, Email, Webhook}

// DefaultMinDeltaPct keeps the smallest gaps out of a new destination.
const DefaultMinDeltaPct = 3 * money.Point

// Settings is what a user says of a destination, apart from its kind and its secrets. It is stored as JSON.
type Settings struct {
	Name      string            `json:"name"`
	Paused    bool              `json:"paused,omitzero"`
	Selection account.Selection `json:"selection"`

	MinTrust    parity.Trust     `json:"minTrust"`
	MinDeltaPct money.Percent    `json:"minDeltaPct"`
	MinDelta    money.Minor      `json:"minDelta,omitzero"` // a night, at the hotels that sell in Currency
	Currency    money.Currency   `json:"currency,omitzero"`
	Sellers     []parity.Channel `json:"sellers,omitempty"` // none watches all

	Email         string `json:"email,omitzero"`
	HeaderName    string `json:"headerName,omitzero"`    // of a webhook's own header
	FindingEvents bool   `json:"findingEvents,omitzero"` // a webhook hears of findings as well as cases
}

// Destination is where an account's alerts go.
type Destination struct {
	ID   ident.ID
	Kind Kind
	Settings
	MaskedURL string // the URL is a secret, so only its origin is ever shown again
}

type storedDestination struct {
	Destination
	account      ident.ID
	sealedURL    []byte
	sealedHeader []byte
	deleted      bool
}

var destinations = store.Table[storedDestination]{
	Name:   "destinations",
	Select: "id, account_id, kind, settings, sealed_url, sealed_header, deleted",
	Columns: func(d *storedDestination) []any {
		return []any{
			&d.ID, &d.account, &d.Kind, store.JSON(&d.Settings), &d.sealedURL, &d.sealedHeader, &d.deleted,
		}
	},
}

func (d *storedDestination) key() receiverKey {
	return receiverKey{id: d.ID, account: d.account, isDestination: true}
}

// criteriaAt is the destination's rule for one hotel.
func (d *storedDestination) criteriaAt(h hotel.Hotel) parity.AlertCriteria {
	criteria := parity.AlertCriteria{Sellers: d.Sellers, MinTrust: d.MinTrust}
	criteria.MinDeltaPct = d.MinDeltaPct
	if d.Currency == h.Currency {
		criteria.MinOwnDelta = d.MinDelta
	}
	return criteria
}

// covers reports whether the destination hears of a hotel, which is in the given regions. The address of a
// user hears of no hotel that the user does not reach.
func (d *storedDestination) covers(
	ctx context.Context, q store.Querier, h hotel.Hotel, regions []ident.ID,
) (bool, error) {
	if d.Paused || !d.Selection.Includes(h.ID, regions) {
		return false, nil
	}
	if d.Kind != Email {
		return true, nil
	}

	user, isUser, err := account.FindUser(ctx, q, d.account, d.Email)
	return !isUser || user.Scope().Reaches(h.Account, h.ID), err
}

// findDestination is how an operation on a destination starts. One that covers hotels which the actor does not
// reach is missing, and a lesser role is refused.
func findDestination(
	ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID,
) (*storedDestination, error) {
	d, err := destinations.One(ctx, q, actor.Scope(), `WHERE id = $1 AND account_id = $account AND NOT deleted`, id)
	if err != nil {
		return nil, store.OrMissing(fmt.Errorf("loading a destination: %w", err), "destination")
	}
	if err := account.DropDeleted(ctx, q, actor.Account, &d.Selection); err != nil {
		return nil, err
	}
	if !actor.Covers(d.Selection) {
		return nil, fault.Missing("destination")
	}
	return &d, actor.Require(role)
}

// destinationsWithin lists those that lie wholly within an actor's hotels, newest first.
func destinationsWithin(ctx context.Context, q store.Querier, actor account.Actor) ([]storedDestination, error) {
	all, err := accountDestinations(ctx, q, actor.Scope())
	if err != nil {
		return nil, err
	}

	var selections []*account.Selection
	for i := range all {
		selections = append(selections, &all[i].Selection)
	}
	if err := account.DropDeleted(ctx, q, actor.Account, selections...); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(d storedDestination) bool { return !actor.Covers(d.Selection) }), nil
}

// accountDestinations lists those of a scope's account, newest first.
func accountDestinations(ctx context.Context, q store.Querier, scope store.Scope) ([]storedDestination, error) {
	all, err := destinations.All(ctx, q, scope, `WHERE account_id = $account AND NOT deleted ORDER BY id DESC`)
	if err != nil {
		return nil, fmt.Errorf("loading the destinations: %w", err)
	}
	return all, nil
}

// loadDestinations reads destinations of any account, deleted ones too.
func loadDestinations(ctx context.Context, q store.Querier, ids []ident.ID) (map[ident.ID]*storedDestination, error) {
	if len(ids) == 0 {
		return nil, nil
	}

	all, err := destinations.All(ctx, q, store.Unscoped, `WHERE id = ANY($1)`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading destinations by id: %w", err)
	}
	return byID(all, func(d *storedDestination) ident.ID { return d.ID }), nil
}
