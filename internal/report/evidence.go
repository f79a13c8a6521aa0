package report

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// maxExhibits is more stays than anyone prints.
const maxExhibits = 1000

// EvidenceSheet is what a hotel hands over to get a case or a finding stopped.
type EvidenceSheet struct {
	Hotel       hotel.Hotel
	Case        ident.ID
	Seller      parity.Channel
	MadeAt      chrono.Instant
	TestBooking string
	Summary     finding.CaseSummary
	Exhibits    []Exhibit  // the nearest stays
	Complaint   *Complaint // nil when the seller is not at fault, or no finding is open
}

// Exhibit is one finding on a sheet. What was seen of its stay before the case was dismissed and resumed counts too.
type Exhibit struct {
	*parity.Finding
	FirstSeenAt chrono.Instant
	Checks      []ManualCheck // oldest first
}

// ManualCheck is a user's look at both prices, with the pictures that she attached.
type ManualCheck struct {
	By          string
	At          chrono.Instant
	Screenshots []ident.ID
}

// CaseEvidence is the sheet of a case.
func (s *Service) CaseEvidence(ctx context.Context, actor account.Actor, id ident.ID) (EvidenceSheet, error) {
	c, h, err := s.findCase(ctx, actor, id)
	if err != nil {
		return EvidenceSheet{}, err
	}

	sheet, err := s.sheetOfCase(ctx, h, &c, maxExhibits)
	if err != nil {
		return EvidenceSheet{}, err
	}
	sheet.Complaint = complaintOf(&sheet)
	return sheet, nil
}

// FindingEvidence is the sheet of one finding.
func (s *Service) FindingEvidence(ctx context.Context, actor account.Actor, id ident.ID) (EvidenceSheet, error) {
	f, err := s.Findings.Get(ctx, actor, id)
	if err != nil {
		return EvidenceSheet{}, err
	}
	c, h, err := s.findCase(ctx, actor, f.Case)
	if err != nil {
		return EvidenceSheet{}, err
	}

	sheet, err := s.sheetOf(ctx, h, &c, []finding.Finding{f})
	if err != nil {
		return EvidenceSheet{}, err
	}

	// Many stays say more of the cause than one, unless the case has gone on without this finding.
	sheet.Summary = finding.Summarize([]*parity.Finding{f.Finding})
	if f.Status == parity.Open || c.Status() != finding.CaseOpen {
		sheet.Summary.Guess = c.Summary.Guess
	}
	sheet.Complaint = complaintOf(&sheet)
	return sheet, nil
}

func (s *Service) findCase(ctx context.Context, actor account.Actor, id ident.ID) (finding.Case, hotel.Hotel, error) {
	c, err := s.Findings.Case(ctx, actor, id)
	if err != nil {
		return finding.Case{}, hotel.Hotel{}, err
	}
	h, err := s.findHotel(ctx, actor, c.Hotel)
	return c, h, err
}

func (s *Service) sheetOfCase(ctx context.Context, h hotel.Hotel, c *finding.Case, limit int) (EvidenceSheet, error) {
	findings, err := finding.CurrentOfCase(ctx, s.DB, h.Scope(), c, h.Today(s.Now()), limit)
	if err != nil {
		return EvidenceSheet{}, err
	}
	return s.sheetOf(ctx, h, c, findings)
}

func (s *Service) sheetOf(
	ctx context.Context, h hotel.Hotel, c *finding.Case, findings []finding.Finding,
) (EvidenceSheet, error) {
	exhibits, err := s.exhibitsOf(ctx, h.Scope(), c.ID, findings)
	if err != nil {
		return EvidenceSheet{}, err
	}

	return EvidenceSheet{
		Hotel:       h,
		Case:        c.ID,
		Seller:      c.Seller,
		MadeAt:      s.Now(),
		TestBooking: c.TestBooking,
		Summary:     c.Summary,
		Exhibits:    exhibits,
	}, nil
}

func (s *Service) exhibitsOf(
	ctx context.Context, scope store.Scope, caseID ident.ID, findings []finding.Finding,
) ([]Exhibit, error) {
	predecessors, err := finding.Predecessors(ctx, s.DB, scope, caseID)
	if err != nil {
		return nil, err
	}
	checks, err := s.manualChecksIn(ctx, scope, caseID)
	if err != nil {
		return nil, err
	}

	exhibits := make([]Exhibit, len(findings))
	for i, f := range findings {
		exhibit := Exhibit{Finding: f.Finding, FirstSeenAt: f.Opening.At}
		for _, earlier := range predecessors[f.Stay] {
			if earlier.ID < f.ID {
				exhibit.FirstSeenAt = min(exhibit.FirstSeenAt, earlier.FirstSeenAt)
				exhibit.Checks = append(exhibit.Checks, checks[earlier.ID]...)
			}
		}
		exhibit.Checks = append(exhibit.Checks, checks[f.ID]...)
		exhibits[i] = exhibit
	}
	return exhibits, nil
}

// manualChecksIn reads the confirmations of a case's findings, by finding and oldest first.
func (s *Service) manualChecksIn(
	ctx context.Context, scope store.Scope, caseID ident.ID,
) (map[ident.ID][]ManualCheck, error) {
	type row struct {
		ManualCheck
		id, finding, screenshot ident.ID
	}
	columns := func(r *row) []any { return []any{&r.id, &r.finding, &r.By, &r.At, &r.screenshot} }

	rows, err := store.All(ctx, s.DB, scope, columns, `
		SELECT c.id, c.finding_id, c.author, c.at, coalesce(s.id, 0)
		FROM confirmations AS c LEFT JOIN screenshots AS s ON s.confirmation_id = c.id
		WHERE c.hotel_id IN ($hotels) AND (SELECT case_id FROM findings WHERE findings.id = c.finding_id) = $1
		ORDER BY c.id, s.id`, caseID)
	if err != nil {
		return nil, fmt.Errorf("loading a case's confirmations: %w", err)
	}

	// A confirmation has a row for each of its screenshots.
	checks := map[ident.ID][]ManualCheck{}
	for i, r := range rows {
		if i == 0 || rows[i-1].id != r.id {
			checks[r.finding] = append(checks[r.finding], r.ManualCheck)
		}
		if own := checks[r.finding]; r.screenshot != 0 {
			last := &own[len(own)-1]
			last.Screenshots = append(last.Screenshots, r.screenshot)
		}
	}
	return checks, nil
}
