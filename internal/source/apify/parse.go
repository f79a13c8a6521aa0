package apify

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

type page struct {
	Name     string `json:"name"`
	URL      string `json:"url"`
	CheckIn  string `json:"checkInDate"`
	CheckOut string `json:"checkOutDate"`
	Rooms    []room `json:"rooms"`
}

type room struct {
	ID        source.Number `json:"id"`
	Name      string        `json:"roomType"`
	Available *bool         `json:"available"`
	Partner   bool          `json:"isPartnerOfferRoom"`
	Options   []option      `json:"options"`
}

// option has no field for "price", which is the total before discounts.
type option struct {
	Block        string        `json:"id"`
	Displayed    source.Number `json:"displayedPrice"`
	Taxes        source.Number `json:"excludedTaxesPrice"`
	Sign         string        `json:"currency"` // not a code, and sometimes mangled
	Guests       source.Number `json:"persons"`
	Cancellation string        `json:"cancellationType"`
	Choices      []string      `json:"yourChoices"`
	Genius       bool          `json:"hasGeniusDiscount"`
	Discount     struct {
		Text        string `json:"text"`
		Description string `json:"description"`
	} `json:"discount"`
}

// Parse reads the dataset of a run for one hotel.
func Parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	page, err := pageOf(body)
	if err != nil {
		return nil, err
	}
	return page.readings(asked)
}

func pageOf(body []byte) (*page, error) {
	var pages []page
	if err := source.Decode(body, &pages); err != nil {
		if failure := judge(http.StatusBadRequest, body); failure != nil {
			return nil, failure
		}
		return nil, err
	}
	switch len(pages) {
	case 0:
		return nil, source.Fail(source.NoPrices, "")
	case 1:
		return &pages[0], nil
	}
	return nil, source.Fail(source.BadReply, "it holds %d hotels, not one", len(pages))
}

func (p *page) readings(asked source.Asked) ([]parity.Reading, error) {
	if len(p.Rooms) == 0 {
		return nil, source.Fail(source.NoPrices, "")
	}
	parameter := func(name string) string { return booking.Parameter(p.URL, name) }
	currency, err := source.Currency(parameter("selected_currency"))
	if err != nil {
		return nil, err
	}
	sheet, err := asked.Sheet(parity.SellerPage, source.Shown{
		CheckIn: source.DateIn(cmp.Or(p.CheckIn, parameter("checkin"))), CheckOut: source.DateIn(cmp.Or(p.CheckOut, parameter("checkout"))),
		Adults: source.Number(parameter("group_adults")).Int(), Children: source.Number(parameter("group_children")).Int(),
	})
	if err != nil {
		return nil, err
	}
	english, link := strings.Contains(p.URL, ".en-") || strings.HasPrefix(parameter("lang"), "en"), p.link(sheet, currency)
	for _, room := range p.Rooms {
		if room.Available != nil && !*room.Available {
			continue
		}
		for _, option := range room.Options {
			offer := option.offer(cmp.Or(booking.CurrencyShown(option.Sign), currency), sheet.Nights)
			offer.RoomLabel, offer.RoomRef, offer.Link = room.Name, string(room.ID), link
			if offer.Board = booking.Board(option.Choices, english && !room.Partner); room.Partner {
				offer.Deal = parity.PartnerOffer
			}
			sheet.Add(booking.Channel, offer)
		}
	}
	return sheet.Readings()
}

// link leads to the same stay, without the reader's session.
func (p *page) link(sheet *source.Sheet, currency money.Currency) string {
	hotel, err := booking.HotelURL(p.URL)
	if err != nil {
		return ""
	}
	return stayURL(hotel, sheet.Stay, sheet.Nights, currency)
}

func (o *option) offer(currency money.Currency, nights int) parity.Offer {
	offer := parity.Offer{
		Price: source.Nightly(currency, nights, o.Displayed, o.Taxes), PreTaxPrice: source.Nightly(currency, nights, o.Displayed),
		Currency: currency, RatePlanRef: booking.RatePlan(o.Block), Guests: o.Guests.Int(),
	}
	offer.Cancellation, offer.FreeCancellationUntil = booking.Cancellation(o.Cancellation, o.Choices...)
	if o.Taxes != "" {
		offer.Taxes = parity.TaxesIncluded
	}
	if o.Genius {
		offer.Audience = parity.Member
	}
	if words := o.Discount.Text + o.Discount.Description; strings.Contains(words, "Booking.com pays") || strings.Contains(words, "Booking.com will pay") {
		offer.Deal = parity.SellerFunded
	}
	return offer
}
