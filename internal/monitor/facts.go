package monitor

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor/monthly"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// saveFacts drafts what the change means for reports. It runs once its stays and findings are drafted.
func (c *change) saveFacts(ctx context.Context) error {
	for _, entry := range c.ledger.Changed {
		course := entry.Course()

		var before []monthly.Fact
		if !entry.IsNew() {
			wasOpen := course
			wasOpen.Status = parity.Open
			before = monthly.OfFinding(wasOpen)
		}
		c.facts.Replace(course.Arrival, before, monthly.OfFinding(course))
	}
	return c.facts.Save(ctx, c.draft, c.hotel.Hotel)
}

// recountFacts counts the months of some arrivals afresh. Work that changes stored stays or findings without
// loading them calls it next.
func (c *change) recountFacts(ctx context.Context, first, last chrono.Date) error {
	from, to := first.FirstOfMonth(), last.LastOfMonth()

	facts, err := storedFacts(ctx, c.tx, c.hotel.Hotel, from, to)
	if err != nil {
		return err
	}
	return facts.Overwrite(ctx, c.tx, c.hotel.Hotel, from, to)
}

func storedFacts(ctx context.Context, q store.Querier, h hotel.Hotel, from, to chrono.Date) (*monthly.Edits, error) {
	var facts monthly.Edits

	type row struct {
		arrival  chrono.Date
		standing parity.Standing
		lostCase ident.ID
	}
	columns := func(r *row) []any { return []any{&r.arrival, &r.standing.Result, &r.standing.LostTo, &r.lostCase} }
	addStay := func(r *row) error {
		facts.Replace(r.arrival, nil, monthly.OfStay(r.standing, r.lostCase))
		return nil
	}

	err := store.Each(ctx, q, h.Scope(), columns, addStay, `
		SELECT stay_date, result, lost_to, lost_case FROM stays
		WHERE hotel_id IN ($hotels) AND stay_date BETWEEN $1 AND $2`, from, to)
	if err != nil {
		return nil, fmt.Errorf("loading the stays' results: %w", err)
	}

	addFinding := func(f finding.Course) { facts.Replace(f.Arrival, nil, monthly.OfFinding(f)) }
	return &facts, finding.EachCourse(ctx, q, h.Scope(), from, to, addFinding)
}

// countOlderHotels gives their facts to the hotels whose prices an earlier release stored.
func (s *Service) countOlderHotels(ctx context.Context) error {
	hotels, err := hotel.All(ctx, s.DB, store.Unscoped)
	if err != nil {
		return err
	}
	counted, err := monthly.CountedHotels(ctx, s.DB)
	if err != nil {
		return err
	}

	for _, h := range hotels {
		if h.ReadAt == 0 || counted[h.ID] {
			continue
		}
		err := s.changeAsSystem(ctx, h, func(c *change) error { return c.recountFacts(ctx, 0, chrono.LastDate) })
		if err != nil {
			return fmt.Errorf("counting the stays and findings of hotel %s: %w", h.ID, err)
		}
	}
	return nil
}
