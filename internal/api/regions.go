package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// Regions adds the routes of regions.
func (a *API) Regions() {
	g := a.group("Regions", "Named sets of hotels, for access, lists, reports and alerts.")

	handle(g, route{
		pattern: "GET /regions",
		id:      "listRegions",
		summary: "List regions",
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) (store.List[account.Region], error) {
		regions, err := a.accounts.Regions(ctx, actor)
		return store.List[account.Region]{Items: regions}, err
	})

	type newRegion struct{ Body account.RegionDetails }
	handle(g, route{
		pattern: "POST /regions",
		id:      "createRegion",
		summary: "Create a region",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *newRegion) (account.Region, error) {
		return a.accounts.CreateRegion(ctx, actor, in.Body)
	})

	handle(g, route{
		pattern: "PUT /regions/{id}",
		id:      "changeRegion",
		summary: "Replace a region's name and hotels",
	}, func(ctx context.Context, actor account.Actor, in *withBody[account.RegionDetails]) (account.Region, error) {
		return a.accounts.ChangeRegion(ctx, actor, in.ID, in.Body)
	})

	handleEmpty(g, route{
		pattern: "DELETE /regions/{id}",
		id:      "deleteRegion",
		summary: "Delete a region; its hotels stay",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return a.accounts.DeleteRegion(ctx, actor, in.ID)
	})
}
