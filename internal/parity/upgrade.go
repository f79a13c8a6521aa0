package parity

import (
	"math/big"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Upgrade completes evidence that release 0.1.0 stored, which has its compared prices only in euros.
// It leaves any other evidence as it is.
//
// The exchange rate of that day follows from an offer that was stated in the hotel's currency. If neither was,
// the evidence stays in euros.
func (u *Undercut) Upgrade(hotelCurrency money.Currency) {
	if u.Direct.Total.Currency != "" {
		return
	}

	currency, minorPerCent := money.EUR, big.NewRat(1, 1)
	for _, quote := range []*Quote{&u.Seller, &u.Direct} {
		if quote.Currency == hotelCurrency && quote.StatedEuroCents != 0 {
			currency, minorPerCent = hotelCurrency, big.NewRat(int64(quote.Price), int64(quote.StatedEuroCents))
		}
	}
	fromCents := func(cents money.Minor) money.Amount {
		exact := cents.Exact()
		return currency.Amount(money.Round(exact.Mul(exact, minorPerCent)))
	}

	for _, quote := range []*Quote{&u.Seller, &u.Direct} {
		price := fromCents(quote.StatedEuroCents)
		if quote.Currency == currency {
			price = quote.StatedPrice()
		}

		quote.Nights, quote.Total = 1, price
		if quote.NightlyEuroCents != quote.StatedEuroCents {
			taxes := Charge{Amount: fromCents(quote.NightlyEuroCents - quote.StatedEuroCents)}
			quote.Sum = &Sum{Price: price, Charges: []Charge{taxes}}
			quote.Total = quote.Sum.Total()
		}
	}

	u.Clues.EngineTotal, u.Clues.EngineCents = fromCents(u.Clues.EngineCents).Minor, 0
}

// Upgrade completes all the evidence in a state that release 0.1.0 stored. It leaves any other state as it is.
func (s *StayState) Upgrade(hotelCurrency money.Currency) {
	for _, sighting := range s.Sightings {
		sighting.Upgrade(hotelCurrency)
	}

	for seller, hold := range s.Holds {
		if !hold.Disproved && s.Dismissals[seller] == nil {
			setInMap(&s.Dismissals, seller, hold)
		}
		hold.Own.Upgrade(hotelCurrency)
		if hold.Widest != nil {
			hold.Widest.Upgrade(hotelCurrency)
		}
	}
}

// AttributeEvidence gives an origin to the open findings' offers of one instant that have none. Release 0.1.0 kept no
// origins, so only their time tells the prices that a user typed in.
func (s *StayState) AttributeEvidence(at chrono.Instant, origin Origin) {
	for _, f := range s.Open {
		for _, quote := range []*Quote{&f.Opening.Direct, &f.Opening.Seller, &f.Latest.Direct, &f.Latest.Seller} {
			if quote.Origin == nil && quote.ReadAt == at {
				quote.Origin = &origin
			}
		}
	}
}
