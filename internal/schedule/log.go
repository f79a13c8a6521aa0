package schedule

import (
	"context"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

var runs = store.Table[Run]{
	Name:   "check_runs",
	Select: "id, status, ended_at, progress, account_id, hotel_id, reason, created_at, stay_date, nights, occupancy",
	Columns: func(r *Run) []any {
		own := []any{
			&r.ID, &r.Status, &r.EndedAt, store.JSON(&r.Progress),
			&r.account, &r.Hotel, &r.Reason, &r.CreatedAt,
		}
		return append(own, r.Columns()...)
	},
	ID: func(r *Run) ident.ID { return r.ID },
}

func (r *Run) save(ctx context.Context, tx *store.Tx) error {
	own := []any{r.ID, r.Status, r.EndedAt, store.JSON(&r.Progress), r.account, r.Hotel, r.Reason, r.CreatedAt}

	_, err := tx.Insert(ctx, `
		INSERT INTO check_runs (`+runs.Select+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (id) DO UPDATE SET status = $2, ended_at = $3, progress = $4`,
		append(own, r.Values()...)...)
	if err != nil {
		return fmt.Errorf("saving a check in the log: %w", err)
	}
	return nil
}

// unfinishedRuns lists the runs that are waiting or under way, oldest first.
func unfinishedRuns(ctx context.Context, q store.Querier, scope store.Scope) ([]Run, error) {
	unfinished, err := runs.All(ctx, q, scope, `WHERE hotel_id IN ($hotels) AND ended_at = 0 ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("loading the unfinished checks: %w", err)
	}
	return unfinished, nil
}

// Run finds one of the actor's runs. A page polls it until it has ended.
func (s *Service) Run(ctx context.Context, actor account.Actor, id ident.ID) (Run, error) {
	run, err := runs.One(ctx, s.DB, actor.Scope(), `WHERE id = $1 AND `+inScope, id)
	if err != nil {
		return Run{}, store.OrMissing(fmt.Errorf("loading a check: %w", err), "check")
	}

	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, run.Hotel)
	if err != nil {
		return Run{}, err
	}
	run.HotelName = h.Name
	return run, nil
}

// inScope is "hotel_id IN ($hotels)" for a query that has a better index than the hotel's.
// The "+ 0" keeps the planner from choosing that one.
const inScope = `hotel_id + 0 IN ($hotels)`

// LogFilter narrows the log. The zero value is all that the actor reaches.
type LogFilter struct {
	Hotel      ident.ID
	OnlyFailed bool
}

// Log pages through checks, newest first.
func (s *Service) Log(
	ctx context.Context, actor account.Actor, filter LogFilter, page store.Page,
) (store.List[Run], error) {
	scope := actor.Scope()
	var where store.Where
	if filter.Hotel == 0 {
		if err := actor.Require(account.Viewer); err != nil {
			return store.List[Run]{}, err
		}
		where.And("account_id = $account AND " + inScope)
	} else {
		h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, filter.Hotel)
		if err != nil {
			return store.List[Run]{}, err
		}
		scope = h.Scope()
		where.And("hotel_id IN ($hotels)")
	}
	where.AndIf(filter.OnlyFailed, "status = 'failed'")

	log, err := runs.List(ctx, s.DB, scope, where, store.Order{}, page)
	if err != nil {
		return store.List[Run]{}, err
	}
	return log, s.addHotelNames(ctx, actor, log.Items)
}

func (s *Service) addHotelNames(ctx context.Context, actor account.Actor, log []Run) error {
	ids := make([]ident.ID, len(log))
	for i, run := range log {
		ids[i] = run.Hotel
	}
	hotels, err := hotel.All(ctx, s.DB, store.HotelsScope(actor.Account, ids...))
	if err != nil {
		return err
	}

	names := map[ident.ID]string{}
	for _, h := range hotels {
		names[h.ID] = h.Name
	}
	for i, run := range log {
		log[i].HotelName = names[run.Hotel]
	}
	return nil
}

const logKeptFor = 30 * 24 * time.Hour

// TrimLog deletes old runs, a few at a time so that no check waits long.
func (s *Service) TrimLog(ctx context.Context) error {
	for {
		deleted, err := s.DB.Exec(ctx, store.Unscoped, `
			DELETE FROM check_runs WHERE id IN (SELECT id FROM check_runs WHERE created_at < $1 LIMIT 1000)`,
			s.Now().Add(-logKeptFor))
		if err != nil {
			return fmt.Errorf("trimming the log of checks: %w", err)
		}
		if deleted == 0 {
			return nil
		}
	}
}
