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

func TestStanding(t *testing.T) {
	crowns := rate("CZK", 0, "25")
	scenarios{
		"dearer sellers":           {at(0, engine(20000), page(20001), page(21000, by("agoda"))), stands("win")},
		"one seller level":         {at(0, engine(20000), page(20000), page(21000, by("agoda"))), stands("meet")},
		"a cent under":             {at(0, engine(20000), page(19999)), stands("loss booking")},
		"the widest gap":           {at(0, engine(20000), page(19000), page(18000, by("trip")), page(21000, by("agoda"))), stands("loss trip")},
		"one room of two":          {at(0, engine(20000), engine(30000, suite), page(21000), page(29000, suite)), stands("loss booking")},
		"Google rounds down":       {at(0, hotelOnGoogle(20000), google(19900)), stands("meet")},
		"Google rounds up":         {at(0, hotelOnGoogle(20000), google(20100)), stands("meet")},
		"past Google's rounding":   {at(0, hotelOnGoogle(20000), google(20101)), stands("win")},
		"converted, just under":    {crowns, at(0, engine(20000), page(495000, in("CZK"))), stands("meet")},
		"converted, just over":     {crowns, at(0, engine(20000), page(505000, in("CZK"))), stands("meet")},
		"converted, well over":     {crowns, at(0, engine(20000), page(505100, in("CZK"))), stands("win")},
		"dismissed":                {onPage, dismiss, stands("loss booking")},
		"dismissed on Google":      {at(0, engine(20000), page(20000)), at(120, hotelOnGoogle(20000), google(18000)), dismiss, stands("loss booking")},
		"disproved":                {onGoogle, stands("loss booking"), at(5, engine(20000), page(20000)), stands("meet")},
		"disproved, listed again":  {onGoogle, at(5, engine(20000), page(20000)), at(600, hotelOnGoogle(20000), google(18000)), stands("meet")},
		"disproved, then far less": {onGoogle, at(5, engine(20000), page(20000)), at(600, hotelOnGoogle(20000), google(15000)), stands("loss booking")},
		"only the hotel":           {at(0, engine(20000), page(15000, member)), stands("not_compared no_seller_price")},
		"only a seller":            {at(0, page(20000)), stands("not_compared no_direct_price")},
		"sellers sold out":         {at(0, engine(20000), page(soldOut)), stands("not_compared sellers_sold_out")},
		"hotel sold out":           {at(0, engine(soldOut), page(20000)), stands("not_compared hotel_sold_out")},
		"other terms":              {at(0, engine(20000, breakfast), page(18000, roomOnly)), stands("not_compared no_like_offer")},
		"a tax rule arrives": {at(0, engine(20000), page(19000, net)), stands("not_compared no_tax_rule"),
			taxes(TaxRule{Percent: 10 * money.Point}), stands("win")},
	}.run(t)
}

// leaking lists the stay's leaks as "kind gap".
func leaking(want ...string) step {
	return func(h *hotel) {
		rules, state := NewRules(h.settings), h.reload()
		var got []string
		var kinds LeakSet
		for _, leak := range rules.Leaks(state) {
			got, kinds = append(got, fmt.Sprint(leak.Kind, " ", leak.Delta())), kinds|leak.Kind.Set()
		}
		expect(h.t, "leaks", got, want)
		expect(h.t, "kinds in the standing", rules.Standing(state).Leaks, kinds)
	}
}

func TestLeaks(t *testing.T) {
	scenarios{
		"a better room":           {rooms(), at(0, engine(20000), page(19000, suite)), leaking("better_room 1000"), shows(), sent(0)},
		"a lesser room":           {rooms(), at(0, engine(20000, suite), page(19000)), leaking()},
		"a better room for more":  {rooms(), at(0, engine(20000), page(20000, suite)), leaking()},
		"on worse terms":          {rooms(), at(0, engine(20000, free), page(19000, suite, firm)), leaking()},
		"on unstated terms":       {rooms(), at(0, engine(20000, breakfast), page(19000, suite)), leaking()},
		"already a finding":       {rooms(), at(0, engine(20000), engine(30000, suite), page(19000, suite)), leaking()},
		"less only before tax":    {rooms(), taxes(TaxRule{Percent: 10 * money.Point}), at(0, engine(20000), page(19000, suite, net)), leaking()},
		"less only by conversion": {rooms(), rate("CZK", 0, "25"), at(0, engine(20000), page(498000, suite, in("CZK"))), leaking()},
		"with breakfast":          {at(0, engine(20000, roomOnly), page(19000, breakfast), page(18000, breakfast, plan("b"))), leaking("better_terms 2000"), shows()},
		"free to cancel":          {at(0, engine(20000, firm), page(19000, free)), leaking("better_terms 1000")},
		"an earlier deadline":     {at(0, engine(20000, freeUntil(1)), page(19000, freeUntil(9))), leaking()},
		"better and worse":        {at(0, engine(20000, roomOnly, free), page(19000, breakfast, firm)), leaking()},
		"sold out":                {at(0, engine(soldOut), page(19000)), leaking("hotel_sold_out 0"), at(90, engine(20000)), leaking()},
		"both sold out":           {at(0, engine(soldOut), page(soldOut), google(19000)), leaking()},
		"sold out only on Google": {at(0, hotelOnGoogle(soldOut), engine(20000), google(21000)), leaking()},
		"member and mobile":       {at(0, engine(20000), page(20000), page(18000, member), page(17000, mobile)), leaking("member_price 2000", "mobile_price 3000"), shows()},
		"the hotel's own members": {at(0, engine(20000), engine(18000, member), page(18000, member)), leaking()},
		"for fewer guests":        {at(0, engine(20000), page(18000, member, guests(1))), leaking()},
		"gone from the page":      {at(0, engine(20000), page(18000, member)), at(20, page(20000)), leaking()},
	}.run(t)
}

func TestAStalePriceIsRememberedUntilTheHotelMovesAgain(t *testing.T) {
	stale := func(from money.Minor) step {
		return func(h *hotel) { expect(h.t, "former price", h.state.Open["booking"].Latest.Clues.Stale.From, from) }
	}
	newHotel(t).run(at(0, engine(18000), engine(30000, suite)), at(60, engine(20000), engine(30000, suite), page(18000)), stale(18000),
		at(120, engine(20000), engine(31000, suite), page(18000)), stale(18000), at(180, engine(20000), page(17000)), stale(0),
		at(240, engine(19000), page(18000)), stale(0))
}

func TestTheEngineExplainsAGapOnGoogleUnlessTheHotelHasSinceRaisedItsPrice(t *testing.T) {
	engineAsks := func(cents money.Minor) step {
		return func(h *hotel) { expect(h.t, "engine's price", h.state.Open["booking"].Latest.Clues.EngineTotal, cents) }
	}
	const day = 24 * 60
	scenarios{
		"read just after Google": {onGoogle, at(1, engine(18000)), at(day, hotelOnGoogle(20000), google(18000)), engineAsks(18000)},
		"undercut too":           {at(0, engine(19000), hotelOnGoogle(20000), google(18000)), engineAsks(0)},
		"raised since":           {at(0, engine(18000), hotelOnGoogle(18000)), at(day, hotelOnGoogle(20000), google(18000)), engineAsks(0)},
		"read long ago":          {at(0, engine(18000)), at(3*day, hotelOnGoogle(20000), google(18000)), engineAsks(0)},
	}.run(t)
}
