package importer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// entry is what one import brought one hotel: a row of the history.
type entry struct {
	id        ident.ID // of the import, which all its hotels share
	hotel     ident.ID
	link      ident.ID
	createdAt chrono.Instant
	createdBy string
	files     []string

	readings   int
	firstNight chrono.Date
	lastNight  chrono.Date
	digest     int64
	newestRead chrono.Instant // of the hotel once this is stored; a newer one means that other prices came

	storedThrough chrono.Date
	result        monitor.Result

	undoneAt chrono.Instant
	undoneBy string
}

var entries = store.Table[entry]{
	Name: "imports",
	Select: `id, hotel_id, link_id, created_at, created_by, files,
		readings, first_night, last_night, digest, newest_read,
		stored_through, new_reads, opened, updated, closed, events, undone_at, undone_by`,
	Columns: func(e *entry) []any {
		return []any{
			&e.id, &e.hotel, &e.link, &e.createdAt, &e.createdBy, store.JSON(&e.files),
			&e.readings, &e.firstNight, &e.lastNight, &e.digest, &e.newestRead,
			&e.storedThrough,
			&e.result.NewReads, &e.result.Opened, &e.result.Updated, &e.result.Closed, &e.result.Events,
			&e.undoneAt, &e.undoneBy,
		}
	},
}

func (e *entry) isComplete() bool {
	return e.storedThrough >= e.lastNight
}

// findRepeats finds, for each hotel, the earlier import that this one only repeats or continues.
func (r *run) findRepeats(ctx context.Context) error {
	for _, prices := range r.prices {
		earlier, err := r.findEarlier(ctx, prices)
		if err != nil {
			return fmt.Errorf("looking for an earlier import of the same prices: %w", err)
		}
		prices.earlier = earlier
	}

	r.outcome.Repeated = len(r.prices) > 0
	for _, f := range r.files {
		f.FirstSeenAt = r.repeatedSince(f)
	}
	for _, prices := range r.prices {
		r.outcome.Repeated = r.outcome.Repeated && r.repeats(prices)
	}
	return nil
}

func (r *run) findEarlier(ctx context.Context, prices *hotelPrices) (*entry, error) {
	scope, digest := prices.hotel.Scope(), int64(prices.digest)
	newest := func(condition string, args ...any) (*entry, error) {
		clause := `WHERE hotel_id IN ($hotels) AND ` + condition + ` ORDER BY id DESC LIMIT 1`
		found, err := entries.All(ctx, r.DB, scope, clause, args...)
		if err != nil || len(found) == 0 {
			return nil, err
		}
		return &found[0], nil
	}

	if own, err := newest(`id = $1`, r.id); err != nil || own != nil {
		return own, err
	}

	// A link that has not changed is no news, whatever came since, and even if its import was undone.
	if r.link != 0 {
		last, err := newest(`link_id = $1`, r.link)
		if err != nil || last != nil && last.digest == digest {
			return last, err
		}
	}

	last, err := newest(`undone_at = 0`)
	if err != nil || last == nil || last.digest != digest || prices.hotel.ReadAt > last.newestRead {
		return nil, err
	}

	// A user who brings the same price list on another day says that it still stands.
	if prices.hasPriceList && r.link == 0 && r.now.Sub(last.createdAt) > 24*time.Hour {
		return nil, nil
	}
	return last, nil
}

func (r *run) repeats(prices *hotelPrices) bool {
	e := prices.earlier
	return e != nil && e.id != r.id && (e.isComplete() || e.undoneAt != 0)
}

// repeatedSince is when a file's prices were imported before, or zero if any of them are news.
func (r *run) repeatedSince(f *readFile) chrono.Instant {
	var since chrono.Instant
	for _, p := range f.parts {
		prices := r.pricesOf(p.hotel)
		if !r.repeats(prices) {
			return 0
		}
		since = max(since, prices.earlier.createdAt)
	}
	return since
}

// begin enters an import in a hotel's history before any of it is stored, so that it can always be undone.
func (r *run) begin(ctx context.Context, prices *hotelPrices, dates []chrono.Date) (*entry, error) {
	if prices.earlier != nil {
		return prices.earlier, r.creditLink(ctx, prices)
	}

	e := &entry{
		id:         r.id,
		hotel:      prices.hotel.ID,
		link:       r.link,
		createdAt:  r.now,
		createdBy:  r.actor.Name,
		readings:   prices.count,
		firstNight: dates[0],
		lastNight:  dates[len(dates)-1],
		digest:     int64(prices.digest),
		newestRead: max(r.now, prices.hotel.ReadAt),
	}
	for _, f := range prices.files {
		e.files = append(e.files, f.Name)
		for _, p := range f.parts {
			e.newestRead = max(e.newestRead, p.shown.ReadAt)
		}
	}
	slices.Sort(e.files)

	_, err := r.DB.Insert(ctx, `
		INSERT INTO imports (
			id, hotel_id, account_id, link_id, created_at, created_by, files,
			readings, first_night, last_night, digest, newest_read)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
		e.id, e.hotel, r.actor.Account, e.link, e.createdAt, e.createdBy, store.JSON(&e.files),
		e.readings, e.firstNight, e.lastNight, e.digest, e.newestRead)
	if err != nil {
		return nil, fmt.Errorf("entering an import in the history: %w", err)
	}
	return e, nil
}

// creditLink makes an upload of a link's prices that link's last import, so that they are not read anew later.
func (r *run) creditLink(ctx context.Context, prices *hotelPrices) error {
	if r.link == 0 || prices.earlier.link != 0 {
		return nil
	}

	_, err := r.DB.Exec(ctx, prices.hotel.Scope(),
		`UPDATE imports SET link_id = $2 WHERE hotel_id IN ($hotels) AND id = $1`, prices.earlier.id, r.link)
	if err != nil {
		return fmt.Errorf("noting a link's last import: %w", err)
	}
	return nil
}

// noteProgress adds a stored batch to the history, unless the import has been undone meanwhile.
func (r *run) noteProgress(
	ctx context.Context, h *hotel.Hotel, e *entry, through chrono.Date, result monitor.Result,
) (undone bool, err error) {
	changed, err := r.DB.Exec(ctx, h.Scope(), `
		UPDATE imports
		SET stored_through = $2, new_reads = new_reads + $3, opened = opened + $4, updated = updated + $5,
			closed = closed + $6, events = events + $7
		WHERE hotel_id IN ($hotels) AND id = $1 AND undone_at = 0`,
		e.id, through, result.NewReads, result.Opened, result.Updated, result.Closed, result.Events)
	if err != nil {
		return false, fmt.Errorf("noting an import's progress: %w", err)
	}
	return changed == 0, nil
}
