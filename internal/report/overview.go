package report

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// rowsInBrief is how many sellers, patterns and follow-ups the overview names.
const rowsInBrief = 5

// Overview sums up all the actor's hotels, from the counts that checks keep.
type Overview struct {
	Hotels     int
	Fresh      int // hotels whose prices are not stale
	Uncompared int // fresh hotels with no coming stay compared
	Open       hotel.OpenCounts

	WorstSellers []CaseTotal
	Patterns     []Pattern
	Due          []CaseView // the longest overdue
	DueCount     int
}

// Overview reads the overview.
func (s *Service) Overview(ctx context.Context, actor account.Actor) (Overview, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return Overview{}, err
	}

	var overview Overview
	err = together(ctx,
		func(ctx context.Context) error { return s.countHotels(ctx, set, &overview) },
		func(ctx context.Context) error { return s.addWorst(ctx, set, &overview) },
		func(ctx context.Context) error { return s.addDue(ctx, actor, set, &overview) },
	)
	return overview, err
}

func (s *Service) addDue(ctx context.Context, actor account.Actor, set hotelSet, overview *Overview) (err error) {
	overview.DueCount, err = s.Findings.CountCases(ctx, set.scope, set.hotels, finding.CaseFilter{Due: true})
	if err != nil || overview.DueCount == 0 {
		return err
	}

	longestDue := finding.CaseQuery{Due: true, Sort: finding.CasesByDue}
	due, err := s.listCases(ctx, actor, set, longestDue, store.Page{Limit: rowsInBrief})
	overview.Due = due.Items
	return err
}

func (s *Service) countHotels(ctx context.Context, set hotelSet, overview *Overview) error {
	overview.Hotels = len(set.hotels)

	// An open finding shows that something was compared, so only the other hotels need their scores.
	var quiet []hotel.Hotel
	for _, h := range set.hotels {
		overview.Open.Add(parity.Confirmed, h.Open.Confirmed)
		overview.Open.Add(parity.SeenTwice, h.Open.SeenTwice)
		overview.Open.Add(parity.SeenOnce, h.Open.SeenOnce)

		if IsStale(h.ReadAt, s.Now()) {
			continue
		}
		overview.Fresh++
		if h.Open.Total() == 0 {
			quiet = append(quiet, h)
		}
	}

	scores, err := s.Monitor.ScoresOf(ctx, quiet)
	if err != nil {
		return err
	}
	for _, h := range quiet {
		if scores[h.ID].Compared() == 0 {
			overview.Uncompared++
		}
	}
	return nil
}

func (s *Service) addWorst(ctx context.Context, set hotelSet, overview *Overview) error {
	cases, err := s.openCases(ctx, set)
	if err != nil {
		return err
	}

	sellers := worstSellers(cases)
	overview.WorstSellers = sellers[:min(len(sellers), rowsInBrief)]

	patterns := patternsOf(cases)
	overview.Patterns = patterns[:min(len(patterns), rowsInBrief)]
	return nil
}

// OverviewRow is one hotel in the overview.
type OverviewRow struct {
	hotel.Hotel
	New   int // of its open findings
	Score parity.Score
}

// UrgentHotels pages through the hotels whose name contains a text, the most urgent first.
func (s *Service) UrgentHotels(
	ctx context.Context, actor account.Actor, search string, page store.Page,
) (store.List[OverviewRow], error) {
	if err := actor.Require(account.Viewer); err != nil {
		return store.List[OverviewRow]{}, err
	}
	if err := fault.CheckNote("search", search); err != nil {
		return store.List[OverviewRow]{}, err
	}

	hotels, err := hotel.MostUrgent(ctx, s.DB, actor.Scope(), search, page)
	if err != nil {
		return store.List[OverviewRow]{}, err
	}
	scores, err := s.Monitor.ScoresOf(ctx, hotels.Items)
	if err != nil {
		return store.List[OverviewRow]{}, err
	}
	newFindings, err := s.countNew(ctx, store.HotelsScope(actor.Account, idsOf(hotels.Items)...))
	if err != nil {
		return store.List[OverviewRow]{}, err
	}

	return store.MapList(hotels, func(h *hotel.Hotel) OverviewRow {
		return OverviewRow{Hotel: *h, New: newFindings[h.ID], Score: scores[h.ID]}
	}), nil
}

// countNew counts, by hotel, the open findings of the last 24 hours.
func (s *Service) countNew(ctx context.Context, scope store.Scope) (map[ident.ID]int, error) {
	// Given a join, PostgreSQL may read every finding for as long as its statistics are out of date.
	counts, err := countBy[ident.ID](ctx, s.DB, scope, `
		SELECT id, (SELECT count(*) FROM findings WHERE hotel_id = hotels.id AND status = 'open' AND detected_at >= $1)
		FROM hotels WHERE id IN ($hotels)`, s.Now().Add(-day))
	if err != nil {
		return nil, fmt.Errorf("counting the new findings: %w", err)
	}
	return counts, nil
}

// countBy reads a query of keys and counts.
func countBy[Key comparable](
	ctx context.Context, q store.Querier, scope store.Scope, query string, args ...any,
) (map[Key]int, error) {
	type row struct {
		key   Key
		count int
	}
	columns := func(r *row) []any { return []any{&r.key, &r.count} }

	counts := map[Key]int{}
	add := func(r *row) error {
		counts[r.key] += r.count
		return nil
	}
	return counts, store.Each(ctx, q, scope, columns, add, query, args...)
}
