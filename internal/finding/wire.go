package finding

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Summary is a finding's stay and prices, as webhooks and the API give them.
type Summary struct {
	Seller parity.Channel `json:"ota" example:"booking" doc:"The seller, as a lower-case slug."`
	parity.Stay
	DirectPrice money.Minor   `json:"directPriceEurMinor" doc:"The hotel's price in euro cents, with any tax rule applied."`
	SellerPrice money.Minor   `json:"otaPriceEurMinor" doc:"The seller's price, on the same basis."`
	Delta       money.Minor   `json:"deltaEurMinor" doc:"How much less the seller asks, in euro cents."`
	DeltaPct    money.Percent `json:"deltaPct" doc:"The gap as a share of the hotel's price, to two decimal places."`
}

// Summary gives the latest prices.
func (f *Finding) Summary() Summary {
	return Summary{f.Seller, f.Stay, f.Latest.Direct.Cents, f.Latest.Seller.Cents, f.Latest.Delta(), f.Latest.DeltaPct()}
}

// Evidence is the offers behind a finding.
type Evidence struct {
	Opening OfferPair `json:"opening" doc:"The undercut that opened the finding or, once it is seen twice, the first sighting."`
	Latest  OfferPair `json:"latest" doc:"The undercut that gives the finding's prices and trust."`
}

// OfferPair is the two sides of an undercut.
type OfferPair struct {
	Direct StatedOffer `json:"direct"`
	Seller StatedOffer `json:"seller"`
}

// StatedOffer is what a source said of an offer. What it did not say is left out.
type StatedOffer struct {
	Price                 money.Minor         `json:"priceMinor" doc:"As stated, in the minor unit of currency."`
	Currency              money.Currency      `json:"currency"`
	Cents                 money.Minor         `json:"priceEurMinor" doc:"The stated price in euro cents."`
	Source                parity.Source       `json:"source"`
	Placement             *parity.Placement   `json:"placement,omitzero" doc:"On every Google price."`
	ReadAt                chrono.Instant      `json:"readAt"`
	RoomLabel             string              `json:"roomLabel,omitzero"`
	RoomRef               string              `json:"roomRef,omitzero"`
	RoomType              parity.RoomType     `json:"roomType,omitzero"`
	Board                 parity.Board        `json:"board,omitzero" enum:"room_only,breakfast"`
	MappedBoard           parity.Board        `json:"mappedBoard,omitzero" enum:"room_only,breakfast" doc:"The mapped rate plan's board; for the hotel, only where the source stated none."`
	Cancellation          parity.Cancellation `json:"cancellation"`
	FreeCancellationUntil chrono.Date         `json:"freeCancellationUntil,omitzero"`
	Guests                int                 `json:"guests,omitzero"`
	Taxes                 parity.Taxes        `json:"taxesIncluded,omitzero"`
	Link                  string              `json:"link,omitzero"`
}

// Evidence gives the opening and the latest offers.
func (f *Finding) Evidence() Evidence { return Evidence{pairOf(&f.Opening), pairOf(&f.Latest)} }

func pairOf(u *parity.Undercut) OfferPair {
	pair := OfferPair{stated(&u.Direct), stated(&u.Seller)}
	if u.Direct.Board != parity.BoardUnknown {
		pair.Direct.MappedBoard = parity.BoardUnknown
	}
	return pair
}

func stated(q *parity.Quote) StatedOffer {
	offer := StatedOffer{
		Price: q.Price, Currency: q.Currency, Cents: q.StatedCents, Source: q.Source, ReadAt: q.ReadAt,
		RoomLabel: q.RoomLabel, RoomRef: q.RoomRef, RoomType: q.Room, Board: nameable(q.Board), MappedBoard: nameable(q.MappedBoard),
		Cancellation: q.Cancellation, FreeCancellationUntil: q.FreeCancellationUntil, Guests: q.Guests, Taxes: q.Taxes, Link: q.Link,
	}
	if q.Source == parity.Google {
		offer.Placement = &q.Placement
	}
	return offer
}

// nameable leaves out the boards that payload version 3 has no word for.
func nameable(board parity.Board) parity.Board {
	if board == parity.RoomOnly || board == parity.Breakfast {
		return board
	}
	return parity.BoardUnknown
}
