package parity

import (
	"fmt"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
)

// ObstacleKind is why a comparison was not made.
type ObstacleKind string

// The obstacles.
const (
	NoDirectPrice     ObstacleKind = "no_direct_price"
	DirectOtherGuests ObstacleKind = "direct_other_guests"
	HotelSoldOut      ObstacleKind = "hotel_sold_out"
	MinimumStay       ObstacleKind = "minimum_stay"
	NoLongerListed    ObstacleKind = "no_longer_listed"
	NoTaxRule         ObstacleKind = "no_tax_rule"
	NoExchangeRate    ObstacleKind = "no_exchange_rate"
	MixedCurrencies   ObstacleKind = "mixed_currencies"
	PriceTooLarge     ObstacleKind = "price_too_large"
	ListOutdated      ObstacleKind = "price_list_outdated"
	ListExpired       ObstacleKind = "price_list_expired"
	OlderThanList     ObstacleKind = "older_than_price_list"
)

// Obstacle is why a comparison was not made. Its kind is empty if it was.
type Obstacle struct {
	Kind      ObstacleKind
	Guests    int           // whom the hotel's price is for
	MinNights int           // the hotel's minimum stay
	Channel   Channel       // whose price lacks a tax rule
	Rate      money.RateKey // that is missing
}

// String is a clause for users, such as "the hotel is sold out".
func (o Obstacle) String() string {
	switch o.Kind {
	case NoDirectPrice:
		return "the hotel's own price was not read at the same time"
	case DirectOtherGuests:
		return "the hotel's price is for " + guestsInWords(o.Guests)
	case HotelSoldOut:
		return "the hotel is sold out"
	case MinimumStay:
		return fmt.Sprintf("the hotel sells this arrival only for %d nights or more", o.MinNights)
	case NoLongerListed:
		return "Google no longer lists this seller"
	case NoTaxRule:
		return o.Channel.possessive() + " price excludes taxes, and no tax rule says what to add"
	case NoExchangeRate:
		return fmt.Sprintf("there is no exchange rate for %s on %s or in the week before", o.Rate.Currency, o.Rate.Day)
	case MixedCurrencies:
		return "the prices are in different currencies"
	case PriceTooLarge:
		return "a price is too large once it is converted and its charges are added"
	case ListOutdated:
		return "the price list is out of date: Google shows another price for the hotel"
	case ListExpired:
		return "the price list is more than 7 days old"
	case OlderThanList:
		return "the seller has not been read since the price list was changed"
	}
	return ""
}

func guestsInWords(count int) string {
	words := []string{1: "one guest", "two guests", "three guests", "four guests", "five guests", "six guests"}
	if count < len(words) {
		return words[count]
	}
	return prose.Count(count, "guest")
}
