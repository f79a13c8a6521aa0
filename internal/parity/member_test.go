package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestTheHotelsMemberPriceStandsBesideAFinding(t *testing.T) {
	membersPay := func(want MemberOffer) step {
		return func(h *hotel) {
			got, _ := h.latest().MemberPrice()
			expect(h.t, "member price", got, want)
		}
	}
	discount := setting(func(s *Settings) { s.RatePlans.MemberDiscount = 5 * money.Point })

	scenarios{
		"one that was read comes first": {
			discount,
			at(0, engine(20000), engine(17000, member), page(18000)),
			membersPay(MemberOffer{Nightly: money.EUR.Amount(17000), BeatsSeller: true}),
		},
		"otherwise the stated discount gives it": {
			onPage,
			discount,
			membersPay(MemberOffer{Nightly: money.EUR.Amount(19000), Discount: 5 * money.Point}),
		},
		"another room's does not count": {
			at(0, engine(20000), engine(9000, member, label("Single")), page(18000)),
			membersPay(MemberOffer{}),
		},
	}.run(t)
}
