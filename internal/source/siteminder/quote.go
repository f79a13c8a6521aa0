package siteminder

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// quote is the price of one rate for the whole stay.
type quote struct {
	RoomID    string        `json:"roomTypeUuid"`
	RateID    string        `json:"roomRateUuid"`
	CheckIn   string        `json:"checkInDate"`
	CheckOut  string        `json:"checkOutDate"`
	RoomsLeft source.Number `json:"availability"`
	Party     struct {
		Adults   int `json:"adults"`
		Children int `json:"children"`
	} `json:"occupancy"`
	Price struct {
		Gross    source.Number `json:"gross"`
		Net      source.Number `json:"net"`
		Currency string        `json:"currency"`
	} `json:"price"`
}

func (q quote) isOnSale() bool { return q.RoomsLeft != "0" }

func (q quote) stated() source.Stated {
	return source.Stated{
		CheckIn:  source.DateIn(q.CheckIn),
		CheckOut: source.DateIn(q.CheckOut),
		Adults:   q.Party.Adults,
		Children: q.Party.Children,
	}
}

// covers reports that the catalogue has the room and the rate of every quote that is on sale.
func (c *catalogue) covers(quotes []quote) bool {
	for _, q := range quotes {
		_, hasRoom := c.rooms[q.RoomID]
		_, hasRate := c.rates[q.RateID]
		if q.isOnSale() && (!hasRoom || !hasRate) {
			return false
		}
	}
	return true
}

func (c *catalogue) readings(quotes []quote, asked source.Asked) ([]parity.Reading, error) {
	// An unknown rate may be the cheapest public one or a promotion, so it can neither be kept nor skipped.
	if !c.covers(quotes) {
		return nil, source.Fail(source.BadReply, "it quotes a room or a rate that the property does not list")
	}

	var stated source.Stated
	if len(quotes) > 0 {
		stated = quotes[0].stated()
	}
	collector, err := source.NewCollector(parity.BookingEngine, asked, stated)
	if err != nil {
		return nil, err
	}
	collector.Link = stayParameters.Link(c.property.BookingPage, asked.Stay)

	soldOut := true
	for _, q := range quotes {
		if !c.canBeBooked(q, asked.Stay.Occupancy) {
			continue
		}
		soldOut = false

		offer, err := c.offer(q, asked)
		if err != nil {
			return nil, err
		}
		collector.Add(parity.Direct, offer)
	}

	if soldOut {
		return collector.SoldOut(0), nil // SiteMinder tells of no minimum stay
	}
	return collector.Readings()
}

// canBeBooked is needed since SiteMinder also quotes promotions, and rates for smaller parties.
func (c *catalogue) canBeBooked(q quote, adults int) bool {
	quoted := c.rates[q.RateID]
	return q.isOnSale() && !quoted.PromotionOnly && quoted.takes(adults) && c.rooms[q.RoomID].takes(adults)
}

func (c *catalogue) offer(q quote, asked source.Asked) (parity.Offer, error) {
	currency, err := source.Currency(cmp.Or(q.Price.Currency, c.property.Currency))
	if err != nil {
		return parity.Offer{}, err
	}

	quoted := c.rates[q.RateID]
	applicable := quoted.Policies
	if len(applicable) == 0 {
		applicable = c.property.Policies
	}
	cancellation, freeUntil := applicable.cancellation(asked)

	return parity.Offer{
		Price:                 source.Price(currency, q.Price.Gross),
		PreTaxPrice:           source.Price(currency, q.Price.Net),
		Currency:              currency,
		Taxes:                 parity.TaxesIncluded,
		Guests:                asked.Stay.Occupancy,
		RoomLabel:             c.rooms[q.RoomID].Name,
		RoomRef:               q.RoomID,
		RatePlanRef:           cmp.Or(quoted.PlanID, q.RateID),
		Board:                 quoted.board(),
		Cancellation:          cancellation,
		FreeCancellationUntil: freeUntil,
	}, nil
}

// board is unknown for a rate with no meal ticked, since a hotel may never have filled the boxes in.
func (r rate) board() parity.Board {
	switch {
	case r.Breakfast && r.Lunch && r.Dinner:
		return parity.FullBoard
	case r.Breakfast && r.Dinner:
		return parity.HalfBoard
	case r.Breakfast && !r.Lunch:
		return parity.Breakfast
	default:
		return parity.BoardUnknown
	}
}
