package finding

import (
	"cmp"
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Course is when a finding's undercut began, and how and when it ended. The times are those of the readings.
type Course struct {
	Arrival     chrono.Date
	Seller      parity.Channel
	Case        ident.ID
	Status      parity.Status
	FirstSeenAt chrono.Instant
	EndedAt     chrono.Instant // for a finding that no reading ended, when it closed
}

// Course is complete once the entry's ledger is saved.
func (e *Entry) Course() Course {
	return Course{
		Arrival:     e.Stay.Date,
		Seller:      e.Seller,
		Case:        e.Case,
		Status:      e.Status,
		FirstSeenAt: e.firstSeenAt,
		EndedAt:     cmp.Or(e.EndedAt, e.ClosedAt),
	}
}

// EachCourse hands over, one at a time, the findings that arrive from one day to another.
func EachCourse(ctx context.Context, q store.Querier, scope store.Scope, from, to chrono.Date, use func(Course)) error {
	columns := func(c *Course) []any {
		return []any{&c.Arrival, &c.Seller, &c.Case, store.Named(&c.Status), &c.FirstSeenAt, &c.EndedAt}
	}

	err := store.Each(ctx, q, scope, columns, func(c *Course) error { use(*c); return nil }, `
		SELECT stay_date, seller, case_id, status, first_seen_at, ended_at FROM findings
		WHERE hotel_id IN ($hotels) AND stay_date BETWEEN $1 AND $2`, from, to)
	if err != nil {
		return fmt.Errorf("loading the courses of findings: %w", err)
	}
	return nil
}
