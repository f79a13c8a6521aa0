package apaleo

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type amount struct {
	Amount   source.Number `json:"amount"`
	Gross    source.Number `json:"grossAmount"`
	Currency string        `json:"currency"`
}

// offer is one room at one rate plan, for the whole stay.
type offer struct {
	Arrival   string `json:"arrival"`
	Departure string `json:"departure"`
	Room      named  `json:"unitGroup"`
	Plan      named  `json:"ratePlan"`
	Corporate bool   `json:"isCorporate"`
	Obstacles []struct {
		Code string `json:"code"`
	} `json:"validationMessages"`

	Total amount `json:"totalGrossAmount"`
	Fees  []struct {
		Total amount `json:"totalAmount"`
	} `json:"fees"`
	CityTax   amount `json:"cityTax"` // the older shape
	CityTaxes []struct {
		ID    string `json:"id"`
		Total amount `json:"totalGrossAmount"`
	} `json:"cityTaxes"`
	VAT []struct {
		Net amount `json:"net"`
	} `json:"taxDetails"`

	CancellationFee struct {
		Due string `json:"dueDateTime"`
	} `json:"cancellationFee"`
}

// offerList is what the booking engine offers the public, whether or not it can be booked.
type offerList []offer

// parseOffers takes the empty body of a 204 for no offers.
func parseOffers(body []byte) (offerList, error) {
	if len(body) == 0 {
		return nil, nil
	}

	var reply struct {
		Offers offerList `json:"offers"`
	}
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(reply.Offers, func(o offer) bool {
		return o.Corporate || o.hasObstacle("RatePlanChannelNotSet")
	}), nil
}

func (offers offerList) stated() source.Stated {
	if len(offers) == 0 {
		return source.Stated{}
	}
	return source.Stated{CheckIn: source.DateIn(offers[0].Arrival), CheckOut: source.DateIn(offers[0].Departure)}
}

func (offers offerList) bookable() offerList {
	return slices.DeleteFunc(slices.Clone(offers), func(o offer) bool { return len(o.Obstacles) > 0 })
}

// anyRestricted reports that a restriction, such as a minimum stay, keeps a free room from being sold.
func (offers offerList) anyRestricted() bool {
	return slices.ContainsFunc(offers, func(o offer) bool {
		restricted := o.hasObstacle("RateRestrictionsViolated") || o.hasObstacle("RatePlanRestrictionsViolated")
		return restricted && !o.hasObstacle("UnitGroupFullyBooked")
	})
}

func (offers offerList) anyCityTax() bool {
	return slices.ContainsFunc(offers, func(o offer) bool { return len(o.cityTaxByID()) > 0 })
}

func (o offer) hasObstacle(code string) bool {
	for _, obstacle := range o.Obstacles {
		if obstacle.Code == code {
			return true
		}
	}
	return false
}

// cityTaxByID has the tax of the older shape, which has no id, under the empty one.
func (o offer) cityTaxByID() map[string]source.Number {
	taxes := map[string]source.Number{}
	for _, tax := range o.CityTaxes {
		taxes[tax.ID] = cmp.Or(tax.Total.Amount, tax.Total.Gross)
	}
	if len(taxes) == 0 && o.CityTax.Gross != "" {
		taxes[""] = o.CityTax.Gross
	}
	return taxes
}

// cityTaxSettings says of each city tax, by its id, whether it comes on top of the rate.
type cityTaxSettings map[string]bool

func parseCityTaxes(body []byte) (cityTaxSettings, error) {
	if len(body) == 0 {
		return nil, nil
	}

	var reply struct {
		CityTaxes []struct {
			ID     string `json:"id"`
			InRate bool   `json:"includeCityTaxInRateAmount"`
		} `json:"cityTaxes"`
	}
	if err := source.Decode(body, &reply); err != nil {
		return nil, err
	}

	settings := cityTaxSettings{}
	for _, tax := range reply.CityTaxes {
		settings[tax.ID] = !tax.InRate
	}
	if len(reply.CityTaxes) == 1 {
		settings[""] = !reply.CityTaxes[0].InRate
	}
	return settings, nil
}

// toOffer states no board: that comes from mapping the rate plan.
func (o offer) toOffer(settings cityTaxSettings, collector *source.Collector) parity.Offer {
	currency := money.Currency(o.Total.Currency)
	extras, taxes := o.chargesOnTop(settings)

	return parity.Offer{
		Price:                 source.Price(currency, o.Total.Amount, extras...),
		PreTaxPrice:           o.netPrice(currency),
		Currency:              currency,
		Taxes:                 taxes,
		RoomLabel:             o.Room.Name,
		RoomRef:               o.Room.ID,
		RatePlanRef:           o.Plan.ID,
		Guests:                collector.Stay.Occupancy,
		Cancellation:          cancellation(o.CancellationFee.Due, collector.ReadAt),
		FreeCancellationUntil: source.DateIn(o.CancellationFee.Due),
	}
}

// chargesOnTop has a city tax only where the settings put it on top of the rate: counted twice, it would
// fake an undercut. Where the settings are unknown, so is whether the price includes all taxes.
func (o offer) chargesOnTop(settings cityTaxSettings) ([]source.Number, parity.Taxes) {
	var charges []source.Number
	for _, fee := range o.Fees {
		charges = append(charges, fee.Total.Gross)
	}

	taxes := parity.TaxesIncluded
	for id, tax := range o.cityTaxByID() {
		onTop, known := settings[id]
		if onTop {
			charges = append(charges, tax)
		}
		if !known && tax != "" {
			taxes = parity.TaxesUnstated
		}
	}
	return charges, taxes
}

func (o offer) netPrice(currency money.Currency) money.Minor {
	if len(o.VAT) == 0 {
		return 0
	}

	var parts []source.Number
	for _, part := range o.VAT {
		parts = append(parts, part.Net.Amount)
	}
	return source.Price(currency, parts[0], parts[1:]...)
}

// cancellation leaves an hour's margin: a non-refundable plan's fee falls due at about the time of asking.
func cancellation(feeDue string, now chrono.Instant) parity.Cancellation {
	due := source.InstantIn(feeDue)
	switch {
	case due == 0:
		return parity.CancellationUnknown
	case due > now.Add(time.Hour):
		return parity.FreeCancellation
	default:
		return parity.NoFreeCancellation
	}
}
