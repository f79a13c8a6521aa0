package parity

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// maxTotal is the largest price that is compared, after conversion and charges. Its worth in euros fits 64 bits.
var maxTotal = (10 * money.MaxMinor).Exact()

// basis is how one comparison turns stated prices into comparable ones.
type basis struct {
	stay     Stay
	day      chrono.Date    // of the exchange rates
	currency money.Currency // that prices are compared in
	asStated bool           // both sides lack the same charges, so none are added
}

// basisOf takes two snapshots that have offers.
func (r *Rules) basisOf(stay Stay, direct, seller *Snapshot) basis {
	b := basis{
		stay:     stay,
		day:      max(direct.At, seller.At).Date(time.UTC),
		currency: r.settings.Currency,
	}
	if r.settings.Unconverted {
		b.currency = direct.Offers[0].Currency
	}

	directRules := r.settings.Taxes.fitting(direct.Channel, direct.Source, stay.Date)
	sellerRules := r.settings.Taxes.fitting(seller.Channel, seller.Source, stay.Date)
	b.asStated = slices.Equal(directRules, sellerRules) &&
		directRules.allExcludeTaxes(direct.comparedOffers()) &&
		sellerRules.allExcludeTaxes(seller.comparedOffers())
	return b
}

// pricedOffer is a quote while its comparison is being made.
type pricedOffer struct {
	Quote
	room  roomKey
	exact *big.Rat // Total before rounding; nil if it is the stated price
}

func (p *pricedOffer) exactTotal() *big.Rat {
	if p.exact == nil {
		return p.Total.Minor.Exact()
	}
	return p.exact
}

// price puts a snapshot's offers on the basis, cheapest first.
func (r *Rules) price(b basis, snapshot *Snapshot) ([]pricedOffer, Obstacle) {
	var taxRules fittingRules
	if !b.asStated {
		taxRules = r.settings.Taxes.fitting(snapshot.Channel, snapshot.Source, b.stay.Date)
	}

	offers := snapshot.comparedOffers()
	priced := make([]pricedOffer, len(offers))
	isSorted := true

	for i := range offers {
		offer := &priced[i]
		offer.Quote = r.quote(snapshot.Channel, snapshot.Source, &offers[i])
		offer.room = r.roomOf(&offer.Quote)

		if offer.Taxes == TaxesExcluded && !b.asStated && len(taxRules) == 0 {
			return nil, Obstacle{Kind: NoTaxRule, Channel: snapshot.Channel}
		}
		if obstacle := r.setTotal(b, offer, taxRules); obstacle.Kind != "" {
			return nil, obstacle
		}

		// Only charges or a second currency upset a snapshot's own order.
		if i > 0 && offer.Total.Minor < priced[i-1].Total.Minor {
			isSorted = false
		}
	}

	if !isSorted {
		slices.SortStableFunc(priced, func(a, b pricedOffer) int { return cmp.Compare(a.Total.Minor, b.Total.Minor) })
	}
	return priced, Obstacle{}
}

// setTotal converts an offer's price and adds its charges. It rounds once, at the end.
func (r *Rules) setTotal(b basis, offer *pricedOffer, taxRules fittingRules) Obstacle {
	offer.Nights = b.stay.Nights

	charged := taxRules.chargedOn(offer.Taxes)
	if offer.Currency == b.currency && len(charged) == 0 {
		offer.Total = offer.StatedPrice()
		return Obstacle{}
	}

	converted, obstacle := r.convert(b, offer.StatedPrice())
	if obstacle.Kind != "" {
		return obstacle
	}

	offer.exact = converted
	if len(charged) > 0 {
		offer.exact, offer.Sum = charged.addTo(converted, b.currency, b.stay)
	}
	if offer.exact.Cmp(maxTotal) > 0 {
		return Obstacle{Kind: PriceTooLarge}
	}

	offer.Total = b.currency.Amount(money.Round(offer.exact))
	if b.stay.Nights > 1 && !offer.exact.IsInt() {
		offer.PerNight = money.Round(new(big.Rat).Quo(offer.exact, big.NewRat(int64(b.stay.Nights), 1)))
	}
	return Obstacle{}
}

// convert gives an amount in minor units of the basis's currency, unrounded. Rates are all against the euro.
func (r *Rules) convert(b basis, amount money.Amount) (*big.Rat, Obstacle) {
	exact := amount.Minor.Exact()
	if amount.Currency == b.currency {
		return exact, Obstacle{}
	}
	if r.settings.Unconverted {
		return nil, Obstacle{Kind: MixedCurrencies}
	}

	for _, currency := range []money.Currency{amount.Currency, b.currency} {
		if r.euroRate(currency, b.day) == nil {
			return nil, Obstacle{Kind: NoExchangeRate, Rate: money.RateKey{Currency: currency, Day: b.day}}
		}
	}

	exact.Mul(exact, r.euroRate(amount.Currency, b.day))
	if b.currency != money.EUR {
		exact.Quo(exact, r.euroRate(b.currency, b.day))
	}
	return exact, Obstacle{}
}

// euroRate is what one minor unit is worth in euro cents, or nil if no rate is known. Callers must not change it.
func (r *Rules) euroRate(currency money.Currency, day chrono.Date) *big.Rat {
	key := money.RateKey{Currency: currency, Day: day}
	rate, remembered := r.euroRates[key]
	if !remembered {
		rate, _ = r.settings.Rates.CentsPerMinor(currency, day)
		r.euroRates[key] = rate
	}
	return rate
}

// priceInEuros is for the offers of an undercut or a leak. No other offer's euro figures are shown.
func (r *Rules) priceInEuros(b basis, offers ...*pricedOffer) {
	for _, offer := range offers {
		if offer.NightlyEuroCents == 0 {
			r.setEuros(&offer.Quote, offer.exact, b.day)
		}
	}
}

// setEuros adds a quote's euro figures, if the day's rates are known. exactTotal may be nil.
func (r *Rules) setEuros(quote *Quote, exactTotal *big.Rat, day chrono.Date) {
	if exactTotal == nil && quote.Currency == money.EUR && quote.Total.Currency == money.EUR {
		quote.StatedEuroCents, quote.NightlyEuroCents = quote.Price, quote.Nightly().Minor
		return
	}

	statedRate, totalRate := r.euroRate(quote.Currency, day), r.euroRate(quote.Total.Currency, day)
	if statedRate == nil || totalRate == nil {
		return
	}
	if exactTotal == nil {
		exactTotal = quote.Total.Minor.Exact()
	}

	nightly := big.NewRat(1, int64(max(quote.Nights, 1)))
	nightly.Mul(nightly, exactTotal)
	quote.NightlyEuroCents = money.Round(nightly.Mul(nightly, totalRate))
	quote.StatedEuroCents = money.Round(new(big.Rat).Mul(quote.Price.Exact(), statedRate))
}
