package schedule

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// RunStatus is how far a run or one of its steps has come.
type RunStatus string

// The statuses. A run has failed if any step has.
const (
	Queued  RunStatus = "queued"
	Running RunStatus = "running"
	Done    RunStatus = "done"
	Failed  RunStatus = "failed"
)

// CheckRun is one entry in the log of checks.
type CheckRun struct {
	ID        ident.ID `json:"id"`
	Hotel     ident.ID `json:"hotelId"`
	HotelName string   `json:"hotelName"`
	parity.Stay
	Reason    plan.Reason    `json:"reason" enum:"first_read,sweep,neighbour,second_look,confirmation,recheck,requested,uploaded"`
	Status    RunStatus      `json:"status" enum:"queued,running,done,failed"`
	CreatedAt chrono.Instant `json:"createdAt"`
	EndedAt   chrono.Instant `json:"endedAt,omitzero" doc:"Absent while it is worth asking again."`
	RunProgress

	account ident.ID
}

// RunProgress is what a run has done so far.
type RunProgress struct {
	Summary string         `json:"summary" doc:"In plain words."`
	Steps   []RunStep      `json:"steps"`
	Result  monitor.Result `json:"result"`
	Problem string         `json:"problem,omitzero" doc:"Why it failed."`
}

// RunStep is one read of one source.
type RunStep struct {
	Provider string        `json:"provider"`
	Title    string        `json:"title"`
	Reads    parity.Source `json:"reads"`
	Status   RunStatus     `json:"status" enum:"running,done,failed"`
	Prices   int           `json:"prices"`
	Cause    source.Cause  `json:"cause,omitzero" example:"bad_key"`
	Problem  string        `json:"problem,omitzero"`
}

var runs = store.Table[CheckRun]{
	Name:   "check_runs",
	Select: "id, account_id, hotel_id, (SELECT name FROM hotels WHERE hotels.id = hotel_id), stay_date, occupancy, reason, status, created_at, ended_at, progress",
	Columns: func(r *CheckRun) []any {
		return []any{&r.ID, &r.account, &r.Hotel, &r.HotelName, &r.Date, &r.Occupancy, &r.Reason, &r.Status, &r.CreatedAt, &r.EndedAt, store.JSON(&r.RunProgress)}
	},
	ID: func(r *CheckRun) ident.ID { return r.ID },
}

func (s *Service) newRun(h *connect.Hotel, stay parity.Stay, reason plan.Reason) CheckRun {
	return CheckRun{ID: s.DB.NewID(), account: h.Account, Hotel: h.ID, HotelName: h.Name, Stay: stay, Reason: reason, Status: Queued, CreatedAt: s.Now()}
}

func (r *CheckRun) end(now chrono.Instant) {
	for i := range r.Steps {
		if r.Steps[i].Status == Running {
			r.Steps[i].Status = Failed
		}
		r.Problem = cmp.Or(r.Problem, r.Steps[i].Problem)
	}
	r.Status, r.EndedAt = Done, now
	if r.Problem != "" {
		r.Status = Failed
	}
}

func (r *CheckRun) save(ctx context.Context, tx *store.Tx) error {
	r.Summary = r.summary()
	_, err := tx.Insert(ctx, `
		INSERT INTO check_runs (id, account_id, hotel_id, stay_date, occupancy, reason, status, created_at, ended_at, progress)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (id) DO UPDATE SET status = $7, ended_at = $9, progress = $10`,
		r.ID, r.account, r.Hotel, r.Date, r.Occupancy, r.Reason, r.Status, r.CreatedAt, r.EndedAt, store.JSON(&r.RunProgress))
	return err
}

var places = map[parity.Source]string{parity.Google: "Google Hotels", parity.BookingEngine: "the booking engine", parity.SellerPage: "the seller's page"}

func (r *CheckRun) summary() string {
	switch r.Status {
	case Queued:
		return "Waiting to start."
	case Running:
		step := r.Steps[len(r.Steps)-1]
		return fmt.Sprintf("Reading %s through %s.", places[step.Reads], step.Title)
	case Failed:
		return strings.TrimSuffix(r.Problem, ".") + "."
	}
	prices := 0
	for _, step := range r.Steps {
		prices += step.Prices
	}
	sentences := []string{"Read " + prose.Count(prices, "price") + "."}
	for i, count := range []int{r.Result.Opened, r.Result.Updated, r.Result.Closed} {
		if count > 0 {
			sentences = append(sentences, fmt.Sprintf("%s: %d.", []string{"New findings", "Still undercut", "Findings closed"}[i], count))
		}
	}
	return strings.Join(sentences, " ")
}

// Run finds one of the actor's runs. A page polls it until it has ended.
func (s *Service) Run(ctx context.Context, actor account.Actor, id ident.ID) (CheckRun, error) {
	run, err := runs.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND account_id = $2`, id, actor.Account)
	if err != nil {
		return CheckRun{}, store.OrMissing(err, "check")
	}
	return run, actor.Require(account.Member)
}

// LogFilter narrows the log. The zero value is all of the account's.
type LogFilter struct {
	Hotel      ident.ID
	OnlyFailed bool
}

// Log pages through checks, newest first.
func (s *Service) Log(ctx context.Context, actor account.Actor, filter LogFilter, page store.Page) (store.List[CheckRun], error) {
	err := actor.Require(account.Member)
	if filter.Hotel != 0 {
		_, err = hotel.Find(ctx, s.DB, actor, account.Member, filter.Hotel)
	}
	if err != nil {
		return store.List[CheckRun]{}, err
	}
	var where store.Where
	where.AndIf(filter.Hotel == 0, "account_id = ?", actor.Account)
	where.AndIf(filter.Hotel != 0, "hotel_id = ?", filter.Hotel)
	where.AndIf(filter.OnlyFailed, "status = 'failed'")
	return runs.List(ctx, s.DB, store.Unscoped, where, store.Order{}, page)
}

const logKeptFor = 30 * 24 * time.Hour

// TrimLog deletes old runs, a few at a time so that no check waits long.
func (s *Service) TrimLog(ctx context.Context) error {
	for {
		deleted, err := s.DB.Exec(ctx, store.Unscoped, `DELETE FROM check_runs WHERE id IN (SELECT id FROM check_runs WHERE created_at < $1 LIMIT 1000)`, s.Now().Add(-logKeptFor))
		if err != nil || deleted == 0 {
			return err
		}
	}
}
