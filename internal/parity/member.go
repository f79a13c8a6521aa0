package parity

import "github.com/stayparity/stayparity/internal/base/money"

// MemberOffer is what the hotel's own members pay for the offer that a seller undercuts.
type MemberOffer struct {
	Nightly     money.Amount
	Discount    money.Percent // set if the price was not read, but worked out from the hotel's stated discount
	BeatsSeller bool
}

// MemberPrice reports false if the hotel is not known to have a lower price for members.
func (u *Undercut) MemberPrice() (MemberOffer, bool) {
	total := u.Direct.Total.Currency.Amount(u.Clues.MemberTotal)
	if total.Minor == 0 {
		return MemberOffer{}, false
	}

	return MemberOffer{
		Nightly:     total.DividedBy(max(u.Direct.Nights, 1)),
		Discount:    u.Clues.MemberDiscount,
		BeatsSeller: total.Minor < u.Seller.Total.Minor,
	}, true
}

// memberTotal prefers a member price that was read to one worked out from the stated discount.
func (s *stayUpdate) memberTotal(c *Comparison, undercut *Undercut) (total money.Minor, discount money.Percent) {
	if total := s.readMemberTotal(c, &undercut.Direct); total != 0 {
		return total, 0
	}

	discount = s.settings.RatePlans.MemberDiscount
	if discount == 0 {
		return 0, 0
	}

	discounted := undercut.Direct.Offer
	discounted.Price -= discount.Of(discounted.Price)
	priced, _ := s.price(c.basis, c.direct.withOffers(discounted))
	if len(priced) == 0 {
		return 0, 0
	}
	return priced[0].Total.Minor, discount
}

// readMemberTotal is the hotel's cheapest member price for the same room on no different term, if that is lower.
func (s *stayUpdate) readMemberTotal(c *Comparison, public *Quote) money.Minor {
	excluded := s.Excluded.Of(Direct, c.direct.Source)
	if !c.direct.isCloseTo(excluded) {
		return 0
	}

	offers, _ := s.price(c.basis, excluded.withOffers(excluded.offersTo(Member, s.Stay)...))
	for i := range offers {
		offer := &offers[i]
		if offer.Total.Minor >= public.Total.Minor {
			break
		}

		terms := s.TermsOf(public, &offer.Quote)
		neitherNamesARoom := offer.room == roomKey{} && s.roomOf(public) == roomKey{}
		if !terms.Differ() && (terms.Room == Same || neitherNamesARoom) {
			return offer.Total.Minor
		}
	}
	return 0
}
