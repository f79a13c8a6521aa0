package parity

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Offer is one price with its terms, as a source stated them.
type Offer struct {
	ReadAt chrono.Instant `json:"readAt" cbor:"1,keyasint" doc:"When the source showed it."`

	// Both prices are for the whole stay.
	Price       money.Minor    `json:"priceMinor,omitzero" cbor:"2,keyasint,omitempty" doc:"For the whole stay, in the currency's minor unit. Required unless sold out."`
	PreTaxPrice money.Minor    `json:"preTaxMinor,omitzero" cbor:"8,keyasint,omitempty" doc:"The price before tax, where the source shows both."`
	Currency    money.Currency `json:"currency,omitzero" cbor:"3,keyasint,omitempty" doc:"ISO 4217. Required unless sold out."`

	RoomLabel   string `json:"roomLabel,omitzero" cbor:"4,keyasint,omitempty" maxLength:"500"`
	RoomRef     string `json:"roomRef,omitzero" cbor:"5,keyasint,omitempty" maxLength:"500" doc:"The source's own id of the room."`
	RatePlanRef string `json:"ratePlanRef,omitzero" cbor:"6,keyasint,omitempty" maxLength:"500" doc:"The source's own id of the rate plan."`
	Link        string `json:"link,omitzero" cbor:"7,keyasint,omitempty" maxLength:"8192" doc:"Where the offer leads; http or https."`

	Guests    int `json:"guests,omitzero" cbor:"9,keyasint,omitempty" doc:"The adults that the price is for, if the source says."`
	MinNights int `json:"minNights,omitzero" cbor:"17,keyasint,omitempty" doc:"With soldOut, or in a price list: this arrival is sold only for so many nights or more."`

	FreeCancellationUntil chrono.Date `json:"freeCancellationUntil,omitzero" cbor:"10,keyasint,omitempty"`

	Cancellation Cancellation `json:"cancellation,omitzero" cbor:"11,keyasint,omitempty"`
	Board        Board        `json:"board,omitzero" cbor:"12,keyasint,omitempty"`
	Taxes        Taxes        `json:"taxesIncluded,omitzero" cbor:"13,keyasint,omitempty"`
	Placement    Placement    `json:"placement,omitzero" cbor:"14,keyasint,omitempty" doc:"Google only."`
	Audience     Audience     `json:"audience,omitzero" cbor:"15,keyasint,omitempty"`
	Deal         Deal         `json:"deal,omitzero" cbor:"16,keyasint,omitempty" doc:"Why the price is low, where the page says so. Only explains a gap."`

	Origin *Origin     `json:"-" cbor:"18,keyasint,omitempty"` // nil if it came through the API
	Unread UnreadCells `json:"-" cbor:"19,keyasint,omitempty"`
}

// StatedPrice is the price of the whole stay, as the source gave it.
func (o *Offer) StatedPrice() money.Amount { return o.Currency.Amount(o.Price) }

// compare orders offers by their own fields, organic and cheap ones first, so that no tie depends on input order.
func (o *Offer) compare(other *Offer) int {
	// These two settle nearly every pair, and save comparing the rest.
	if o.Placement != other.Placement {
		return cmp.Compare(o.Placement, other.Placement)
	}
	if o.Price != other.Price {
		return cmp.Compare(o.Price, other.Price)
	}

	return cmp.Or(
		cmp.Compare(o.Currency, other.Currency),
		cmp.Compare(o.RoomLabel, other.RoomLabel),
		cmp.Compare(o.RoomRef, other.RoomRef),
		cmp.Compare(o.RatePlanRef, other.RatePlanRef),
		cmp.Compare(o.Board, other.Board),
		cmp.Compare(o.Cancellation, other.Cancellation),
		cmp.Compare(o.FreeCancellationUntil, other.FreeCancellationUntil),
		cmp.Compare(o.Guests, other.Guests),
		cmp.Compare(o.Taxes, other.Taxes),
		cmp.Compare(o.Audience, other.Audience),
		cmp.Compare(o.Link, other.Link),
		cmp.Compare(o.PreTaxPrice, other.PreTaxPrice),
		cmp.Compare(o.Deal, other.Deal),
		cmp.Compare(o.MinNights, other.MinNights),
		cmp.Compare(o.Unread, other.Unread),
		cmp.Compare(o.ReadAt, other.ReadAt),
		cmp.Compare(o.Origin.file(), other.Origin.file()),
	)
}

func sortOffers(offers []Offer) {
	slices.SortFunc(offers, func(a, b Offer) int { return a.compare(&b) })
}

// equals reports that two offers say the same, wherever they came from.
func (o Offer) equals(other Offer) bool {
	o.Origin, other.Origin = nil, nil
	return o == other
}

// product is the part of an offer that stays the same when its price changes: the room and the terms.
func (o *Offer) product() Offer {
	return Offer{
		Currency:     o.Currency,
		RoomLabel:    o.RoomLabel,
		RoomRef:      o.RoomRef,
		RatePlanRef:  o.RatePlanRef,
		Cancellation: o.Cancellation,
		Board:        o.Board,
		Taxes:        o.Taxes,
		Placement:    o.Placement,
	}
}
