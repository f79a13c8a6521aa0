package cause

import (
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/offer"
	"github.com/stayparity/stayparity/internal/parity/seller"
)

// evidence is one seller's findings. Each theory is a method, which gives the facts for it or none.
type evidence struct {
	findings []*parity.Finding
	seller   string
}

// support is the findings that pass a test.
type support struct {
	count, of int
	first     *parity.Finding
}

func (e evidence) where(test func(*parity.Undercut) bool) support {
	s := support{of: len(e.findings)}
	for _, f := range e.findings {
		if test(&f.Latest) {
			if s.count++; s.first == nil {
				s.first = f
			}
		}
	}
	return s
}

func (s support) most() bool { return 2*s.count > s.of }

func (s support) String() string {
	switch {
	case s.of == 1:
		return "this stay"
	case s.count == s.of:
		return fmt.Sprintf("all %d stays", s.of)
	}
	return fmt.Sprintf("%d of %d stays", s.count, s.of)
}

func (e evidence) partnerOffer() []string {
	return e.marked(parity.PartnerOffer, "a third party's offer")
}

func (e evidence) sellerFunded() []string {
	return e.marked(parity.SellerFunded, "a discount that it pays for itself")
}

func (e evidence) marked(deal parity.Deal, as string) []string {
	s := e.where(func(u *parity.Undercut) bool { return u.Seller.Deal == deal })
	if !s.most() {
		return nil
	}
	return []string{fmt.Sprintf("On %s, %s marks the price as %s.", s, e.seller, as), e.gaps()}
}

func (e evidence) taxOnly() []string {
	s := e.where(func(u *parity.Undercut) bool {
		ours, theirs := beforeTax(&u.Direct), beforeTax(&u.Seller)
		if theirs == 0 && u.Seller.Taxes == parity.TaxesUnstated {
			theirs = u.Seller.Price
		}
		return ours != 0 && theirs != 0 && u.Direct.Currency == u.Seller.Currency && max(ours-theirs, theirs-ours) <= rounding(u)
	})
	if !s.most() {
		return nil
	}
	direct := &s.first.Latest.Direct
	return []string{
		fmt.Sprintf("On %s, %s asks what you do before tax.", s, e.seller),
		fmt.Sprintf("For %s, that is %s.", offer.Day(s.first.Stay.Date), direct.Currency.Format(beforeTax(direct))),
	}
}

// beforeTax is zero if the source does not say.
func beforeTax(q *parity.Quote) money.Minor {
	if q.PreTaxPrice == 0 && (q.Taxes == parity.TaxesExcluded || q.Sum != nil && q.Taxes != parity.TaxesIncluded) {
		return q.Price
	}
	return q.PreTaxPrice
}

// rounding is how far the seller's stated price may be from its true one.
func rounding(u *parity.Undercut) money.Minor {
	if u.Seller.Source == parity.Google {
		return u.Seller.Currency.Unit()
	}
	return 1
}

func (e evidence) hotelGooglePrice() []string {
	s := e.where(func(u *parity.Undercut) bool { return u.Clues.EngineTotal != 0 })
	if !s.most() {
		return nil
	}
	u := &s.first.Latest
	return []string{
		fmt.Sprintf("On %s, %s is under your price on Google but not under your booking engine's.", s, e.seller),
		fmt.Sprintf("For %s, Google shows %s for you and your booking engine %s.", offer.Day(s.first.Stay.Date), u.Direct.Total, u.Direct.Total.Currency.Amount(u.Clues.EngineTotal)),
	}
}

func (e evidence) stalePrice() []string {
	s := e.where(func(u *parity.Undercut) bool { return u.Clues.Stale.To != 0 })
	if !s.most() {
		return nil
	}
	rise, currency := s.first.Latest.Clues.Stale, s.first.Latest.Direct.Currency
	return []string{
		fmt.Sprintf("On %s, %s still shows the price that you had before you raised it.", s, e.seller),
		fmt.Sprintf("For %s, you went from %s to %s.", offer.Day(s.first.Stay.Date), currency.Format(rise.From), currency.Format(rise.To)),
	}
}

func (e evidence) wholesale() []string {
	// Net rates mostly lie 22 to 28% under the public price, and a reseller keeps some of that.
	slug := e.findings[0].Seller
	least, most := 15*money.Point, 35*money.Point
	who := "Hotels seldom deal with " + e.seller + " themselves."
	if slices.Contains([]parity.Channel{"agoda", "priceline", "trip"}, slug) {
		least, most, who = 22*money.Point, 28*money.Point, e.seller+" also sells rooms that it gets from wholesalers."
	} else if !seller.IsReseller(slug) {
		return nil
	}
	s := e.where(func(u *parity.Undercut) bool { return least <= u.DeltaPct() && u.DeltaPct() <= most })
	if !s.most() {
		return nil
	}
	return []string{e.gaps(), "Wholesalers commonly buy at 22 to 28% under the public price.", who}
}

// steadyFrom is the fewest stays on which one percentage is more than chance.
const steadyFrom = 3

func (e evidence) promotion() []string {
	gaps := e.sortedGaps()
	usual := gaps[len(gaps)/2]
	s := e.where(func(u *parity.Undercut) bool {
		leeway := max(money.Point/2, money.Share(min(rounding(u), u.Seller.Price), u.Seller.Price))
		return max(u.DeltaPct()-usual, usual-u.DeltaPct()) <= leeway
	})
	if s.count < steadyFrom || 3*s.count < 2*s.of {
		return nil
	}
	return []string{fmt.Sprintf("On %s, %s is a steady %s cheaper.", s, e.seller, prose.Span(usual, usual))}
}

func (e evidence) sortedGaps() []money.Percent {
	gaps := make([]money.Percent, len(e.findings))
	for i, f := range e.findings {
		gaps[i] = f.Latest.DeltaPct()
	}
	slices.Sort(gaps)
	return gaps
}

func (e evidence) gaps() string {
	gaps := e.sortedGaps()
	return fmt.Sprintf("%s is %s cheaper.", e.seller, prose.Span(gaps[0], gaps[len(gaps)-1]))
}
