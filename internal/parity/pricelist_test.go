package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

const minutesInDay = 24 * 60

func TestAPriceListStandsInForTheBookingEngine(t *testing.T) {
	yesterdaysList := at(-1500, priceList(20000))
	witnessed := func(minutes int, hotelPrice, sellerPrice money.Minor) step {
		return at(minutes, hotelOnGoogle(hotelPrice), page(sellerPrice))
	}
	needsNewList := func(want bool) step {
		return func(h *hotel) { expect(h.t, "outdated", NewRules(h.settings).Standing(h.state).ListOutdated, want) }
	}

	scenarios{
		"without a witness an undercut is seen once": {
			yesterdaysList, at(0, page(18000)), shows(openOnce),
		},
		"a witness that agrees confirms it": {
			yesterdaysList, witnessed(0, 20200, 18000), shows(openConfirmed), sent(1), needsNewList(false),
		},
		"the witness may come last": {
			yesterdaysList, at(0, page(18000)), at(30, hotelOnGoogle(20000)), shows(openConfirmed),
		},
		"the list may come last": {
			witnessed(0, 20000, 18000), at(120, hotelOnGoogle(25000)), at(600, priceList(20000)), shows(openConfirmed),
		},
		"a list of the same time needs no witness": {
			at(0, priceList(20000)), at(30, page(18000)), shows(openConfirmed),
		},
		"the hotel's ad is no witness": {
			yesterdaysList, at(0, hotelOnGoogle(20000, ad), page(18000)), shows(openOnce),
		},
		"a witness that differs stops the comparison": {
			yesterdaysList,
			witnessed(0, 18000, 18000),
			shows(),
			stands("not_compared price_list_outdated"),
			needsNewList(true),
			at(120, priceList(18000)),
			needsNewList(false),
			stands("meet"),
		},
		"it withdraws an unconfirmed finding": {
			yesterdaysList, at(0, page(18000)), at(20, hotelOnGoogle(18000)), shows("withdrawn seen_once 20000 18000"),
		},
		"it withdraws another seller's too": {
			yesterdaysList,
			at(0, page(18000)),
			at(120, hotelOnGoogle(18000), page(18000, by("agoda"))),
			recompare,
			shows("withdrawn seen_once 20000 18000"),
		},
		"the list stays out of date for a price with no witness": {
			yesterdaysList, witnessed(0, 18000, 18000), at(120, page(18000)), shows(),
		},
		"it leaves a confirmed finding open": {
			yesterdaysList, witnessed(0, 20000, 18000), witnessed(60, 18000, 18000), recompare, shows(openConfirmed),
		},
		"a witness later in the same check is waited for": {
			at(0, priceList(20000), page(18000), hotelOnGoogle(18000, later(20))), shows(), sent(0),
		},
		"it confirms when it comes": {
			yesterdaysList, at(0, page(18000), hotelOnGoogle(20000, later(30))), shows(openConfirmed),
		},
		"a Google price that is too late to be a witness is not waited for": {
			yesterdaysList, at(0, page(18000), hotelOnGoogle(20000, later(31))), shows(openOnce),
		},
		"a witness that agreed only by a tax rule goes with the rule": {
			taxes(TaxRule{WhenUnstated: true, Percent: 10 * money.Point}),
			yesterdaysList,
			at(0, hotelOnGoogle(22000, gross), page(18000, gross)),
			taxes(),
			shows("withdrawn confirmed 22000 18000"),
		},
		"a witness that comes after the confirmation leaves it": {
			at(0, priceList(20000), page(18000)), at(20, hotelOnGoogle(18000)), recompare, shows(openConfirmed),
		},
		"a mapping confirms nothing against a list that has since proved out of date": {
			at(0, priceList(20000), page(18000, label("Standard"))),
			at(120, hotelOnGoogle(18000), page(18000, by("agoda"))),
			rooms(RoomMapping{Channel: "booking", RoomLabel: "Standard", RoomType: "Double"}),
			shows(openOnce),
			sent(0),
		},
		"an unwitnessed list closes no confirmed finding": {
			yesterdaysList,
			witnessed(0, 20000, 18000),
			at(60, page(20000)),
			shows(openConfirmed),
			witnessed(120, 20000, 20000),
			shows("fixed confirmed 20000 18000"),
		},
		"a linked engine ends the need for a new list": {
			yesterdaysList,
			witnessed(0, 18000, 18000),
			at(60, engine(18000, func(r *Reading) { r.Origin = &Origin{Kind: FromLink, ID: 1} })),
			needsNewList(false),
		},
		"the engine comes first": {
			at(0, priceList(25000), engine(20000), page(18000)), shows(openConfirmed),
		},
		"a list stands for seven days": {
			at(0, priceList(20000)),
			at(7*minutesInDay, page(20000)),
			stands("meet"),
			at(7*minutesInDay+1, page(18000)),
			stands("not_compared price_list_expired"),
		},
		"a seller's price from over a day before the list is not compared": {
			at(0, page(18000)), at(minutesInDay+1, priceList(20000)), shows(),
		},
		"the evidence is as old as the seller's price": {
			witnessed(-minutesInDay, 20000, 18000), at(0, priceList(20000)), shows(openConfirmed), sent(0),
		},
		"a night with a minimum stay is not sold alone": {
			at(0, priceList(20000, minNights(2)), page(18000)), shows(), leaking("min_stay_ignored 0"),
		},
	}.run(t)
}

// listedNights gives each night of a longer stay its own price list.
func listedNights(minutes int, lists ...[]Reading) step {
	return func(h *hotel) {
		h.nights = nil
		for i, stay := range h.state.Stay.SingleNights()[:len(lists)] {
			night := newHotel(h.t)
			night.state.Stay = stay
			h.nights = append(h.nights, night.run(at(minutes, lists[i]...)).state)
		}
		h.check()
	}
}

func TestALongerStayIsTheSumOfItsListedNights(t *testing.T) {
	friday := []Reading{priceList(19000, minNights(2)), priceList(30000, suite)}
	saturday := []Reading{priceList(21000), priceList(25000, breakfast)}
	twoNights := at(0, page(36000))

	scenarios{
		"one room on one set of terms is added up": {
			staying(2), listedNights(0, friday, saturday), twoNights, shows(openConfirmed),
		},
		"a room may be spelt another way each night": {
			staying(2),
			listedNights(0, friday, []Reading{priceList(21000, label("DOUBLE ROOM"))}),
			twoNights,
			shows(openConfirmed),
		},
		"new nightly prices are compared at once": {
			staying(2), twoNights, listedNights(5, friday, saturday), shows(openConfirmed),
		},
		"the stay's own price comes first": {
			staying(2), listedNights(0, friday, saturday), at(0, priceList(36000), page(36000)), stands("meet"),
		},
		"a night with no list leaves the stay unpriced": {
			staying(2), listedNights(0, friday, nil), twoNights, stands("not_compared no_direct_price"),
		},
		"a sold-out night sells the stay out": {
			staying(2), listedNights(0, friday, []Reading{priceList(soldOut)}), twoNights, leaking("hotel_sold_out 0"),
		},
		"the arrival's minimum stay counts": {
			staying(2),
			listedNights(0, []Reading{priceList(19000, minNights(3))}, saturday),
			twoNights,
			leaking("min_stay_ignored 0"),
		},
	}.run(t)
}
