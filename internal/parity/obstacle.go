package parity

import (
	"fmt"

	"github.com/stayparity/stayparity/internal/base/money"
)

// ObstacleKind is why a comparison was not made.
type ObstacleKind string

// The obstacles.
const (
	NoDirectPrice     ObstacleKind = "no_direct_price"
	DirectOtherGuests ObstacleKind = "direct_other_guests"
	HotelSoldOut      ObstacleKind = "hotel_sold_out"
	NoLongerListed    ObstacleKind = "no_longer_listed"
	NoTaxRule         ObstacleKind = "no_tax_rule"
	NoExchangeRate    ObstacleKind = "no_exchange_rate"
	MixedCurrencies   ObstacleKind = "mixed_currencies"
)

// Obstacle is why a comparison was not made. Its kind is empty if it was.
type Obstacle struct {
	Kind    ObstacleKind
	Guests  int           // whom the hotel's price is for
	Channel Channel       // whose price lacks a tax rule
	Rate    money.RateKey // that is missing
}

var guestCounts = []string{"", "one guest", "two guests", "three guests", "four guests", "five guests", "six guests"}

// String is a clause for users, such as "the hotel is sold out".
func (o Obstacle) String() string {
	switch o.Kind {
	case NoDirectPrice:
		return "the hotel's own price was not read at the same time"
	case DirectOtherGuests:
		if o.Guests < len(guestCounts) {
			return "the hotel's price is for " + guestCounts[o.Guests]
		}
		return fmt.Sprintf("the hotel's price is for %d guests", o.Guests)
	case HotelSoldOut:
		return "the hotel is sold out"
	case NoLongerListed:
		return "Google no longer lists this seller"
	case NoTaxRule:
		return fmt.Sprintf("the %s price excludes taxes, and no tax rule says what to add", o.Channel)
	case NoExchangeRate:
		return fmt.Sprintf("there is no exchange rate for %s on %s or in the week before", o.Rate.Currency, o.Rate.Day)
	case MixedCurrencies:
		return "the prices are in different currencies"
	}
	return ""
}

// Mismatch is why a seller's offer meets no direct one.
type Mismatch string

// The mismatches, each a phrase for users.
const (
	OtherRoom         Mismatch = "other room"
	OtherBoard        Mismatch = "other board"
	OtherCancellation Mismatch = "other cancellation terms"
)
