package booking

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

type room struct {
	ID     source.Number `json:"b_id"` // b_roomtype_id is shared between rooms
	Name   string        `json:"b_name"`
	Blocks []block       `json:"b_blocks"`
}

// block is one rate for one number of guests, with its prices for the whole stay.
type block struct {
	ID           string        `json:"b_block_id"`
	Displayed    string        `json:"b_price"`
	Guests       source.Number `json:"b_max_persons"`
	Meals        string        `json:"b_mealplan_included_name"`
	Cancellation string        `json:"b_cancellation_type"`
	Genius       flag          `json:"b_rate_is_genius"`
	Prices       struct {
		Total     []amount      `json:"b_total_price"`
		Subtotal  []amount      `json:"b_subtotal_price"`
		Excluded  source.Number `json:"b_excluded_charges_amount"`
		Discounts discounts     `json:"b_all_discounts"`
		Sponsored discounts     `json:"b_booking_sponsored_discounts"`
		Partner   flag          `json:"b_tpi_info"` // third-party inventory
	} `json:"b_price_breakdown_simplified"`
}

type amount struct {
	Value source.Number `json:"b_raw_value_user_currency"`
}

// flag is set by any JSON value that is not empty.
type flag bool

func (f *flag) UnmarshalJSON(value []byte) error {
	empty := []string{"0", "null", "false", `""`, `"0"`, "[]", "{}"}
	*f = flag(!slices.Contains(empty, string(value)))
	return nil
}

type discounts []struct {
	Type    string `json:"b_type"`
	Subtype string `json:"b_subtype"`
	Title   string `json:"b_copy"`
}

// explain says who pays for an offer's discounts, and who is shown them. How a member's or a phone's
// discount is marked is not documented, so on a page made for either, any discount counts as theirs.
func (all discounts) explain(offer *parity.Offer, visitor parity.Audience) {
	for _, discount := range all {
		words := strings.ToLower(discount.Type + discount.Subtype + discount.Title)
		switch {
		case strings.Contains(words, "genius"):
			offer.Audience = parity.Member
		case strings.Contains(words, "mobile"):
			offer.Audience = parity.Mobile
		case visitor != parity.Public:
			offer.Audience = visitor
		}

		if discount.Type == "BSB" { // sponsored by Booking.com
			offer.Deal = parity.SellerFunded
		}
	}
}

var roomsVariable = regexp.MustCompile(`b_rooms_available_and_soldout["']?\s*:\s*\[`)

// roomsIn is nil if the page has no room data. The list is JSON, though the script around it is not.
func roomsIn(body []byte) ([]room, error) {
	place := roomsVariable.FindIndex(body)
	if place == nil {
		return nil, nil
	}
	fromBracket := body[place[1]-1:]

	var rooms []room
	decoder := jsontext.NewDecoder(bytes.NewBuffer(fromBracket), source.LenientJSON)
	if err := json.UnmarshalDecode(decoder, &rooms); err != nil {
		return nil, source.Fail(source.BadReply, "its room data is damaged; save the whole page as HTML")
	}
	return rooms, nil
}

func roomReadings(
	collector *source.Collector, rooms []room, table []row, currencyCode string, visitor parity.Audience,
) ([]parity.Reading, error) {
	policies := map[string]string{}
	for _, r := range table {
		policies[r.blockID] = r.cancellation
	}

	for _, listed := range rooms {
		for _, rate := range listed.Blocks {
			currency, err := currencyOf(currencyCode, rate.Displayed)
			if err != nil {
				return nil, err
			}

			offer := rate.offer(currency, visitor)
			offer.RoomLabel = listed.Name
			offer.RoomRef = string(listed.ID)
			offer.Cancellation, offer.FreeCancellationUntil = Cancellation(rate.Cancellation, policies[rate.ID])
			collector.Add(Channel, offer)
		}
	}
	return collector.Readings()
}

func (b *block) offer(currency money.Currency, visitor parity.Audience) parity.Offer {
	isPartnerOffer := bool(b.Prices.Partner)
	offer := parity.Offer{
		Currency:    currency,
		Taxes:       parity.TaxesIncluded,
		RatePlanRef: RatePlan(b.ID),
		Guests:      b.Guests.Int(),
		Board:       Board([]string{b.Meals}, b.Meals == "" && !isPartnerOffer),
	}

	if subtotal := b.Prices.Subtotal; len(subtotal) > 0 {
		offer.PreTaxPrice = source.Price(currency, subtotal[0].Value)
		offer.Price = source.Price(currency, subtotal[0].Value, b.Prices.Excluded)
	}
	if total := b.Prices.Total; len(total) > 0 {
		offer.Price = source.Price(currency, total[0].Value)
	}

	slices.Concat(b.Prices.Discounts, b.Prices.Sponsored).explain(&offer, visitor)
	if b.Genius {
		offer.Audience = parity.Member
	}
	if isPartnerOffer {
		offer.Deal = parity.PartnerOffer
	}
	return offer
}
