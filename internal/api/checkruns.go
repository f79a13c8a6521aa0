package api

import (
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// CheckRequest is a stay to read now.
type CheckRequest struct {
	Date      chrono.Date `json:"stayDate"`
	Occupancy int         `json:"occupancy,omitzero" doc:"By default one of the plan's party sizes."`
}

// RunQuery is a page of the log of checks.
type RunQuery struct {
	store.Page
	Failed bool `query:"failed" doc:"Only those that failed."`
}

// CheckRuns adds the routes that start automatic checks and show how they went.
func (a *API) CheckRuns(schedules *schedule.Service) {
	g := a.group("Automatic checks", "The log of the last 30 days, and checks on request.")
	handle(g, route{pattern: "GET /check-runs", id: "listCheckRuns", summary: "List the account's checks"},
		func(ctx context.Context, actor account.Actor, in *RunQuery) (store.List[schedule.CheckRun], error) {
			return schedules.Log(ctx, actor, schedule.LogFilter{OnlyFailed: in.Failed}, in.Page)
		})
	handle(g, route{pattern: "GET /hotels/{id}/check-runs", id: "listHotelCheckRuns", summary: "List a hotel's checks"},
		func(ctx context.Context, actor account.Actor, in *struct {
			ByID
			RunQuery
		}) (store.List[schedule.CheckRun], error) {
			if in.ID == 0 {
				return store.List[schedule.CheckRun]{}, fault.Missing("hotel")
			}
			return schedules.Log(ctx, actor, schedule.LogFilter{Hotel: in.ID, OnlyFailed: in.Failed}, in.Page)
		})
	handle(g, route{pattern: "GET /check-runs/{id}", id: "getCheckRun", summary: "Read a check's progress"},
		func(ctx context.Context, actor account.Actor, in *ByID) (schedule.CheckRun, error) {
			return schedules.Run(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "POST /hotels/{id}/check-runs", id: "checkNow", summary: "Check a night now", status: http.StatusAccepted},
		func(ctx context.Context, actor account.Actor, in *withBody[CheckRequest]) (schedule.CheckRun, error) {
			return schedules.CheckNow(ctx, actor, in.ID, parity.Stay(in.Body))
		})
	handle(g, route{pattern: "POST /findings/{id}/check-runs", id: "checkFindingNow", summary: "Check a finding now", status: http.StatusAccepted},
		func(ctx context.Context, actor account.Actor, in *ByID) (schedule.CheckRun, error) {
			return schedules.CheckFinding(ctx, actor, in.ID)
		})
	g.savedPages(schedules)
}

func (g group) savedPages(schedules *schedule.Service) {
	op := g.operation(route{pattern: "POST /hotels/{id}/saved-pages", id: "uploadSavedPage", summary: "Hand in a saved Booking.com page"})
	op.Description = "The hotel's page for one night, as HTML of up to 16 MiB. If it is under 30 minutes old, a linked booking engine is read with it."
	register(g, op, func(ctx context.Context, actor account.Actor, in *struct {
		ByID
		Streamed
		SavedAt   string `query:"savedAt" required:"true" format:"date-time" doc:"When the browser showed the page."`
		Date      string `query:"stayDate" format:"date" doc:"By default what the page says."`
		Occupancy int    `query:"occupancy" minimum:"1" maximum:"10" doc:"By default what the page says."`
	}) (*struct{ Body schedule.CheckRun }, error) {
		var savedAt chrono.Instant
		stay := parity.Stay{Occupancy: in.Occupancy}
		if err := savedAt.UnmarshalText([]byte(in.SavedAt)); err != nil {
			return nil, fault.Field("savedAt", "%v", err)
		}
		if err := stay.Date.UnmarshalText([]byte(in.Date)); err != nil && in.Date != "" {
			return nil, fault.Field("stayDate", "%v", err)
		}
		var run schedule.CheckRun
		err := g.receive(ctx, in.Streamed, source.MaxReply, func(body io.Reader) (err error) {
			run, err = schedules.UploadPage(ctx, actor, in.ID, body, stay, savedAt)
			return err
		})
		return &struct{ Body schedule.CheckRun }{run}, err
	})
	g.huma.OpenAPI().Paths[op.Path].Post.RequestBody = &huma.RequestBody{
		Required: true, Content: map[string]*huma.MediaType{"text/html": {Schema: &huma.Schema{Type: huma.TypeString}}},
	}
}
