package digest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// A digest is read in a minute, and Gmail cuts a mail off at about 100 KB.
const (
	maxCasesInSection = 8 // of a digest about one hotel
	maxCasesOfHotel   = 3 // of a digest about several
	maxHotelsInDetail = 8
	maxHotelsListed   = 40
)

// hotelNews is one hotel's part of a digest.
type hotelNews struct {
	hotel.Hotel
	changes
	coming report.ComingStays
	cases  caseCounts // of all items, also those that shorten leaves out
	causes map[ident.ID]cause.Guess
}

// caseCounts counts cases by their section.
type caseCounts [sectionCount]int

func (s *Service) gatherNews(ctx context.Context, h *followedHotel, now chrono.Instant) (*hotelNews, error) {
	coming, err := s.Reports.ComingStays(ctx, h.Hotel)
	if err != nil {
		return nil, err
	}
	before, err := s.loadReported(ctx, h)
	if err != nil {
		return nil, err
	}
	findings, err := s.loadFindings(ctx, h, before, now)
	if err != nil {
		return nil, err
	}

	news := &hotelNews{Hotel: h.Hotel, coming: coming, causes: map[ident.ID]cause.Guess{}}
	news.changes = compare(findings, before, h.Rule().AlertCriteria, h.Today(now))

	var caseIDs []ident.ID
	for _, it := range news.items {
		news.cases[it.section]++
		caseIDs = append(caseIDs, it.example.Case)
	}
	cases, err := finding.CasesByIDs(ctx, s.DB, h.Scope(), caseIDs)
	for _, c := range cases {
		news.causes[c.ID] = c.Summary.Guess
	}
	return news, err
}

func (s *Service) loadReported(ctx context.Context, h *followedHotel) (reported, error) {
	columns := func(r *reported) []any { return []any{store.Packed(r)} }

	rows, err := store.All(ctx, s.DB, h.Scope(), columns,
		`SELECT findings FROM reported_findings WHERE recipient_id = $1 AND hotel_id IN ($hotels)`, h.by.ID)
	if err != nil {
		return nil, fmt.Errorf("loading what the last digest reported: %w", err)
	}
	if len(rows) == 0 {
		return reported{}, nil
	}
	return rows[0], nil
}

// loadFindings gives those that are open, that have closed since the last digest, or that it reported.
func (s *Service) loadFindings(
	ctx context.Context, h *followedHotel, before reported, now chrono.Instant,
) ([]finding.Finding, error) {
	since := h.by.SentAt
	if since == 0 {
		period := h.by.periodOf(h.Today(now))
		since = now.Add(-24 * time.Hour * time.Duration(period.To-period.From+1))
	}

	open, err := finding.AllOpen(ctx, s.DB, h.Scope())
	if err != nil {
		return nil, err
	}
	closed, err := finding.ClosedAfter(ctx, s.DB, h.Scope(), since)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(open, closed)

	// A check that was in flight during the last digest may have closed findings at an earlier time than it.
	missing := maps.Clone(before)
	for _, f := range findings {
		delete(missing, f.ID)
	}
	if len(missing) == 0 {
		return findings, nil
	}
	rest, err := finding.ByIDs(ctx, s.DB, h.Scope(), slices.Collect(maps.Keys(missing)))
	return append(findings, rest...), err
}

// shorten keeps the items that there is room for.
func (n *hotelNews) shorten(amongSeveral bool) {
	var kept []*item
	var keptIn caseCounts
	for _, it := range n.items {
		if keptIn[it.section] == maxCasesInSection || (amongSeveral && len(kept) == maxCasesOfHotel) {
			continue
		}

		it.example = new(*it.example) // lets go of the hotel's other findings
		kept = append(kept, it)
		keptIn[it.section]++
	}
	n.items = kept
}

// isBlind reports a hotel of which nothing fresh could be compared.
func (n *hotelNews) isBlind() bool { return n.coming.FreshNights == 0 || n.coming.Compared == 0 }

// morePressing sorts hotels by what is new or worse, then by what is open, then by what cannot be seen.
func morePressing(a, b *hotelNews) int {
	if byChange := b.cases[isNew] + b.cases[isWorse] - a.cases[isNew] - a.cases[isWorse]; byChange != 0 {
		return byChange
	}
	if byOpen := b.cases[isStillOpen] - a.cases[isStillOpen]; byOpen != 0 {
		return byOpen
	}
	if a.isBlind() != b.isBlind() {
		if a.isBlind() {
			return -1
		}
		return 1
	}
	return cmp.Or(b.cases[isFixed]-a.cases[isFixed], cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}
