package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// Import is an import in the history, as far as it went to the hotels that the caller reaches.
type Import struct {
	ID         ident.ID       `json:"id"`
	CreatedAt  chrono.Instant `json:"createdAt"`
	CreatedBy  string         `json:"createdBy" doc:"The user, or the link."`
	Files      []string       `json:"files"`
	Hotels     []ident.ID     `json:"hotelIds"`
	Readings   int            `json:"readings"`
	FirstNight chrono.Date    `json:"firstNight"`
	LastNight  chrono.Date    `json:"lastNight"`
	monitor.Result
	Complete bool           `json:"complete" doc:"False while it is being stored, and if it was cut short."`
	UndoneAt chrono.Instant `json:"undoneAt,omitzero"`
	UndoneBy string         `json:"undoneBy,omitzero"`

	UndoneFor []ident.ID `json:"undoneHotelIds,omitzero" doc:"undoneAt is set once these are all its hotels."`
}

func showImport(past *importer.PastImport) Import {
	return Import{
		ID:         past.ID,
		CreatedAt:  past.CreatedAt,
		CreatedBy:  past.CreatedBy,
		Files:      past.Files,
		Hotels:     past.Hotels,
		Readings:   past.Readings,
		FirstNight: past.FirstNight,
		LastNight:  past.LastNight,
		Result:     past.Result,
		Complete:   past.Complete,
		UndoneAt:   past.UndoneAt,
		UndoneBy:   past.UndoneBy,
		UndoneFor:  past.UndoneFor,
	}
}

type hotelImportsQuery struct {
	ByID
	store.Page
}

func addImportHistoryRoutes(g group, service *importer.Service) {
	handle(g, route{
		pattern: "GET /hotels/{id}/imports",
		id:      "listHotelImports",
		summary: "List a hotel's imports",
	}, func(ctx context.Context, actor account.Actor, in *hotelImportsQuery) (store.List[Import], error) {
		if in.ID == 0 {
			return store.List[Import]{}, fault.Missing("hotel")
		}
		list, err := service.History(ctx, actor, in.ID, in.Page)
		return store.MapList(list, showImport), err
	})

	handle(g, route{
		pattern: "GET /imports",
		id:      "listImports",
		summary: "List the imports of all hotels",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[Import], error) {
		list, err := service.History(ctx, actor, 0, *in)
		return store.MapList(list, showImport), err
	})

	handle(g, route{
		pattern: "GET /imports/{id}",
		id:      "getImport",
		summary: "Read an import",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (Import, error) {
		past, err := service.PastImport(ctx, actor, in.ID)
		return showImport(&past), err
	})

	handle(g, route{
		pattern: "POST /imports/{id}/undo",
		id:      "undoImport",
		summary: "Take back an import's prices",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (monitor.Result, error) {
		return service.Undo(ctx, actor, in.ID)
	})
}
