package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// EvidenceSheet is what a hotel hands over to get a case or a finding stopped.
type EvidenceSheet struct {
	Hotel       ident.ID       `json:"hotelId"`
	HotelName   string         `json:"hotelName"`
	Timezone    string         `json:"timezone"`
	Case        ident.ID       `json:"caseId"`
	Seller      parity.Channel `json:"ota"`
	SellerName  string         `json:"otaName"`
	MadeAt      chrono.Instant `json:"madeAt"`
	TestBooking string         `json:"testBooking,omitzero"`
	CaseSummary
	Exhibits  []Exhibit  `json:"findings" doc:"The nearest 1,000 stays at most."`
	Complaint *Complaint `json:"complaint,omitzero" doc:"Absent if the seller is not at fault, or none is open."`
}

// Complaint is a letter to the seller, in plain text.
type Complaint struct {
	Subject string `json:"subject"`
	Body    string `json:"body"`
}

func showEvidenceSheet(sheet *report.EvidenceSheet) EvidenceSheet {
	return EvidenceSheet{
		Hotel:       sheet.Hotel.ID,
		HotelName:   sheet.Hotel.Name,
		Timezone:    sheet.Hotel.Timezone,
		Case:        sheet.Case,
		Seller:      sheet.Seller,
		SellerName:  sheet.Seller.Name(),
		MadeAt:      sheet.MadeAt,
		TestBooking: sheet.TestBooking,
		CaseSummary: showCaseSummary(&sheet.Summary),
		Exhibits:    showEach(sheet.Exhibits, showExhibit),
		Complaint:   (*Complaint)(sheet.Complaint),
	}
}

// Exhibit is one finding's latest evidence.
type Exhibit struct {
	ID ident.ID `json:"id"`
	parity.Stay
	Status      parity.Status         `json:"status"`
	Trust       parity.Trust          `json:"trust"`
	TrustText   string                `json:"trustText" doc:"How far it can be trusted, in words."`
	Currency    money.Currency        `json:"currency" doc:"The hotel's."`
	Delta       money.Minor           `json:"deltaMinor" doc:"For a night."`
	DeltaEUR    money.Minor           `json:"deltaEurMinor,omitzero" doc:"Where a rate was known."`
	DeltaPct    money.Percent         `json:"deltaPct"`
	FirstSeenAt chrono.Instant        `json:"firstSeenAt"`
	Direct      parity.DescribedOffer `json:"direct"`
	Seller      parity.DescribedOffer `json:"seller"`
	Screenshots []AttachedScreenshot  `json:"screenshots"`
}

// AttachedScreenshot names a picture that a user attached to a finding.
type AttachedScreenshot struct {
	ID ident.ID       `json:"id" doc:"For GET /screenshots/{id}."`
	At chrono.Instant `json:"attachedAt"`
}

func showExhibit(e *report.Exhibit) Exhibit {
	u := &e.Latest
	gap := u.Prices().Gap

	shown := Exhibit{
		ID:          e.ID,
		Stay:        e.Stay,
		Status:      e.Status,
		Trust:       u.Trust,
		TrustText:   e.TrustText(),
		Currency:    gap.Currency,
		Delta:       gap.Minor,
		DeltaPct:    u.DeltaPct(),
		FirstSeenAt: e.FirstSeenAt,
		Direct:      parity.Describe(&u.Direct),
		Seller:      parity.Describe(&u.Seller),
	}
	if euros, known := u.EuroPrices(); known {
		shown.DeltaEUR = euros.Gap.Minor
	}

	for _, check := range e.Checks {
		for _, id := range check.Screenshots {
			shown.Screenshots = append(shown.Screenshots, AttachedScreenshot{ID: id, At: check.At})
		}
	}
	return shown
}

// Pattern is one seller's open cases with a like gap at several hotels.
type Pattern struct {
	ID           ident.ID       `json:"id" doc:"Its largest case."`
	Seller       parity.Channel `json:"ota"`
	SellerName   string         `json:"otaName"`
	Cases        []ident.ID     `json:"caseIds"`
	HotelCount   int            `json:"hotelCount"`
	FindingCount int            `json:"findingCount"`
	LeastGapPct  money.Percent  `json:"minDeltaPct" doc:"Of its cases' median gaps."`
	MostGapPct   money.Percent  `json:"maxDeltaPct"`
	Cause        cause.Cause    `json:"cause"`
	Estimate     []Money        `json:"estimatedCost,omitempty" doc:"A sum for each currency."`
}

func showPattern(p *report.Pattern) Pattern {
	return Pattern{
		ID:           p.ID(),
		Seller:       p.Seller,
		SellerName:   p.Seller.Name(),
		Cases:        p.Cases,
		HotelCount:   p.Hotels,
		FindingCount: p.Findings,
		LeastGapPct:  p.LeastPct,
		MostGapPct:   p.MostPct,
		Cause:        p.Cause,
		Estimate:     showEstimateSum(p.Estimate),
	}
}

// PatternSheet is a pattern's evidence, with one letter for all its hotels.
type PatternSheet struct {
	Pattern
	Sheets    []EvidenceSheet `json:"cases" doc:"Its 200 largest cases at most, each with its three nearest stays."`
	Complaint *Complaint      `json:"complaint,omitzero"`
}

func addEvidenceRoutes(g group, reports *report.Service) {
	handle(g, route{
		pattern: "GET /cases/{id}/evidence",
		id:      "getCaseEvidence",
		summary: "Read a case's evidence",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (EvidenceSheet, error) {
		sheet, err := reports.CaseEvidence(ctx, actor, in.ID)
		return showEvidenceSheet(&sheet), err
	})

	handle(g, route{
		pattern: "GET /findings/{id}/evidence",
		id:      "getFindingEvidence",
		summary: "Read a finding's evidence",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (EvidenceSheet, error) {
		sheet, err := reports.FindingEvidence(ctx, actor, in.ID)
		return showEvidenceSheet(&sheet), err
	})

	handle(g, route{
		pattern: "GET /patterns",
		id:      "listPatterns",
		summary: "List patterns across hotels, worst first",
	}, func(ctx context.Context, actor account.Actor, in *InRegion) (store.List[Pattern], error) {
		actor, err := g.narrowed(ctx, actor, *in)
		if err != nil {
			return store.List[Pattern]{}, err
		}
		patterns, err := reports.Patterns(ctx, actor)
		return showAll(patterns, showPattern), err
	})

	type patternInput struct {
		ByID
		InRegion
	}
	handle(g, route{
		pattern: "GET /cases/{id}/pattern",
		id:      "getPattern",
		summary: "Read the evidence of a case's pattern",
	}, func(ctx context.Context, actor account.Actor, in *patternInput) (PatternSheet, error) {
		actor, err := g.narrowed(ctx, actor, in.InRegion)
		if err != nil {
			return PatternSheet{}, err
		}
		sheet, err := reports.PatternEvidence(ctx, actor, in.ID)
		if err != nil {
			return PatternSheet{}, err
		}

		return PatternSheet{
			Pattern:   showPattern(&sheet.Pattern),
			Sheets:    showEach(sheet.Sheets, showEvidenceSheet),
			Complaint: (*Complaint)(sheet.Complaint),
		}, nil
	})
}
