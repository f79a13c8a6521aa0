package parity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

// stands is the stay's result, then the seller that it is lost to or why it was not compared.
func stands(want string) step {
	return func(h *hotel) {
		s := NewRules(h.settings).Standing(h.reload())
		expect(h.t, "standing", strings.TrimSpace(fmt.Sprintf("%s %s%s", s.Result, s.LostTo, s.Why)), want)
	}
}

func TestAStayStandsAsItsLowestSellerDoes(t *testing.T) {
	crowns := rate("CZK", 0, "25")

	scenarios{
		"dearer sellers make a win": {
			at(0, engine(20000), page(20001), page(21000, by("agoda"))),
			stands("win"),
		},
		"one level seller makes a meet": {
			at(0, engine(20000), page(20000), page(21000, by("agoda"))),
			stands("meet"),
		},
		"a cent under makes a loss": {
			at(0, engine(20000), page(19999)),
			stands("loss booking"),
		},
		"it is lost to the widest gap": {
			at(0, engine(20000), page(19000), page(18000, by("trip")), page(21000, by("agoda"))),
			stands("loss trip"),
		},
		"one room of two makes a loss": {
			at(0, engine(20000), engine(30000, suite), page(21000), page(29000, suite)),
			stands("loss booking"),
		},
		"Google rounding down is a meet": {
			at(0, hotelOnGoogle(20000), google(19900)),
			stands("meet"),
		},
		"Google rounding up is a meet": {
			at(0, hotelOnGoogle(20000), google(20100)),
			stands("meet"),
		},
		"more than Google's rounding is a win": {
			at(0, hotelOnGoogle(20000), google(20101)),
			stands("win"),
		},
		"a converted price just under is a meet": {
			crowns,
			at(0, engine(20000), page(495000, in("CZK"))),
			stands("meet"),
		},
		"a converted price just over is a meet": {
			crowns,
			at(0, engine(20000), page(505000, in("CZK"))),
			stands("meet"),
		},
		"a converted price well over is a win": {
			crowns,
			at(0, engine(20000), page(505100, in("CZK"))),
			stands("win"),
		},
		"a dismissed undercut is still a loss": {
			onPage,
			dismiss,
			stands("loss booking"),
		},
		"one dismissed on Google is still a loss": {
			at(0, engine(20000), page(20000)),
			at(120, hotelOnGoogle(20000), google(18000)),
			dismiss,
			stands("loss booking"),
		},
		"a disproved undercut is no loss": {
			onGoogle,
			stands("loss booking"),
			at(5, engine(20000), page(20000)),
			stands("meet"),
		},
		"it stays so when Google lists it again": {
			onGoogle,
			at(5, engine(20000), page(20000)),
			at(600, hotelOnGoogle(20000), google(18000)),
			stands("meet"),
		},
		"it is a loss when Google lists far less": {
			onGoogle,
			at(5, engine(20000), page(20000)),
			at(600, hotelOnGoogle(20000), google(15000)),
			stands("loss booking"),
		},
		"the hotel alone is not compared": {
			at(0, engine(20000), page(15000, member)),
			stands("not_compared no_seller_price"),
		},
		"a seller alone is not compared": {
			at(0, page(20000)),
			stands("not_compared no_direct_price"),
		},
		"sold-out sellers are not compared": {
			at(0, engine(20000), page(soldOut)),
			stands("not_compared sellers_sold_out"),
		},
		"a sold-out hotel is not compared": {
			at(0, engine(soldOut), page(20000)),
			stands("not_compared hotel_sold_out"),
		},
		"other terms are not compared": {
			at(0, engine(20000, breakfast), page(18000, roomOnly)),
			stands("not_compared no_like_offer"),
		},
		"a tax rule lets it be compared": {
			at(0, engine(20000), page(19000, net)),
			stands("not_compared no_tax_rule"),
			taxes(TaxRule{Percent: 10 * money.Point}),
			stands("win"),
		},
	}.run(t)
}
