package parity

import (
	"math/big"

	"github.com/stayparity/stayparity/internal/base/money"
)

// isCheaper reports a gap of at least one minor unit that is not noise.
func (r *Rules) isCheaper(b basis, seller, direct *pricedOffer) bool {
	return seller.Total.Minor < direct.Total.Minor && !r.areLevel(b, direct, seller)
}

// areLevel reports two prices that are the same, or apart only by noise in either direction. Noise is what Google's
// rounding to whole units a night can explain or, between two currencies, 1% of the direct price.
func (r *Rules) areLevel(b basis, direct, seller *pricedOffer) bool {
	if direct.Total == seller.Total {
		return true
	}

	isRounded := seller.Source == Google
	isConverted := direct.Currency != seller.Currency
	if !isRounded && !isConverted {
		return false
	}

	rounding := seller.Currency.Amount(seller.Currency.Unit() * money.Minor(max(b.stay.Nights, 1)))
	if direct.exact == nil && seller.exact == nil { // both as stated, so no fractions are needed
		return totalGap(&direct.Quote, &seller.Quote).Abs() <= rounding.Minor
	}

	if isRounded {
		limit, _ := r.convert(b, rounding) // the seller's price was converted, so the rates are there
		if exactDistance(direct, seller).Cmp(limit) <= 0 {
			return true
		}
	}
	return isConverted && areWithinOnePercent(direct, seller)
}

func exactDistance(a, b *pricedOffer) *big.Rat {
	distance := new(big.Rat).Sub(a.exactTotal(), b.exactTotal())
	return distance.Abs(distance)
}

func areWithinOnePercent(direct, other *pricedOffer) bool {
	limit := new(big.Rat).Mul(direct.exactTotal(), money.Point.Fraction())
	return exactDistance(direct, other).Cmp(limit) <= 0
}

// areLevelBeforeTax reports that both offers state a price before tax, and that those are level.
func (r *Rules) areLevelBeforeTax(b basis, direct, seller *pricedOffer) bool {
	if direct.PreTaxPrice == 0 || seller.PreTaxPrice == 0 {
		return false
	}

	beforeTax := func(offer *pricedOffer) *pricedOffer {
		net := &pricedOffer{Quote: Quote{Source: offer.Source}}
		net.Price, net.Currency = offer.PreTaxPrice, offer.Currency
		r.setTotal(b, net, nil) // it cannot fail where the higher price did not
		return net
	}
	return r.areLevel(b, beforeTax(direct), beforeTax(seller))
}

// cheapestOffers prices the cheapest offer of each of two snapshots. It reports false if either has none,
// or cannot be priced.
func (r *Rules) cheapestOffers(stay Stay, direct, other *Snapshot) (b basis, ours, theirs *pricedOffer, ok bool) {
	if direct.SoldOut() || other.SoldOut() {
		return basis{}, nil, nil, false
	}

	b = r.basisOf(stay, direct, other)
	directOffers := r.priceDirect(b, direct).offers
	otherOffers, _ := r.price(b, other)
	if len(directOffers) == 0 || len(otherOffers) == 0 {
		return basis{}, nil, nil, false
	}
	return b, &directOffers[0], &otherOffers[0], true
}
