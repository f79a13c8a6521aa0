package cases

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/parity/offer"
	"github.com/stayparity/stayparity/internal/parity/seller"
)

// maxExhibits is more stays than anyone prints.
const maxExhibits = 1000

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
	Extent
	cause.Guess
	Exhibits  []Exhibit  `json:"findings" doc:"The nearest 1,000 stays at most."`
	Complaint *Complaint `json:"complaint,omitzero" doc:"Absent when the seller is not at fault, or no finding still stands."`
}

// Exhibit is one finding's latest evidence.
type Exhibit struct {
	ID ident.ID `json:"id"`
	parity.Stay
	Status      parity.Status   `json:"status"`
	Trust       parity.Trust    `json:"trust"`
	TrustText   string          `json:"trustText" doc:"How far it can be trusted, in words."`
	Delta       money.Minor     `json:"deltaEurMinor"`
	DeltaPct    money.Percent   `json:"deltaPct"`
	FirstSeenAt chrono.Instant  `json:"firstSeenAt"`
	Direct      offer.Described `json:"direct"`
	Seller      offer.Described `json:"seller"`

	Screenshots []confirm.AttachedScreenshot `json:"screenshots"`
}

func exhibitOf(f *parity.Finding, screenshots []confirm.AttachedScreenshot) Exhibit {
	u := &f.Latest
	return Exhibit{f.ID, f.Stay, f.Status, u.Trust, trustText(u), u.Delta(), u.DeltaPct(), f.Opening.At, offer.Describe(&u.Direct), offer.Describe(&u.Seller), screenshots}
}

func trustText(u *parity.Undercut) string {
	switch {
	case u.Trust == parity.Confirmed:
		return "Confirmed on the seller's page, for the same room and terms"
	case u.Seller.Source == parity.SellerPage:
		return "Seen on the seller's page; the room or terms may differ"
	case u.Trust == parity.SeenTwice:
		return "Seen twice on Google, and not confirmed on the seller's page"
	}
	return "Seen once on Google, and not confirmed on the seller's page"
}

// Evidence is the sheet of a case.
func (s *Service) Evidence(ctx context.Context, actor account.Actor, id ident.ID) (EvidenceSheet, error) {
	c, h, findings, err := s.get(ctx, actor, id)
	if err != nil {
		return EvidenceSheet{}, err
	}
	return s.sheet(ctx, h, c, findings)
}

// FindingEvidence is the sheet of one finding. Its cause is its case's, if it still speaks for that.
func (s *Service) FindingEvidence(ctx context.Context, actor account.Actor, id ident.ID) (EvidenceSheet, error) {
	f, err := s.Findings.Get(ctx, actor, id)
	if err != nil {
		return EvidenceSheet{}, err
	}
	c, h, _, err := s.get(ctx, actor, f.Case)
	if err != nil {
		return EvidenceSheet{}, err
	}
	one := []*parity.Finding{f.Finding}
	if c.Extent = extentOf(one); f.Status != parity.Open && c.Status == Open {
		c.Guess = cause.Of(one)
	}
	return s.sheet(ctx, h, c, one)
}

func (s *Service) sheet(ctx context.Context, h hotel.Hotel, c Case, findings []*parity.Finding) (EvidenceSheet, error) {
	sheet := EvidenceSheet{Hotel: h.ID, HotelName: h.Name, Timezone: h.Timezone, Case: c.ID, Seller: c.Seller, SellerName: seller.Name(c.Seller),
		MadeAt: s.Now(), TestBooking: c.TestBooking, Extent: c.Extent, Guess: c.Guess, Complaint: complaintOf(h, c, findings)}
	findings = findings[:min(len(findings), maxExhibits)]
	ids := make([]ident.ID, len(findings))
	for i, f := range findings {
		ids[i] = f.ID
	}
	screenshots, err := confirm.ScreenshotsOf(ctx, s.DB, ids)
	for _, f := range findings {
		sheet.Exhibits = append(sheet.Exhibits, exhibitOf(f, screenshots[f.ID]))
	}
	return sheet, err
}
