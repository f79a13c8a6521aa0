package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// DestinationDetails is what is both given and shown of a destination.
type DestinationDetails struct {
	Name   string     `json:"name" maxLength:"200"`
	Kind   alert.Kind `json:"kind" enum:"webhook,slack,teams,google_chat,email"`
	URL    string     `json:"url,omitzero" doc:"Shown without its path. Send that, or none, to keep the stored one."`
	Email  string     `json:"email,omitzero" maxLength:"254" doc:"Of the kind email."`
	Paused bool       `json:"paused,omitzero"`
	account.Selection

	MinTrust    parity.Trust     `json:"minTrust,omitzero" doc:"confirmed unless given."`
	MinDeltaPct *money.Percent   `json:"minDeltaPct,omitzero" doc:"3 unless given."`
	MinDelta    money.Minor      `json:"minDeltaMinor,omitzero" doc:"A night, at the hotels that sell in currency."`
	Currency    money.Currency   `json:"currency,omitzero" doc:"Of minDeltaMinor."`
	Sellers     []parity.Channel `json:"sellers,omitempty" doc:"The sellers to watch. None watches all."`

	FindingEvents bool   `json:"findingEvents,omitzero" doc:"A webhook also gets disparity.opened and closed."`
	HeaderName    string `json:"headerName,omitzero" doc:"A webhook's own header; by default, Authorization."`
}

// NewDestination is a destination as it is given.
type NewDestination struct {
	DestinationDetails
	HeaderValue string `json:"headerValue,omitzero" doc:"Never shown again. Send only headerName to keep it."`
}

// Destination is a destination as it is shown.
type Destination struct {
	ID ident.ID `json:"id"`
	DestinationDetails
}

func (d NewDestination) input() alert.DestinationInput {
	settings := alert.Settings{
		Name:          d.Name,
		Paused:        d.Paused,
		Selection:     d.Selection,
		MinTrust:      d.MinTrust,
		MinDeltaPct:   alert.DefaultMinDeltaPct,
		MinDelta:      d.MinDelta,
		Currency:      d.Currency,
		Sellers:       d.Sellers,
		Email:         d.Email,
		HeaderName:    d.HeaderName,
		FindingEvents: d.FindingEvents,
	}
	if d.MinDeltaPct != nil {
		settings.MinDeltaPct = *d.MinDeltaPct
	}
	return alert.DestinationInput{Kind: d.Kind, Settings: settings, URL: d.URL, HeaderValue: d.HeaderValue}
}

func showDestination(d *alert.Destination) Destination {
	return Destination{ID: d.ID, DestinationDetails: DestinationDetails{
		Name:          d.Name,
		Kind:          d.Kind,
		URL:           d.MaskedURL,
		Email:         d.Email,
		Paused:        d.Paused,
		Selection:     d.Selection,
		MinTrust:      d.MinTrust,
		MinDeltaPct:   &d.MinDeltaPct,
		MinDelta:      d.MinDelta,
		Currency:      d.Currency,
		Sellers:       d.Sellers,
		FindingEvents: d.FindingEvents,
		HeaderName:    d.HeaderName,
	}}
}

func (a *API) addDestinationRoutes(alerts *alert.Service) {
	g := a.group("Destinations", "Webhooks, chat channels and e-mail addresses that hear of cases.")

	handle(g, route{
		pattern: "GET /destinations",
		id:      "listDestinations",
		summary: "List destinations",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[Destination], error) {
		all, err := alerts.Destinations(ctx, actor)
		if err != nil {
			return store.List[Destination]{}, err
		}
		return store.PageOf(showEach(all, showDestination), func(d *Destination) ident.ID { return d.ID }, *in)
	})

	handle(g, route{
		pattern: "POST /destinations",
		id:      "addDestination",
		summary: "Add a destination",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body NewDestination }) (Destination, error) {
		added, err := alerts.AddDestination(ctx, actor, in.Body.input())
		return showDestination(&added), err
	})

	handle(g, route{
		pattern: "GET /destinations/{id}",
		id:      "getDestination",
		summary: "Read a destination",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (Destination, error) {
		found, err := alerts.Destination(ctx, actor, in.ID)
		return showDestination(&found), err
	})

	handle(g, route{
		pattern: "PUT /destinations/{id}",
		id:      "changeDestination",
		summary: "Replace a destination's settings",
	}, func(ctx context.Context, actor account.Actor, in *withBody[NewDestination]) (Destination, error) {
		changed, err := alerts.ChangeDestination(ctx, actor, in.ID, in.Body.input())
		return showDestination(&changed), err
	})

	handleEmpty(g, route{
		pattern: "DELETE /destinations/{id}",
		id:      "deleteDestination",
		summary: "Delete a destination, and cancel what has not reached it",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return alerts.DeleteDestination(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "POST /destinations/{id}/test",
		id:      "testDestination",
		summary: "Send a destination a test",
		status:  http.StatusAccepted,
	}, func(ctx context.Context, actor account.Actor, in *ByID) (alert.Delivery, error) {
		return alerts.TestDestination(ctx, actor, in.ID)
	})
}
