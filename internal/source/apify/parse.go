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

// page is what the scraper found on one hotel's page.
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

// option is one rate, for the whole stay. It has no field for "price", which is the total before discounts.
type option struct {
	Block        string        `json:"id"`
	Displayed    source.Number `json:"displayedPrice"`
	Taxes        source.Number `json:"excludedTaxesPrice"`
	CurrencySign string        `json:"currency"` // not a code, and sometimes mangled
	Guests       source.Number `json:"persons"`
	Cancellation string        `json:"cancellationType"`
	Conditions   []string      `json:"yourChoices"`
	Genius       bool          `json:"hasGeniusDiscount"`
	Discount     struct {
		Text        string `json:"text"`
		Description string `json:"description"`
	} `json:"discount"`
}

// parse reads the dataset of a run for one hotel.
func parse(body []byte, asked source.Asked) ([]parity.Reading, error) {
	scraped, err := pageOf(body)
	if err != nil {
		return nil, err
	}
	return scraped.readings(asked)
}

func pageOf(body []byte) (*page, error) {
	var pages []page
	if err := source.Decode(body, &pages); err != nil {
		// A saved reply may be an error's.
		if failure := findError(http.StatusBadRequest, body); failure != nil {
			return nil, failure
		}
		return nil, err
	}

	switch len(pages) {
	case 0:
		return nil, source.Fail(source.NoPrices, "")
	case 1:
		return &pages[0], nil
	default:
		return nil, source.Fail(source.BadReply, "it holds %d hotels, not one", len(pages))
	}
}

func (p *page) readings(asked source.Asked) ([]parity.Reading, error) {
	if len(p.Rooms) == 0 {
		return nil, source.Fail(source.NoPrices, "")
	}
	currency, err := source.Currency(p.parameter("selected_currency"))
	if err != nil {
		return nil, err
	}
	collector, err := source.NewCollector(parity.SellerPage, asked, p.stated())
	if err != nil {
		return nil, err
	}

	// The link leads to the same stay, without the scraper's session.
	if hotel, err := booking.HotelURL(p.URL); err == nil {
		collector.Link = booking.StayURL(hotel, collector.Stay, currency)
	}

	for _, listed := range p.Rooms {
		if listed.Available != nil && !*listed.Available {
			continue
		}
		for _, rate := range listed.Options {
			shown := cmp.Or(booking.CurrencyShown(rate.CurrencySign), currency)
			if !booking.SignFits(rate.CurrencySign, shown) {
				return nil, source.Fail(source.BadReply, "its prices are marked “%.10s”, which is no sign of %s",
					rate.CurrencySign, shown)
			}
			collector.Add(booking.Channel, p.offer(listed, rate, shown))
		}
	}
	return collector.Readings()
}

func (p *page) parameter(name string) string { return booking.Parameter(p.URL, name) }

func (p *page) stated() source.Stated {
	return source.Stated{
		CheckIn:  source.DateIn(cmp.Or(p.CheckIn, p.parameter("checkin"))),
		CheckOut: source.DateIn(cmp.Or(p.CheckOut, p.parameter("checkout"))),
		Adults:   source.Number(p.parameter("group_adults")).Int(),
		Children: source.Number(p.parameter("group_children")).Int(),
	}
}

func (p *page) isInEnglish() bool {
	return strings.Contains(p.URL, ".en-") || strings.HasPrefix(p.parameter("lang"), "en")
}

func (p *page) offer(listed room, rate option, currency money.Currency) parity.Offer {
	offer := parity.Offer{
		Price:       source.Price(currency, rate.Displayed, rate.Taxes),
		PreTaxPrice: source.Price(currency, rate.Displayed),
		Currency:    currency,
		RoomLabel:   listed.Name,
		RoomRef:     string(listed.ID),
		RatePlanRef: booking.RatePlan(rate.Block),
		Guests:      rate.Guests.Int(),
		Board:       booking.Board(rate.Conditions, p.isInEnglish() && !listed.Partner),
	}
	offer.Cancellation, offer.FreeCancellationUntil = booking.Cancellation(rate.Cancellation, rate.Conditions...)

	if rate.Taxes != "" {
		offer.Taxes = parity.TaxesIncluded
	}
	if rate.Genius {
		offer.Audience = parity.Member
	}

	discount := rate.Discount.Text + rate.Discount.Description
	switch {
	case listed.Partner:
		offer.Deal = parity.PartnerOffer
	case strings.Contains(discount, "Booking.com pays"), strings.Contains(discount, "Booking.com will pay"):
		offer.Deal = parity.SellerFunded
	}
	return offer
}
