package api

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// Finding is one seller undercutting the hotel on one stay. Its prices are a night's, with any charges added.
type Finding struct {
	ID     ident.ID       `json:"id" doc:"A webhook's disparityId."`
	Hotel  ident.ID       `json:"hotelId"`
	Case   ident.ID       `json:"caseId" doc:"It never changes."`
	Seller parity.Channel `json:"ota" example:"booking" doc:"The seller, as a lower-case slug."`
	parity.Stay

	Currency    money.Currency `json:"currency" doc:"The hotel's."`
	DirectPrice money.Minor    `json:"directPriceMinor"`
	SellerPrice money.Minor    `json:"otaPriceMinor"`
	Delta       money.Minor    `json:"deltaMinor" doc:"How much less the seller asks."`
	DeltaPct    money.Percent  `json:"deltaPct" doc:"The gap as a share of the hotel's price, to two decimal places."`
	MemberPrice money.Minor    `json:"memberPriceMinor,omitzero" doc:"What the hotel's own members pay, if less."`

	DirectPriceEUR *money.Minor `json:"directPriceEurMinor,omitzero" doc:"In euro cents, where a rate is known."`
	SellerPriceEUR *money.Minor `json:"otaPriceEurMinor,omitzero"`
	DeltaEUR       *money.Minor `json:"deltaEurMinor,omitzero"`

	Trust      parity.Trust      `json:"trust"`
	Missing    []string          `json:"missingForConfirmed,omitempty" doc:"Why an open finding is not confirmed."`
	Status     parity.Status     `json:"status"`
	Evidence   FindingEvidence   `json:"evidence"`
	DetectedAt chrono.Instant    `json:"detectedAt"`
	ClosedAt   chrono.Instant    `json:"closedAt,omitzero"`
	ClosedBy   string            `json:"closedBy,omitzero" doc:"The user who closed it, if one did."`
	Reason     string            `json:"reason,omitzero" doc:"The reason that the user gave, or why it was withdrawn."`
	Withdrawal parity.Withdrawal `json:"withdrawnBecause,omitzero" example:"import_undone"`
}

func showFinding(f *finding.Finding) Finding {
	latest := &f.Latest
	prices := latest.Prices()

	shown := Finding{
		ID:          f.ID,
		Hotel:       f.Hotel,
		Case:        f.Case,
		Seller:      f.Seller,
		Stay:        f.Stay,
		Currency:    prices.Gap.Currency,
		DirectPrice: prices.Direct.Minor,
		SellerPrice: prices.Seller.Minor,
		Delta:       prices.Gap.Minor,
		DeltaPct:    latest.DeltaPct(),
		Trust:       latest.Trust,
		Status:      f.Status,
		Evidence:    FindingEvidence{Opening: showOfferPair(&f.Opening), Latest: showOfferPair(latest)},
		DetectedAt:  f.DetectedAt,
		ClosedAt:    f.ClosedAt,
		ClosedBy:    f.ClosedBy,
		Reason:      f.Reason,
		Withdrawal:  f.Withdrawal,
	}

	if euros, known := latest.EuroPrices(); known {
		shown.DirectPriceEUR = &euros.Direct.Minor
		shown.SellerPriceEUR = &euros.Seller.Minor
		shown.DeltaEUR = &euros.Gap.Minor
	}
	if member, known := latest.MemberPrice(); known {
		shown.MemberPrice = member.Nightly.Minor
	}
	if f.Status == parity.Open {
		for _, shortfall := range latest.Shortfalls() {
			shown.Missing = append(shown.Missing, shortfall.Text)
		}
	}
	return shown
}

// FindingEvidence is the offers behind a finding.
type FindingEvidence struct {
	Opening EvidencePair `json:"opening" doc:"What opened it or, once it is seen twice, the first sighting."`
	Latest  EvidencePair `json:"latest" doc:"The undercut that gives the finding's prices and trust."`
}

// EvidencePair is the two sides of an undercut.
type EvidencePair struct {
	Direct EvidenceOffer `json:"direct"`
	Seller EvidenceOffer `json:"seller"`
}

// EvidenceOffer is what a source said of an offer, spelt as in a webhook. What it did not say is left out.
type EvidenceOffer struct {
	Price    money.Minor    `json:"priceMinor" doc:"As stated, for the whole stay."`
	Currency money.Currency `json:"currency"`
	Cents    money.Minor    `json:"priceEurMinor,omitzero" doc:"The stated price in euro cents, where a rate is known."`
	Sum      string         `json:"sumText,omitzero" example:"€180.00 + €7.00 City tax = €187.00"`

	Source    parity.Source     `json:"source"`
	PriceList bool              `json:"priceList,omitzero" doc:"A price list stood in for the booking engine."`
	Placement *parity.Placement `json:"placement,omitzero" doc:"On every Google price."`
	Origin    string            `json:"originText,omitzero" doc:"If it came from a file or was typed in."`
	ReadAt    chrono.Instant    `json:"readAt"`
	Undated   bool              `json:"readAtIsImportTime,omitzero" doc:"The file gave no time."`

	RoomLabel             string              `json:"roomLabel,omitzero"`
	RoomRef               string              `json:"roomRef,omitzero"`
	RoomType              parity.RoomType     `json:"roomType,omitzero"`
	Board                 parity.Board        `json:"board,omitzero" enum:"room_only,breakfast"`
	MappedBoard           parity.Board        `json:"mappedBoard,omitzero" enum:"room_only,breakfast"`
	Cancellation          parity.Cancellation `json:"cancellation"`
	FreeCancellationUntil chrono.Date         `json:"freeCancellationUntil,omitzero"`
	Guests                int                 `json:"guests,omitzero"`
	Taxes                 parity.Taxes        `json:"taxesIncluded,omitzero"`
	Link                  string              `json:"link,omitzero"`
}

func showOfferPair(u *parity.Undercut) EvidencePair {
	pair := EvidencePair{Direct: showEvidenceOffer(&u.Direct), Seller: showEvidenceOffer(&u.Seller)}

	// The hotel's mapped board is given only where its source stated none.
	if u.Direct.Board != parity.BoardUnknown {
		pair.Direct.MappedBoard = parity.BoardUnknown
	}
	return pair
}

func showEvidenceOffer(q *parity.Quote) EvidenceOffer {
	offer := EvidenceOffer{
		Price:                 q.Price,
		Currency:              q.Currency,
		Cents:                 q.StatedEuroCents,
		Source:                q.Source,
		Origin:                q.Origin.String(),
		ReadAt:                q.ReadAt,
		Undated:               q.Origin != nil && q.Origin.Undated,
		RoomLabel:             q.RoomLabel,
		RoomRef:               q.RoomRef,
		RoomType:              q.Room,
		Board:                 webhookBoard(q.Board),
		MappedBoard:           webhookBoard(q.MappedBoard),
		Cancellation:          q.Cancellation,
		FreeCancellationUntil: q.FreeCancellationUntil,
		Guests:                q.Guests,
		Taxes:                 q.Taxes,
		Link:                  q.Link,
	}

	if q.Sum != nil {
		offer.Sum = q.Sum.String()
	}
	if q.Source == parity.Google {
		offer.Placement = &q.Placement
	}
	if q.Source == parity.PriceList {
		offer.Source = parity.BookingEngine
		offer.PriceList = true
	}
	return offer
}

// webhookBoard leaves out the boards that a webhook has no word for.
func webhookBoard(board parity.Board) parity.Board {
	if board == parity.RoomOnly || board == parity.Breakfast {
		return board
	}
	return parity.BoardUnknown
}
