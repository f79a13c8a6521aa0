package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// CheckRun is one entry in the log of checks.
type CheckRun struct {
	ID        ident.ID    `json:"id"`
	Hotel     ident.ID    `json:"hotelId"`
	HotelName string      `json:"hotelName"`
	Date      chrono.Date `json:"stayDate"`
	Nights    int         `json:"nights"`
	Occupancy int         `json:"occupancy"`

	Reason    plan.Reason     `json:"reason" enum:"first_read,sweep,neighbour,price_calendar,price_changed,new_price_list,second_look,confirmation,recheck,requested,uploaded"`
	Status    schedule.Status `json:"status" enum:"queued,running,done,failed"`
	CreatedAt chrono.Instant  `json:"createdAt"`
	EndedAt   chrono.Instant  `json:"endedAt,omitzero" doc:"Absent while it is worth asking again."`

	Summary string    `json:"summary" doc:"In plain words."`
	Steps   []RunStep `json:"steps"`
	Result  RunResult `json:"result"`
	Problem string    `json:"problem,omitzero" doc:"Why it failed."`
}

// RunStep is one read of one source.
type RunStep struct {
	Provider string          `json:"provider"`
	Title    string          `json:"title"`
	Reads    parity.Source   `json:"reads"`
	Status   schedule.Status `json:"status" enum:"running,done,failed"`
	Prices   int             `json:"prices"`
	Cause    source.Cause    `json:"cause,omitzero" example:"bad_key" doc:"Why it gave no prices."`
	Problem  string          `json:"problem,omitzero"`
}

// RunResult counts what a run's readings changed.
type RunResult struct {
	NewReads int `json:"newReads" doc:"Reads that were newer than those stored."`
	Opened   int `json:"opened" doc:"Findings opened."`
	Updated  int `json:"updated" doc:"Open findings with new evidence."`
	Closed   int `json:"closed" doc:"Findings closed."`
	Events   int `json:"events" doc:"Webhook deliveries queued."`
}

func showRun(run *schedule.Run) CheckRun {
	steps := make([]RunStep, len(run.Steps))
	for i, step := range run.Steps {
		steps[i] = RunStep(step)
	}

	return CheckRun{
		ID:        run.ID,
		Hotel:     run.Hotel,
		HotelName: run.HotelName,
		Date:      run.Date,
		Nights:    run.Nights,
		Occupancy: run.Occupancy,
		Reason:    run.Reason,
		Status:    run.Status,
		CreatedAt: run.CreatedAt,
		EndedAt:   run.EndedAt,
		Summary:   run.Summary(),
		Steps:     steps,
		Result:    RunResult(run.Result),
		Problem:   run.Problem,
	}
}

// CheckRequest is a stay to read now.
type CheckRequest struct {
	Date      chrono.Date `json:"stayDate"`
	Nights    int         `json:"nights,omitzero" doc:"By default the shortest stay that is known to be on sale."`
	Occupancy int         `json:"occupancy,omitzero" doc:"By default one of the plan's party sizes."`
}

// RunQuery is a page of the log of checks.
type RunQuery struct {
	store.Page
	Failed bool `query:"failed" doc:"Only those that failed."`
}

type hotelRunQuery struct {
	ByID
	RunQuery
}

// CheckRuns adds the routes that start automatic checks and show how they went.
func (a *API) CheckRuns(schedules *schedule.Service) {
	g := a.group("Automatic checks", "The log of the last 30 days, and checks on request.")

	handle(g, route{
		pattern: "GET /check-runs",
		id:      "listCheckRuns",
		summary: "List the account's checks",
	}, func(ctx context.Context, actor account.Actor, in *RunQuery) (store.List[CheckRun], error) {
		log, err := schedules.Log(ctx, actor, schedule.LogFilter{OnlyFailed: in.Failed}, in.Page)
		return store.MapList(log, showRun), err
	})

	handle(g, route{
		pattern: "GET /hotels/{id}/check-runs",
		id:      "listHotelCheckRuns",
		summary: "List a hotel's checks",
	}, func(ctx context.Context, actor account.Actor, in *hotelRunQuery) (store.List[CheckRun], error) {
		if in.ID == 0 {
			return store.List[CheckRun]{}, fault.Missing("hotel") // the filter would take it for all hotels
		}
		log, err := schedules.Log(ctx, actor, schedule.LogFilter{Hotel: in.ID, OnlyFailed: in.Failed}, in.Page)
		return store.MapList(log, showRun), err
	})

	handle(g, route{
		pattern: "GET /check-runs/{id}",
		id:      "getCheckRun",
		summary: "Read a check's progress",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (CheckRun, error) {
		run, err := schedules.Run(ctx, actor, in.ID)
		return showRun(&run), err
	})

	handle(g, route{
		pattern: "POST /hotels/{id}/check-runs",
		id:      "checkNow",
		summary: "Check a night now",
		status:  http.StatusAccepted,
	}, func(ctx context.Context, actor account.Actor, in *withBody[CheckRequest]) (CheckRun, error) {
		stay := parity.Stay{Date: in.Body.Date, Nights: in.Body.Nights, Occupancy: in.Body.Occupancy}
		run, err := schedules.CheckNow(ctx, actor, in.ID, stay)
		return showRun(&run), err
	})

	handle(g, route{
		pattern: "POST /findings/{id}/check-runs",
		id:      "checkFindingNow",
		summary: "Check a finding now",
		status:  http.StatusAccepted,
	}, func(ctx context.Context, actor account.Actor, in *ByID) (CheckRun, error) {
		run, err := schedules.CheckFinding(ctx, actor, in.ID)
		return showRun(&run), err
	})

	addSavedPageRoute(g, schedules)
}
