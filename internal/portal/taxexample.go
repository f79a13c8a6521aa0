package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

const (
	maxExamplePrices = 4
	madeUpPrice      = 100 // whole units
)

// taxExample shows what a hotel's charges make of the prices of one stay.
type taxExample struct {
	Stay   parity.Stay
	MadeUp bool // the hotel has no coming prices in its own currency
	Prices []examplePrice
}

type examplePrice struct {
	Channel parity.Channel
	Source  parity.Source
	Offer   parity.Offer
	Sum     parity.Sum
}

// Says is what the price states about taxes.
func (p examplePrice) Says() string {
	switch p.Offer.Taxes {
	case parity.TaxesIncluded:
		return "says that taxes are included"
	case parity.TaxesExcluded:
		return "says that taxes are extra"
	default:
		return "says nothing about taxes"
	}
}

func newTaxExample(current monitor.Current, taxes parity.TaxRules, today chrono.Date) taxExample {
	currency := current.Hotel.Currency

	example := mostTellingStay(current.Stays, currency)
	if len(example.Prices) == 0 {
		example = madeUpExample(currency, today)
	}

	for i, price := range example.Prices {
		stated := currency.Amount(price.Offer.Price)
		example.Prices[i].Sum = taxes.Example(price.Channel, price.Source, example.Stay, stated, price.Offer.Taxes)
	}
	return example
}

// mostTellingStay is the first of the stays whose prices state taxes in the most different ways. The choice does not
// depend on the charges, so that the example stays put while they are edited.
func mostTellingStay(stays []*parity.StayState, currency money.Currency) taxExample {
	var best taxExample
	for _, state := range stays {
		example := taxExample{Stay: state.Stay, Prices: examplePrices(state, currency)}
		if example.variety() > best.variety() {
			best = example
		}
	}
	return best
}

// variety counts the kinds of price: the hotel's or a seller's, each with what it says about taxes.
func (e taxExample) variety() int {
	kinds := map[priceKind]bool{}
	for _, price := range e.Prices {
		kinds[price.kind()] = true
	}
	return len(kinds)
}

type priceKind struct {
	isDirect bool
	taxes    parity.Taxes
}

func (p examplePrice) kind() priceKind {
	return priceKind{isDirect: p.Channel == parity.Direct, taxes: p.Offer.Taxes}
}

// examplePrices is some of the channels' cheapest offers, the hotel's first. One of each kind goes before a second.
func examplePrices(state *parity.StayState, currency money.Currency) []examplePrice {
	var own, firstOfKind, others []examplePrice
	seen := map[priceKind]bool{}

	for _, snapshot := range state.Snapshots {
		if len(snapshot.Offers) == 0 || snapshot.Offers[0].Currency != currency {
			continue
		}

		price := examplePrice{Channel: snapshot.Channel, Source: snapshot.Source, Offer: snapshot.Offers[0]}
		switch {
		case seen[price.kind()]:
			others = append(others, price)
		case price.Channel == parity.Direct:
			own = append(own, price)
		default:
			firstOfKind = append(firstOfKind, price)
		}
		seen[price.kind()] = true
	}

	all := slices.Concat(own, firstOfKind, others)
	return all[:min(len(all), maxExamplePrices)]
}

func madeUpExample(currency money.Currency, today chrono.Date) taxExample {
	return taxExample{
		Stay:   parity.NewStay(today, 1, 2),
		MadeUp: true,
		Prices: []examplePrice{{
			Channel: parity.Direct,
			Source:  parity.BookingEngine,
			Offer: parity.Offer{
				Price:    madeUpPrice * currency.Unit(),
				Currency: currency,
				Taxes:    parity.TaxesExcluded,
			},
		}},
	}
}
