package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/store"
)

// NewImportLink is a spreadsheet to import on a schedule.
type NewImportLink struct {
	URL        string `json:"url" maxLength:"2048" doc:"Of Google Sheets, Dropbox, SharePoint or any file over https."`
	PriceList  bool   `json:"priceList,omitzero" doc:"It holds the hotel's own price list."`
	EveryHours int    `json:"everyHours,omitzero" minimum:"1" maximum:"168" doc:"6 unless given."`
}

// ImportLink is a link without its address, which is a secret.
type ImportLink struct {
	ID         ident.ID       `json:"id"`
	Hotel      ident.ID       `json:"hotelId,omitzero" doc:"Absent if the file's hotels are matched by name."`
	Host       string         `json:"host"`
	PriceList  bool           `json:"priceList"`
	EveryHours int            `json:"everyHours"`
	CreatedBy  string         `json:"createdBy"`
	NextAt     chrono.Instant `json:"nextReadAt"`
	ReadAt     chrono.Instant `json:"lastReadAt,omitzero"`
	ChangedAt  chrono.Instant `json:"lastChangedAt,omitzero" doc:"When it last brought new prices."`
	Problem    string         `json:"problem,omitzero" doc:"Why the last read imported nothing."`
}

func showImportLink(l *importer.Link) ImportLink {
	return ImportLink{
		ID:         l.ID,
		Hotel:      l.Hotel,
		Host:       l.Host,
		PriceList:  l.PriceList,
		EveryHours: l.EveryHours,
		CreatedBy:  l.CreatedBy,
		NextAt:     l.NextAt,
		ReadAt:     l.ReadAt,
		ChangedAt:  l.ChangedAt,
		Problem:    l.Problem,
	}
}

func addImportLinkRoutes(g group, service *importer.Service) {
	list := func(ctx context.Context, actor account.Actor, hotelID ident.ID) (store.List[ImportLink], error) {
		links, err := service.Links(ctx, actor, hotelID)
		return showAll(links, showImportLink), err
	}
	add := func(ctx context.Context, actor account.Actor, hotelID ident.ID, given NewImportLink) (ImportLink, error) {
		link, err := service.AddLink(ctx, actor, hotelID, importer.NewLink(given))
		return showImportLink(&link), err
	}

	handle(g, route{
		pattern: "GET /hotels/{id}/import-links",
		id:      "listHotelImportLinks",
		summary: "List a hotel's links",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (store.List[ImportLink], error) {
		if in.ID == 0 {
			return store.List[ImportLink]{}, fault.Missing("hotel")
		}
		return list(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "POST /hotels/{id}/import-links",
		id:      "addHotelImportLink",
		summary: "Import a hotel's spreadsheet from a link, on a schedule",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *withBody[NewImportLink]) (ImportLink, error) {
		if in.ID == 0 {
			return ImportLink{}, fault.Missing("hotel")
		}
		return add(ctx, actor, in.ID, in.Body)
	})

	handle(g, route{
		pattern: "GET /import-links",
		id:      "listImportLinks",
		summary: "List the links for several hotels",
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) (store.List[ImportLink], error) {
		return list(ctx, actor, 0)
	})

	handle(g, route{
		pattern: "POST /import-links",
		id:      "addImportLink",
		summary: "Import a spreadsheet of several hotels from a link, on a schedule",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body NewImportLink }) (ImportLink, error) {
		return add(ctx, actor, 0, in.Body)
	})

	handleEmpty(g, route{
		pattern: "POST /import-links/{id}/read",
		id:      "readImportLink",
		summary: "Read a link now, in the background",
		status:  http.StatusAccepted,
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return service.ReadLinkNow(ctx, actor, in.ID)
	})

	handleEmpty(g, route{
		pattern: "DELETE /import-links/{id}",
		id:      "removeImportLink",
		summary: "Remove a link",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return service.RemoveLink(ctx, actor, in.ID)
	})
}
