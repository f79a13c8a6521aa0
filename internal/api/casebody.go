package api

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report"
)

// Case is one seller's findings at one hotel that opened with a like gap.
type Case struct {
	ID         ident.ID           `json:"id" doc:"A webhook's caseId."`
	Hotel      ident.ID           `json:"hotelId"`
	HotelName  string             `json:"hotelName"`
	Seller     parity.Channel     `json:"ota" example:"booking"`
	SellerName string             `json:"otaName" example:"Booking.com"`
	Status     finding.CaseStatus `json:"status" enum:"open,dismissed,closed"`
	OpenedAt   chrono.Instant     `json:"openedAt"`
	CaseSummary
	Estimate *CaseEstimate `json:"estimatedCost,omitzero" doc:"Only once the hotel has given figures for the seller."`
	Group    *CaseGroup    `json:"group,omitzero" doc:"Cases that are probably the same leak. Only within one hotel."`

	OwnerID     ident.ID    `json:"ownerId,omitzero"`
	Owner       string      `json:"owner,omitzero" doc:"The owner's e-mail address."`
	FollowUp    chrono.Date `json:"followUp,omitzero"`
	FollowUpDue bool        `json:"followUpDue" doc:"The follow-up date is today or past, at the hotel."`
	TestBooking string      `json:"testBooking,omitzero" doc:"A test booking's reference."`
	NoteCount   int         `json:"noteCount"`

	DismissedUntil chrono.Date `json:"dismissedUntil,omitzero"`
	DismissedBy    string      `json:"dismissedBy,omitzero"`
	DismissReason  string      `json:"dismissReason,omitzero"`
}

func showCase(c *report.CaseView) Case {
	shown := Case{
		ID:             c.ID,
		Hotel:          c.Hotel,
		HotelName:      c.HotelName,
		Seller:         c.Seller,
		SellerName:     c.Seller.Name(),
		Status:         c.Status(),
		OpenedAt:       c.OpenedAt,
		CaseSummary:    showCaseSummary(&c.Summary),
		Group:          showCaseGroup(c.Group),
		OwnerID:        c.Owner,
		Owner:          c.OwnerEmail,
		FollowUp:       c.FollowUp,
		FollowUpDue:    c.FollowUpDue,
		TestBooking:    c.TestBooking,
		NoteCount:      c.NoteCount,
		DismissedUntil: c.Dismissal.Until,
		DismissedBy:    c.Dismissal.By,
		DismissReason:  c.Dismissal.Reason,
	}
	if c.Estimate != nil {
		shown.Estimate = new(CaseEstimate(*c.Estimate))
	}
	return shown
}

// CaseSummary is what some findings of one seller add up to.
type CaseSummary struct {
	FindingCount int            `json:"findingCount" doc:"Its open findings, or else its dismissed or closed stays."`
	ByTrust      TrustCounts    `json:"findingsByTrust"`
	Nights       int            `json:"nightCount"`
	FirstNight   chrono.Date    `json:"firstNight,omitzero"`
	LastNight    chrono.Date    `json:"lastNight,omitzero"`
	GapPct       money.Percent  `json:"deltaPct" doc:"The median gap, as a share of the hotel's price."`
	LeastGapPct  money.Percent  `json:"minDeltaPct"`
	MostGapPct   money.Percent  `json:"maxDeltaPct"`
	Currency     money.Currency `json:"currency,omitzero" doc:"The hotel's."`
	Gap          money.Minor    `json:"deltaMinor" doc:"The median gap for a night."`
	GapEUR       money.Minor    `json:"deltaEurMinor,omitzero" doc:"The same in euro cents, where a rate was known."`
	LastSeenAt   chrono.Instant `json:"lastSeenAt,omitzero" doc:"The time of its newest evidence."`

	Cause    cause.Cause `json:"cause" example:"promotion" doc:"A guess from the prices, never a proven fact."`
	Label    string      `json:"causeLabel" example:"Probably a promotion"`
	Facts    []string    `json:"causeFacts" doc:"What the guess rests on."`
	NextStep string      `json:"nextStep"`
}

// TrustCounts is findings by trust.
type TrustCounts struct {
	Confirmed int `json:"confirmed"`
	SeenTwice int `json:"seenTwice"`
	SeenOnce  int `json:"seenOnce"`
}

func showCaseSummary(s *finding.CaseSummary) CaseSummary {
	return CaseSummary{
		FindingCount: s.Findings,
		ByTrust:      TrustCounts(s.ByTrust),
		Nights:       len(s.Nights),
		FirstNight:   s.FirstNight(),
		LastNight:    s.LastNight(),
		GapPct:       s.MedianPct,
		LeastGapPct:  s.LeastPct,
		MostGapPct:   s.MostPct,
		Currency:     s.Currency,
		Gap:          s.Delta,
		GapEUR:       s.DeltaEUR,
		LastSeenAt:   s.LastSeenAt,
		Cause:        s.Guess.Cause,
		Label:        s.Guess.Label,
		Facts:        s.Guess.Facts,
		NextStep:     s.Guess.NextStep,
	}
}

// CaseEstimate is what a case costs its hotel, by the hotel's own figures.
type CaseEstimate struct {
	Amount   money.Minor    `json:"amountMinor"`
	Currency money.Currency `json:"currency"`
	Formula  string         `json:"formula" doc:"How it was worked out, with its numbers."`
}

// CaseGroup is open cases that belong together, since one step would probably end them all.
type CaseGroup struct {
	ID      ident.ID        `json:"id" doc:"Its largest case. Equal for all its cases, to show them together."`
	Kind    cause.GroupKind `json:"kind" enum:"sister_brands,resellers"`
	Label   string          `json:"label" example:"5 resellers on the same nights, probably from one wholesaler"`
	Members []RelatedCase   `json:"cases" doc:"Its 50 largest cases at most."`
}

// RelatedCase is one of a group's cases.
type RelatedCase struct {
	ID           ident.ID       `json:"id"`
	Seller       parity.Channel `json:"ota"`
	SellerName   string         `json:"otaName"`
	FindingCount int            `json:"findingCount"`
}

const maxRelatedCases = 50

func showCaseGroup(group *cause.Group) *CaseGroup {
	if group == nil {
		return nil
	}

	shown := &CaseGroup{ID: group.ID(), Kind: group.Kind, Label: group.Label}
	for _, c := range group.Members[:min(len(group.Members), maxRelatedCases)] {
		related := RelatedCase{ID: c.ID, Seller: c.Seller, SellerName: c.Seller.Name(), FindingCount: c.Findings}
		shown.Members = append(shown.Members, related)
	}
	return shown
}
