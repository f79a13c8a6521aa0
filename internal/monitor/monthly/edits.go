package monthly

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Edits collects what one transaction does to one hotel's facts. The zero value is ready for use.
type Edits struct {
	byMonth map[chrono.Date][]edit
}

type edit struct {
	arrival       chrono.Date
	before, after []Fact
}

// Replace notes the facts of one stay or finding, as they were and as they are now.
func (e *Edits) Replace(arrival chrono.Date, before, after []Fact) {
	if slices.Equal(before, after) {
		return
	}
	if e.byMonth == nil {
		e.byMonth = map[chrono.Date][]edit{}
	}

	month := arrival.FirstOfMonth()
	e.byMonth[month] = append(e.byMonth[month], edit{arrival: arrival, before: before, after: after})
}

const saveMonth = `
	INSERT INTO monthly_facts (hotel_id, month, tallies) VALUES ($1, $2, $3)
	ON CONFLICT (hotel_id, month) DO UPDATE SET tallies = excluded.tallies`

// Save drafts the months that the edits touch.
func (e *Edits) Save(ctx context.Context, draft *store.Draft, h hotel.Hotel) error {
	if len(e.byMonth) == 0 {
		return nil
	}

	stored, err := store.All(ctx, draft, h.Scope(), (*Month).columns,
		selectMonths+`month = ANY($1)`, store.AnyOf(slices.Collect(maps.Keys(e.byMonth))))
	if err != nil {
		return fmt.Errorf("loading the monthly facts: %w", err)
	}

	if err := draft.AddBatch(saveMonth, e.rows(h, stored)); err != nil {
		return fmt.Errorf("encoding the monthly facts: %w", err)
	}
	return nil
}

// Overwrite stores the edits in place of all that a locked hotel's months from one day to another had.
func (e *Edits) Overwrite(ctx context.Context, tx *store.Tx, h hotel.Hotel, from, to chrono.Date) error {
	_, err := tx.Exec(ctx, h.Scope(),
		`DELETE FROM monthly_facts WHERE hotel_id IN ($hotels) AND month BETWEEN $1 AND $2`, from, to)
	if err != nil {
		return fmt.Errorf("clearing the monthly facts: %w", err)
	}

	if err := tx.ExecBatch(ctx, saveMonth, e.rows(h, nil)); err != nil {
		return fmt.Errorf("storing the monthly facts: %w", err)
	}
	return nil
}

// rows applies the edits to the stored months, and gives the arguments of saveMonth.
func (e *Edits) rows(h hotel.Hotel, stored []Month) store.Batch {
	tallies := map[chrono.Date][]tally{}
	for _, month := range stored {
		tallies[month.First] = month.tallies
	}

	var rows store.Batch
	for _, first := range slices.Sorted(maps.Keys(e.byMonth)) {
		month := Month{First: first, tallies: tallies[first]}
		for _, edit := range e.byMonth[first] {
			for _, fact := range edit.before {
				month.remove(fact, edit.arrival)
			}
			for _, fact := range edit.after {
				month.add(fact, edit.arrival)
			}
		}
		rows.Add(h.ID, first, store.Packed(&month.tallies))
	}
	return rows
}
