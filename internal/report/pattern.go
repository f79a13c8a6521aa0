package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// Pattern is one seller's open cases with a like gap at several hotels: probably one leak, for one letter.
type Pattern struct {
	CaseTotal
	LeastPct money.Percent // of its cases' median gaps
	MostPct  money.Percent
	Cause    cause.Cause // that of most of its findings
}

// ID names the pattern by its largest case. Any other of its cases finds it too.
func (p Pattern) ID() ident.ID { return p.Cases[0] }

// Patterns lists the patterns among the actor's hotels, the worst first.
func (s *Service) Patterns(ctx context.Context, actor account.Actor) ([]Pattern, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.patternsIn(ctx, set)
}

func (s *Service) patternsIn(ctx context.Context, set hotelSet) ([]Pattern, error) {
	cases, err := s.openCases(ctx, set)
	if err != nil {
		return nil, err
	}
	return patternsOf(cases), nil
}

func patternsOf(cases casesBySeller) []Pattern {
	var patterns []Pattern
	for _, own := range cases {
		for _, alike := range byLikeGap(own) {
			if pattern := patternOf(alike); pattern.Hotels > 1 {
				patterns = append(patterns, pattern)
			}
		}
	}
	slices.SortFunc(patterns, func(a, b Pattern) int { return worstFirst(a.CaseTotal, b.CaseTotal) })
	return patterns
}

// byLikeGap takes cases largest first, and puts each with the first whose gap is like its own.
// Only percentages count, as the hotels' currencies may differ.
func byLikeGap(cases []openCase) [][]openCase {
	var groups [][]openCase
	for _, c := range cases {
		i := slices.IndexFunc(groups, func(group []openCase) bool {
			return parity.CaseGap{Pct: group[0].MedianPct}.IsLikePct(c.MedianPct)
		})
		if i < 0 {
			groups = append(groups, []openCase{c})
		} else {
			groups[i] = append(groups[i], c)
		}
	}
	return groups
}

func patternOf(cases []openCase) Pattern {
	pattern := Pattern{CaseTotal: totalOf(cases), LeastPct: cases[0].MedianPct, Cause: cases[0].Cause}

	findingsByCause := map[cause.Cause]int{}
	for _, c := range cases {
		pattern.LeastPct = min(pattern.LeastPct, c.MedianPct)
		pattern.MostPct = max(pattern.MostPct, c.MedianPct)

		findingsByCause[c.Cause] += c.Findings
		if findingsByCause[c.Cause] > findingsByCause[pattern.Cause] {
			pattern.Cause = c.Cause
		}
	}
	return pattern
}

// The size of a pattern's sheet.
const (
	maxCasesOnSheet    = 200
	exhibitsOfEachCase = 3
)

// PatternSheet is the evidence of a pattern, with one letter for all its hotels.
type PatternSheet struct {
	Pattern
	Sheets    []EvidenceSheet // of its largest cases, by hotel, each with its nearest stays
	Complaint *Complaint
}

// PatternEvidence is the sheet of the pattern that a case is in.
func (s *Service) PatternEvidence(ctx context.Context, actor account.Actor, caseID ident.ID) (PatternSheet, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return PatternSheet{}, err
	}
	patterns, err := s.patternsIn(ctx, set)
	if err != nil {
		return PatternSheet{}, err
	}
	i := slices.IndexFunc(patterns, func(p Pattern) bool { return slices.Contains(p.Cases, caseID) })
	if i < 0 {
		return PatternSheet{}, fault.Missing("pattern")
	}

	sheet := PatternSheet{Pattern: patterns[i]}
	cases, err := finding.CasesByIDs(ctx, s.DB, set.scope, sheet.Cases[:min(len(sheet.Cases), maxCasesOnSheet)])
	if err != nil {
		return PatternSheet{}, err
	}
	for _, c := range cases {
		h, known := set.find(c.Hotel)
		if !known {
			continue
		}
		own, err := s.sheetOfCase(ctx, h, &c, exhibitsOfEachCase)
		if err != nil {
			return PatternSheet{}, err
		}
		sheet.Sheets = append(sheet.Sheets, own)
	}
	slices.SortStableFunc(sheet.Sheets, func(a, b EvidenceSheet) int { return compareNames(a.Hotel, b.Hotel) })

	signer, err := store.Value[string](ctx, s.DB, set.scope, `SELECT name FROM accounts WHERE id = $account`)
	if err != nil {
		return PatternSheet{}, fmt.Errorf("reading the account's name: %w", err)
	}
	sheet.Complaint = patternComplaint(&sheet, signer)
	return sheet, nil
}

func compareNames(a, b hotel.Hotel) int {
	return cmp.Or(strings.Compare(parity.Fold(a.Name), parity.Fold(b.Name)), cmp.Compare(a.ID, b.ID))
}
