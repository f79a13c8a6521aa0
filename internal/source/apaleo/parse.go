package apaleo

import (
	"cmp"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Replies are the answers that make one read.
type Replies struct {
	Offers    []byte // empty when nothing is available
	CityTaxes []byte // the property's settings; empty if unknown
}

type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type amount struct {
	Amount   source.Number `json:"amount"`
	Gross    source.Number `json:"grossAmount"`
	Currency string        `json:"currency"`
}

type offer struct {
	Arrival   string     `json:"arrival"`
	Departure string     `json:"departure"`
	Room      named      `json:"unitGroup"`
	Plan      named      `json:"ratePlan"`
	Total     amount     `json:"totalGrossAmount"`
	Corporate bool       `json:"isCorporate"`
	Problems  []struct{} `json:"validationMessages"`
	Fees      []struct {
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
	Cancellation struct {
		Due string `json:"dueDateTime"`
	} `json:"cancellationFee"`
}

type cityTax struct {
	ID     string `json:"id"`
	InRate bool   `json:"includeCityTaxInRateAmount"`
}

// Parse reads the offers that the public can book. None states its board: that comes from mapping its rate plan.
func Parse(replies Replies, asked source.Asked) ([]parity.Reading, error) {
	var reply struct {
		Offers    []offer   `json:"offers"`
		CityTaxes []cityTax `json:"cityTaxes"`
	}
	for _, body := range [][]byte{replies.Offers, replies.CityTaxes} {
		if err := source.Decode(body, &reply); err != nil && len(body) > 0 {
			return nil, err
		}
	}
	var shown source.Shown
	if len(reply.Offers) > 0 {
		shown.CheckIn, shown.CheckOut = source.DateIn(reply.Offers[0].Arrival), source.DateIn(reply.Offers[0].Departure)
	}
	sheet, err := asked.Sheet(parity.BookingEngine, shown)
	if err != nil {
		return nil, err
	}
	if len(replies.Offers) == 0 {
		return sheet.SoldOut(parity.Direct), nil
	}
	onTop := map[string]bool{}
	for _, tax := range reply.CityTaxes {
		onTop[tax.ID] = !tax.InRate
	}
	if len(reply.CityTaxes) == 1 {
		onTop[""] = !reply.CityTaxes[0].InRate // the older shape has no id
	}
	for _, o := range reply.Offers {
		if !o.Corporate && len(o.Problems) == 0 {
			offer := o.priced(sheet.Nights, onTop)
			offer.RoomLabel, offer.RoomRef, offer.RatePlanRef, offer.Guests = o.Room.Name, o.Room.ID, o.Plan.ID, sheet.Stay.Occupancy
			offer.Cancellation, offer.FreeCancellationUntil = cancellation(o.Cancellation.Due, asked.At), source.DateIn(o.Cancellation.Due)
			sheet.Add(parity.Direct, offer)
		}
	}
	return sheet.Readings()
}

// priced adds a city tax only where the settings put it on top of the rate: counted twice, it would fake an undercut.
func (o *offer) priced(nights int, onTop map[string]bool) parity.Offer {
	offer := parity.Offer{Currency: money.Currency(o.Total.Currency), Taxes: parity.TaxesIncluded}
	var extras, net []source.Number
	addTax := func(id string, tax source.Number) {
		if add, known := onTop[id]; add {
			extras = append(extras, tax)
		} else if !known && tax != "" {
			offer.Taxes = parity.TaxesUnstated
		}
	}
	for _, tax := range o.CityTaxes {
		addTax(tax.ID, cmp.Or(tax.Total.Amount, tax.Total.Gross))
	}
	if len(o.CityTaxes) == 0 {
		addTax("", o.CityTax.Gross)
	}
	for _, fee := range o.Fees {
		extras = append(extras, fee.Total.Gross)
	}
	offer.Price = source.Nightly(offer.Currency, nights, o.Total.Amount, extras...)
	for _, part := range o.VAT {
		net = append(net, part.Net.Amount)
	}
	if len(net) > 0 {
		offer.PreTaxPrice = source.Nightly(offer.Currency, nights, net[0], net[1:]...)
	}
	return offer
}

// cancellation leaves an hour's margin: a non-refundable plan's fee falls due at about the time of asking.
func cancellation(feeDue string, now chrono.Instant) parity.Cancellation {
	switch due := source.InstantIn(feeDue); {
	case due == 0:
		return parity.CancellationUnknown
	case due > now.Add(time.Hour):
		return parity.FreeCancellation
	}
	return parity.NoFreeCancellation
}
