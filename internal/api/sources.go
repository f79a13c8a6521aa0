package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// ByProvider is the input of a route with {provider} in its path.
type ByProvider struct {
	Provider string `path:"provider" example:"serpapi"`
}

// CheckPlan is which stays a hotel has read.
type CheckPlan struct {
	NightsAhead int    `json:"nightsAhead" minimum:"1" maximum:"365" doc:"From tonight on. At first 90."`
	PartySizes  []int  `json:"partySizes" doc:"Numbers of guests. At first 2 alone."`
	StayLengths []int  `json:"stayLengths" required:"false" doc:"Numbers of nights; by default 1 alone."`
	Country     string `json:"country,omitzero" example:"DE" doc:"To shop from on Google. By default the hotel's own."`
}

// LinkChange says which hotel at a provider is this one.
type LinkChange struct {
	Reference source.Values `json:"reference" doc:"From a search, or by the names in referenceFields."`
	Name      string        `json:"name,omitzero" doc:"What the provider calls the hotel."`
}

// SourceLink is a hotel's way to one source.
type SourceLink struct {
	Provider string        `json:"provider"`
	Title    string        `json:"title"`
	Reads    parity.Source `json:"reads"`
	LinkChange
	LinkedAt  chrono.Instant `json:"linkedAt"`
	ReadsLeft int            `json:"readsLeft" doc:"The hotel's part of this month's budget. Zero at a free provider."`
}

// SourceProblem is something for a user to see to.
type SourceProblem struct {
	Kind    connect.ProblemKind `json:"kind" enum:"no_source,no_seller,no_engine,no_direct_price,paused,failing,short_budget,budget_used_up,party_too_large,engine_disagrees"`
	Message string              `json:"message" doc:"What is wrong, and what to do."`
}

// HotelSources is how a hotel is read, and what stands in the way.
type HotelSources struct {
	Plan         CheckPlan       `json:"plan"`
	CountryNote  string          `json:"countryNote,omitzero" doc:"Which country Google is shopped from, and why."`
	Links        []SourceLink    `json:"links"`
	HighestTrust parity.Trust    `json:"highestTrust,omitzero" doc:"Absent if automatic checks can find nothing."`
	Problems     []SourceProblem `json:"problems"`
}

func showHotelSources(status connect.HotelSources) HotelSources {
	shown := HotelSources{
		Plan:         CheckPlan(status.Plan),
		CountryNote:  status.Shopping.Note,
		HighestTrust: status.ReachableTrust,
	}
	shown.Plan.Country = status.Shopping.Country

	for _, link := range status.Links {
		shown.Links = append(shown.Links, SourceLink{
			Provider:   link.ProviderName,
			Title:      link.Provider().Title,
			Reads:      link.Reads,
			LinkChange: LinkChange{Reference: link.Reference, Name: link.Name},
			LinkedAt:   link.LinkedAt,
			ReadsLeft:  link.ReadsLeft,
		})
	}
	for _, problem := range status.Problems {
		shown.Problems = append(shown.Problems, SourceProblem(problem))
	}
	return shown
}

// HotelSearch looks for a hotel at a provider.
type HotelSearch struct {
	Name string `json:"name,omitzero" doc:"By default the hotel's own. Adding the town helps."`
}

// HotelMatch is a hotel as a provider knows it, for a person to pick.
type HotelMatch struct {
	Reference source.Values `json:"reference" doc:"What to link it with."`
	Name      string        `json:"name"`
	Detail    string        `json:"detail,omitzero" doc:"Such as its address."`
}

func showHotelMatch(listing *source.Listing) HotelMatch {
	return HotelMatch{Reference: listing.Hotel, Name: listing.Name, Detail: listing.Detail}
}

type byHotelAndProvider struct {
	ByID
	ByProvider
}

type withProvider[T any] struct {
	ByID
	ByProvider
	Body T
}

// Sources adds the routes of provider keys, and of each hotel's links and plan.
func (a *API) Sources(connections *connect.Service) {
	g := a.group("Sources", "Where prices are read automatically, and on what budget.")
	addSourceKeyRoutes(g, connections)

	handle(g, route{
		pattern: "GET /hotels/{id}/sources",
		id:      "getHotelSources",
		summary: "Read a hotel's plan and links, and what is missing",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (HotelSources, error) {
		status, err := connections.Status(ctx, actor, in.ID)
		return showHotelSources(status), err
	})

	handleEmpty(g, route{
		pattern: "PUT /hotels/{id}/check-plan",
		id:      "setCheckPlan",
		summary: "Choose which stays are read, and from which country",
	}, func(ctx context.Context, actor account.Actor, in *withBody[CheckPlan]) error {
		return connections.SetPlan(ctx, actor, in.ID, connect.CheckPlan(in.Body))
	})

	handle(g, route{
		pattern: "POST /hotels/{id}/sources/{provider}/search",
		id:      "searchSource",
		summary: "Find the hotel at a provider; a paid one charges a read",
	}, func(ctx context.Context, actor account.Actor, in *withProvider[HotelSearch]) (store.List[HotelMatch], error) {
		listings, err := connections.Search(ctx, actor, in.ID, in.Provider, in.Body.Name)
		return showAll(listings, showHotelMatch), err
	})

	handleEmpty(g, route{
		pattern: "PUT /hotels/{id}/sources/{provider}",
		id:      "linkSource",
		summary: "Link the hotel to a provider; what was read of another hotel there is withdrawn",
	}, func(ctx context.Context, actor account.Actor, in *withProvider[LinkChange]) error {
		_, err := connections.Link(ctx, actor, in.ID, in.Provider, connect.LinkChange(in.Body))
		return err
	})

	handleEmpty(g, route{
		pattern: "DELETE /hotels/{id}/sources/{provider}",
		id:      "unlinkSource",
		summary: "Stop reading the hotel through a provider",
	}, func(ctx context.Context, actor account.Actor, in *byHotelAndProvider) error {
		return connections.Unlink(ctx, actor, in.ID, in.Provider)
	})
}
