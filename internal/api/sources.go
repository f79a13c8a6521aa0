package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/store"
)

// ByProvider is the input of a route with {provider} in its path.
type ByProvider struct {
	Provider string `path:"provider" example:"serpapi"`
}

type withProvider[T any] struct {
	ByID
	ByProvider
	Body T
}

// HotelSearch looks for a hotel at a provider.
type HotelSearch struct {
	Name string `json:"name,omitzero" doc:"By default the hotel's own. Adding the town helps."`
}

// Sources adds the routes of provider keys, and of each hotel's links and plan.
func (a *API) Sources(feeds *connect.Service) {
	g := a.group("Sources", "Where prices are read automatically, and on what budget.")
	handle(g, route{pattern: "GET /sources", id: "listSources", summary: "List providers, with each key's state and budget"},
		func(ctx context.Context, actor account.Actor, _ *struct{}) (store.List[connect.ProviderStatus], error) {
			all, err := feeds.Providers(ctx, actor)
			return store.List[connect.ProviderStatus]{Items: all}, err
		})
	handle(g, route{pattern: "PUT /sources/{provider}", id: "setSource", summary: "Set a provider's key or budget"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByProvider
			Body connect.KeyChange
		}) (connect.ProviderStatus, error) {
			if err := feeds.SaveKey(ctx, actor, in.Provider, in.Body); err != nil {
				return connect.ProviderStatus{}, err
			}
			return feeds.Provider(ctx, actor, in.Provider)
		})
	handleEmpty(g, route{pattern: "DELETE /sources/{provider}", id: "deleteSource", summary: "Delete a key, and the links that use it"},
		func(ctx context.Context, actor account.Actor, in *ByProvider) error {
			return feeds.DeleteKey(ctx, actor, in.Provider)
		})
	handle(g, route{pattern: "POST /sources/{provider}/test", id: "testSource", summary: "Test a key, at no cost"},
		func(ctx context.Context, actor account.Actor, in *ByProvider) (connect.KeyTest, error) {
			return feeds.TestKey(ctx, actor, in.Provider)
		})

	handle(g, route{pattern: "GET /hotels/{id}/sources", id: "getHotelSources", summary: "Read a hotel's plan and links, and what is missing"},
		func(ctx context.Context, actor account.Actor, in *ByID) (connect.HotelSources, error) {
			return feeds.Status(ctx, actor, in.ID)
		})
	handleEmpty(g, route{pattern: "PUT /hotels/{id}/check-plan", id: "setCheckPlan", summary: "Choose the nights, party sizes and country"},
		func(ctx context.Context, actor account.Actor, in *withBody[connect.CheckPlan]) error {
			return feeds.SetPlan(ctx, actor, in.ID, in.Body)
		})
	handle(g, route{pattern: "POST /hotels/{id}/sources/{provider}/search", id: "searchSource", summary: "Find the hotel at a provider; a paid one charges a read"},
		func(ctx context.Context, actor account.Actor, in *withProvider[HotelSearch]) (store.List[connect.HotelMatch], error) {
			matches, err := feeds.Search(ctx, actor, in.ID, in.Provider, in.Body.Name)
			return store.List[connect.HotelMatch]{Items: matches}, err
		})
	handleEmpty(g, route{pattern: "PUT /hotels/{id}/sources/{provider}", id: "linkSource", summary: "Link the hotel to a provider"},
		func(ctx context.Context, actor account.Actor, in *withProvider[connect.LinkChange]) error {
			return feeds.Link(ctx, actor, in.ID, in.Provider, in.Body)
		})
	handleEmpty(g, route{pattern: "DELETE /hotels/{id}/sources/{provider}", id: "unlinkSource", summary: "Stop reading the hotel through a provider"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			ByProvider
		}) error {
			return feeds.Unlink(ctx, actor, in.ID, in.Provider)
		})
}
