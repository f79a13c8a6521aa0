package parity

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// basis is how one comparison turns stated prices into comparable ones.
type basis struct {
	stay     Stay
	day      chrono.Date    // of the exchange rates
	currency money.Currency // that prices are measured in
	asStated bool           // every offer excludes taxes, so none are added
}

func (r *Rules) basisOf(stay Stay, direct, seller *Snapshot) basis {
	b := basis{stay: stay, day: max(direct.At, seller.At).Date(time.UTC), currency: money.EUR}
	if r.settings.Unconverted {
		b.currency = direct.Offers[0].Currency
	}
	b.asStated = r.allExcludeTaxes(stay, direct) && r.allExcludeTaxes(stay, seller)
	return b
}

func (r *Rules) allExcludeTaxes(stay Stay, read *Snapshot) bool {
	rule := r.settings.Taxes.ruleFor(read, stay.Date)
	return !slices.ContainsFunc(comparedOffers(read), func(offer Offer) bool { return !excludesTaxes(&offer, rule) })
}

func excludesTaxes(offer *Offer, rule *TaxRule) bool {
	return offer.Taxes == TaxesExcluded || offer.Taxes == TaxesUnstated && rule != nil && rule.WhenUnstated
}

// comparedOffers is a read's organic offers, or else its ads.
func comparedOffers(read *Snapshot) []Offer {
	count := len(read.Offers)
	for count > 0 && read.Offers[count-1].Placement != read.Offers[0].Placement {
		count--
	}
	return read.Offers[:count]
}

// priced is a quote while its comparison is being made.
type priced struct {
	Quote
	room  room
	exact *big.Rat // Cents before rounding; nil if nothing was rounded
}

func (p *priced) exactCents() *big.Rat {
	if p.exact == nil {
		return p.Cents.Exact()
	}
	return p.exact
}

// price puts a read's offers on the basis, cheapest first.
func (r *Rules) price(b basis, read *Snapshot) ([]priced, Obstacle) {
	rule, offers := r.settings.Taxes.ruleFor(read, b.stay.Date), comparedOffers(read)
	quotes := make([]priced, len(offers))
	for i := range offers {
		offer, q := &offers[i], &quotes[i]
		plan := r.RatePlan(read.Channel, offer)
		q.Quote = Quote{Offer: *offer, Source: read.Source, Room: r.RoomType(read.Channel, offer),
			MappedBoard: plan.Board, MappedCancellation: plan.Cancellation, StatedCents: offer.Price, Cents: offer.Price}
		q.room = r.roomOf(&q.Quote)
		if offer.Currency != b.currency {
			var obstacle Obstacle
			if q.exact, obstacle = r.convert(b, offer.Price, offer.Currency); obstacle.Kind != "" {
				return nil, obstacle
			}
			q.StatedCents = money.Round(q.exact)
			q.Cents = q.StatedCents
		}
		if !b.asStated && excludesTaxes(offer, rule) {
			if rule == nil {
				return nil, Obstacle{Kind: NoTaxRule, Channel: read.Channel}
			}
			if obstacle := r.addTaxes(b, q, rule); obstacle.Kind != "" {
				return nil, obstacle
			}
		}
	}
	for i := 1; i < len(quotes); i++ {
		if quotes[i].Cents < quotes[i-1].Cents { // only taxes or a second currency upset a read's own order
			slices.SortStableFunc(quotes, func(a, b priced) int { return cmp.Compare(a.Cents, b.Cents) })
			break
		}
	}
	return quotes, Obstacle{}
}

func (r *Rules) addTaxes(b basis, q *priced, rule *TaxRule) Obstacle {
	total := new(big.Rat).Mul(q.exactCents(), (100*money.Point + rule.Percent).Fraction())
	if sum := rule.PerGuest*money.Minor(b.stay.Occupancy) + rule.PerRoom; sum != 0 {
		cents, obstacle := r.convert(b, sum, r.settings.Currency)
		if obstacle.Kind != "" {
			return obstacle
		}
		total.Add(total, cents)
	}
	q.exact, q.Cents = total, money.Round(total)
	return Obstacle{}
}

func (r *Rules) convert(b basis, amount money.Minor, from money.Currency) (*big.Rat, Obstacle) {
	exact := amount.Exact()
	switch {
	case from == b.currency:
		return exact, Obstacle{}
	case r.settings.Unconverted:
		return nil, Obstacle{Kind: MixedCurrencies}
	}
	key := money.RateKey{Currency: from, Day: b.day}
	worth, known := r.centsPerMinor[key]
	if !known {
		if worth, known = r.settings.Rates.CentsPerMinor(from, b.day); !known {
			return nil, Obstacle{Kind: NoExchangeRate, Rate: key}
		}
		r.centsPerMinor[key] = worth
	}
	return exact.Mul(exact, worth), Obstacle{}
}

// isNoise reports a gap that Google's rounding to whole units, or a currency conversion, could explain.
func (r *Rules) isNoise(b basis, direct, seller *priced) bool {
	onGoogle, converted := seller.Source == Google, direct.Currency != seller.Currency
	if !onGoogle && !converted {
		return false
	}
	if direct.exact == nil && seller.exact == nil { // one currency and whole cents: no fractions needed
		return direct.Cents-seller.Cents <= seller.Currency.Unit()
	}
	gap := new(big.Rat).Sub(direct.exactCents(), seller.exactCents())
	if onGoogle {
		if unit, _ := r.convert(b, seller.Currency.Unit(), seller.Currency); gap.Cmp(unit) <= 0 {
			return true
		}
	}
	return converted && gap.Cmp(new(big.Rat).Mul(direct.exactCents(), money.Point.Fraction())) <= 0
}
