package parity

import (
	"fmt"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

// leaking lists the stay's leaks as "kind gap".
func leaking(want ...string) step {
	return func(h *hotel) {
		rules, state := NewRules(h.settings), h.reload()
		var got []string
		var kinds LeakSet
		for _, leak := range rules.Leaks(state) {
			got, kinds = append(got, fmt.Sprint(leak.Kind, " ", leak.EuroGap())), kinds|leak.Kind.Set()
		}
		expect(h.t, "leaks", got, want)
		expect(h.t, "kinds in the standing", rules.Standing(state).Leaks, kinds)
	}
}

func TestACheaperOfferThatIsNoUndercutCanBeALeak(t *testing.T) {
	scenarios{
		"a better room for less is one": {
			rooms(),
			at(0, engine(20000), page(19000, suite)),
			leaking("better_room 1000"),
			shows(),
			sent(0),
		},
		"a lesser room is none": {
			rooms(),
			at(0, engine(20000, suite), page(19000)),
			leaking(),
		},
		"a better room for no less is none": {
			rooms(),
			at(0, engine(20000), page(20000, suite)),
			leaking(),
		},
		"a better room on worse terms is none": {
			rooms(),
			at(0, engine(20000, free), page(19000, suite, firm)),
			leaking(),
		},
		"a better room on unstated terms is none": {
			rooms(),
			at(0, engine(20000, breakfast), page(19000, suite)),
			leaking(),
		},
		"a finding is none": {
			rooms(),
			at(0, engine(20000), engine(30000, suite), page(19000, suite)),
			leaking(),
		},
		"a price that is less only before tax is none": {
			rooms(),
			taxes(TaxRule{Percent: 10 * money.Point}),
			at(0, engine(20000), page(19000, suite, net)),
			leaking(),
		},
		"a price that is less only by conversion is none": {
			rooms(),
			rate("CZK", 0, "25"),
			at(0, engine(20000), page(498000, suite, in("CZK"))),
			leaking(),
		},
		"added breakfast is one": {
			at(0, engine(20000, roomOnly), page(19000, breakfast), page(18000, breakfast, plan("b"))),
			leaking("better_terms 2000"),
			shows(),
		},
		"added free cancellation is one": {
			at(0, engine(20000, firm), page(19000, free)),
			leaking("better_terms 1000"),
		},
		"an earlier deadline is none": {
			at(0, engine(20000, freeUntil(1)), page(19000, freeUntil(9))),
			leaking(),
		},
		"terms that are better and worse are none": {
			at(0, engine(20000, roomOnly, free), page(19000, breakfast, firm)),
			leaking(),
		},
		"selling while the hotel is sold out is one": {
			at(0, engine(soldOut), page(19000)),
			leaking("hotel_sold_out 0"),
			at(90, engine(20000)),
			leaking(),
		},
		"it is none if the seller's page is sold out too": {
			at(0, engine(soldOut), page(soldOut), google(19000)),
			leaking(),
		},
		"it is none if only Google shows the hotel sold out": {
			at(0, hotelOnGoogle(soldOut), engine(20000), google(21000)),
			leaking(),
		},
		"member and mobile prices are one each": {
			at(0, engine(20000), page(20000), page(18000, member), page(17000, mobile)),
			leaking("member_price 2000", "mobile_price 3000"),
			shows(),
		},
		"a member price that the hotel matches is none": {
			at(0, engine(20000), engine(18000, member), page(18000, member)),
			leaking(),
		},
		"a member price for fewer guests is none": {
			at(0, engine(20000), page(18000, member, guests(1))),
			leaking(),
		},
		"a member price that has left the page is none": {
			at(0, engine(20000), page(18000, member)),
			at(20, page(20000)),
			leaking(),
		},
	}.run(t)
}

func TestAGapInHowTaxIsDisplayedIsALeakAndNoFinding(t *testing.T) {
	scenarios{
		"the same price before tax is a leak": {
			at(0, hotelOnGoogle(24200, beforeTax(20000)), google(20100, beforeTax(20100))),
			shows(),
			leaking("tax_display 4100"),
			stands("meet"),
		},
		"a lower price before tax is a finding": {
			at(0, hotelOnGoogle(24200, beforeTax(20000)), google(21800, beforeTax(18000))),
			shows("open seen_once 24200 21800"),
			leaking(),
		},
		"one price before tax explains nothing": {
			at(0, hotelOnGoogle(24200, beforeTax(20000)), google(20000)),
			shows("open seen_once 24200 20000"),
		},
	}.run(t)
}

func TestASellerThatSellsLessThanTheMinimumStayIsALeak(t *testing.T) {
	scenarios{
		"the stay is too short": {
			at(0, engine(soldOut, minNights(2)), page(18000)),
			shows(),
			leaking("min_stay_ignored 0"),
			notCompared("the hotel sells this arrival only for 2 nights or more"),
		},
		"a stay that is long enough is just sold out": {
			staying(2), at(0, engine(soldOut, minNights(2)), page(36000)), leaking("hotel_sold_out 0"),
		},
		"one room's minimum does not close the others": {
			at(0, engine(soldOut, minNights(2)), engine(20000), page(18000)), shows(openConfirmed), leaking(),
		},
	}.run(t)
}
