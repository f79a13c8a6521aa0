package parity

import (
	"cmp"
	"net/url"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Limits on one reading.
const (
	MaxGuests   = 10
	MaxLabel    = 500
	MaxLink     = 8192
	clockLeeway = 5 * time.Minute
)

// Stay is one night for one number of guests.
type Stay struct {
	Date      chrono.Date `json:"stayDate" cbor:"1,keyasint" doc:"The night."`
	Occupancy int         `json:"occupancy" cbor:"2,keyasint" minimum:"1" maximum:"10" doc:"The guests searched for."`
}

// Compare orders stays by night, then by guests.
func (s Stay) Compare(other Stay) int {
	return cmp.Or(cmp.Compare(s.Date, other.Date), cmp.Compare(s.Occupancy, other.Occupancy))
}

// Offer is one price with its terms, as a source stated them.
type Offer struct {
	ReadAt                chrono.Instant `json:"readAt" cbor:"1,keyasint" doc:"When the source showed it."`
	Price                 money.Minor    `json:"priceMinor,omitzero" cbor:"2,keyasint,omitempty" doc:"In the currency's minor unit. Required unless sold out."`
	Currency              money.Currency `json:"currency,omitzero" cbor:"3,keyasint,omitempty" doc:"ISO 4217. Required unless sold out."`
	RoomLabel             string         `json:"roomLabel,omitzero" cbor:"4,keyasint,omitempty" maxLength:"500"`
	RoomRef               string         `json:"roomRef,omitzero" cbor:"5,keyasint,omitempty" maxLength:"500" doc:"The source's own id of the room."`
	RatePlanRef           string         `json:"ratePlanRef,omitzero" cbor:"6,keyasint,omitempty" maxLength:"500" doc:"The source's own id of the rate plan."`
	Link                  string         `json:"link,omitzero" cbor:"7,keyasint,omitempty" maxLength:"8192" doc:"Where the offer leads; http or https."`
	PreTaxPrice           money.Minor    `json:"preTaxMinor,omitzero" cbor:"8,keyasint,omitempty" doc:"The price before tax, where the source shows both. Only explains a gap."`
	Guests                int            `json:"guests,omitzero" cbor:"9,keyasint,omitempty" doc:"The adults that the price is for, if the source says."`
	FreeCancellationUntil chrono.Date    `json:"freeCancellationUntil,omitzero" cbor:"10,keyasint,omitempty"`
	Cancellation          Cancellation   `json:"cancellation,omitzero" cbor:"11,keyasint,omitempty"`
	Board                 Board          `json:"board,omitzero" cbor:"12,keyasint,omitempty"`
	Taxes                 Taxes          `json:"taxesIncluded,omitzero" cbor:"13,keyasint,omitempty"`
	Placement             Placement      `json:"placement,omitzero" cbor:"14,keyasint,omitempty" doc:"Google only."`
	Audience              Audience       `json:"audience,omitzero" cbor:"15,keyasint,omitempty"`
	Deal                  Deal           `json:"deal,omitzero" cbor:"16,keyasint,omitempty" doc:"Why the price is low, where the page says so. Only explains a gap."`
}

// compare orders offers by their own fields, organic ones first, so that no tie depends on input order.
func (o *Offer) compare(p *Offer) int {
	if order := cmp.Or(cmp.Compare(o.Placement, p.Placement), cmp.Compare(o.Price, p.Price)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(o.Currency, p.Currency), cmp.Compare(o.RoomLabel, p.RoomLabel), cmp.Compare(o.RoomRef, p.RoomRef),
		cmp.Compare(o.RatePlanRef, p.RatePlanRef), cmp.Compare(o.Board, p.Board), cmp.Compare(o.Cancellation, p.Cancellation),
		cmp.Compare(o.FreeCancellationUntil, p.FreeCancellationUntil), cmp.Compare(o.Guests, p.Guests), cmp.Compare(o.Taxes, p.Taxes),
		cmp.Compare(o.Audience, p.Audience), cmp.Compare(o.Link, p.Link), cmp.Compare(o.PreTaxPrice, p.PreTaxPrice),
		cmp.Compare(o.Deal, p.Deal), cmp.Compare(o.ReadAt, p.ReadAt))
}

// Reading is one offer, or the word that there is none, as one source showed it at one time.
type Reading struct {
	Channel Channel `json:"channel" doc:"direct, or a seller's name such as Booking.com."`
	Stay
	Offer
	Source  Source `json:"source"`
	SoldOut bool   `json:"soldOut,omitzero" doc:"The source said outright that this channel has nothing."`
}

// Validate names the first field that is wrong. It needs no clock; see NotFromTheFuture.
func (r *Reading) Validate() error {
	switch {
	case r.Channel == "":
		return fault.Field("channel", "is required")
	case r.Date == 0:
		return fault.Field("stayDate", "is required")
	case r.Occupancy < 1 || r.Occupancy > MaxGuests:
		return fault.Field("occupancy", "must be from 1 to %d", MaxGuests)
	case r.Source == 0:
		return fault.Field("source", "is required")
	case r.Source == BookingEngine && r.Channel != Direct:
		return fault.Field("source", "booking_engine is only for the channel direct")
	case r.Source == SellerPage && r.Channel == Direct:
		return fault.Field("source", "seller_page is only for sellers")
	case r.ReadAt == 0:
		return fault.Field("readAt", "is required")
	case r.Placement == Ad && r.Source != Google:
		return fault.Field("placement", "only Google has ads")
	case r.Guests < 0 || r.Guests > 99:
		return fault.Field("guests", "must be from 1 to 99")
	}
	return cmp.Or(r.validatePrice(), r.validateText())
}

func (r *Reading) validatePrice() error {
	switch {
	case r.SoldOut && r.Price != 0:
		return fault.Field("priceMinor", "must be absent when soldOut is true")
	case r.SoldOut:
		return nil
	case r.Price <= 0 || r.Price > money.MaxMinor:
		return fault.Field("priceMinor", "must be from 1 to %d, unless soldOut is true", money.MaxMinor)
	case r.PreTaxPrice < 0 || r.PreTaxPrice > r.Price:
		return fault.Field("preTaxMinor", "must be above zero and no more than priceMinor")
	case !r.Currency.Valid():
		return fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	}
	return nil
}

func (r *Reading) validateText() error {
	if r.Link != "" && !IsWebLink(r.Link) {
		return fault.Field("link", "must be an http or https address")
	}
	return cmp.Or(fault.CheckLength("roomLabel", r.RoomLabel, MaxLabel), fault.CheckLength("roomRef", r.RoomRef, MaxLabel),
		fault.CheckLength("ratePlanRef", r.RatePlanRef, MaxLabel), fault.CheckLength("link", r.Link, MaxLink))
}

// IsWebLink reports whether a reading may carry this link.
func IsWebLink(link string) bool {
	u, err := url.Parse(link)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

// NotFromTheFuture refuses a reading whose time is more than five minutes ahead: no true read could replace it.
func (r *Reading) NotFromTheFuture(now chrono.Instant) error {
	if r.ReadAt > now.Add(clockLeeway) {
		return fault.Field("readAt", "%s is more than 5 minutes ahead of the server's clock, %s", r.ReadAt, now)
	}
	return nil
}

// Exclusion says why a reading is shown but never compared.
type Exclusion string

// The exclusions.
const (
	Advertised  Exclusion = "ad"
	NotPublic   Exclusion = "not_public"
	OtherGuests Exclusion = "other_guests"
)

// Exclusion is empty for a reading that takes part in comparisons.
func (r *Reading) Exclusion() Exclusion {
	switch {
	case r.Audience != Public:
		return NotPublic
	case r.Placement == Ad && r.Channel != Direct:
		return Advertised
	case r.Guests != 0 && r.Guests < r.Occupancy, r.Guests > r.Occupancy && r.Channel == Direct:
		return OtherGuests
	}
	return ""
}
