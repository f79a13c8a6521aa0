package parity

import (
	"net/url"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Limits on one reading.
const (
	MaxLabel = 500
	MaxLink  = 8192

	maxStatedGuests = 99
	maxMinNights    = 365

	// ClockLeeway is how far ahead of the server's clock a reading's time may be.
	ClockLeeway = 5 * time.Minute
)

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
	if err := r.validateStay(); err != nil {
		return err
	}
	if err := r.validateSource(); err != nil {
		return err
	}
	if err := r.validatePrice(); err != nil {
		return err
	}
	return r.validateText()
}

func (r *Reading) validateStay() error {
	switch {
	case r.Channel == "":
		return fault.Field("channel", "is required")
	case r.Date == 0:
		return fault.Field("stayDate", "is required")
	case r.Nights < 0 || r.Nights > MaxNights: // zero stands for one
		return fault.Field("nights", "must be from 1 to %d", MaxNights)
	case r.Occupancy < 1 || r.Occupancy > MaxGuests:
		return fault.Field("occupancy", "must be from 1 to %d", MaxGuests)
	case r.Guests < 0 || r.Guests > maxStatedGuests:
		return fault.Field("guests", "must be from 1 to %d", maxStatedGuests)
	case r.MinNights < 0 || r.MinNights > maxMinNights:
		return fault.Field("minNights", "must be from 1 to %d", maxMinNights)
	case r.MinNights != 0 && !r.SoldOut && r.Source != PriceList:
		return fault.Field("minNights", "needs soldOut to be true, except in a price list")
	}
	return nil
}

func (r *Reading) validateSource() error {
	switch {
	case r.Source == 0:
		return fault.Field("source", "is required")
	case (r.Source == BookingEngine || r.Source == PriceList) && r.Channel != Direct:
		return fault.Field("source", "%s is only for the channel direct", r.Source)
	case r.Source == SellerPage && r.Channel == Direct:
		return fault.Field("source", "seller_page is only for sellers")
	case r.ReadAt == 0:
		return fault.Field("readAt", "is required")
	case r.Placement == Ad && r.Source != Google:
		return fault.Field("placement", "only Google has ads")
	}
	return nil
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
	if err := fault.CheckLength("roomLabel", r.RoomLabel, MaxLabel); err != nil {
		return err
	}
	if err := fault.CheckLength("roomRef", r.RoomRef, MaxLabel); err != nil {
		return err
	}
	if err := fault.CheckLength("ratePlanRef", r.RatePlanRef, MaxLabel); err != nil {
		return err
	}
	return fault.CheckLength("link", r.Link, MaxLink)
}

// IsWebLink reports whether a reading may carry this link.
func IsWebLink(link string) bool {
	address, err := url.Parse(link)
	if err != nil {
		return false
	}
	return address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

// NotFromTheFuture refuses a reading whose time is more than five minutes ahead: no true one could replace it.
func (r *Reading) NotFromTheFuture(now chrono.Instant) error {
	if r.ReadAt > now.Add(ClockLeeway) {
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
	case r.Guests != 0 && r.Guests < r.Occupancy:
		return OtherGuests
	case r.Guests > r.Occupancy && r.Channel == Direct:
		// A seller's price for more guests is still open to fewer, but the hotel may have a lower one for them.
		return OtherGuests
	}
	return ""
}
