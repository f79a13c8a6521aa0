package parity

import (
	"fmt"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestLeftOut(t *testing.T) {
	setAside := func(h *hotel) { expect(h.t, "reads set aside", len(h.state.Excluded), 1) }
	scenarios{
		"a seller's ad":             {at(0, hotelOnGoogle(20000), google(18000, ad)), shows(), setAside},
		"a member price":            {at(0, engine(20000), page(18000, member)), shows(), setAside},
		"a mobile price":            {at(0, engine(20000), page(18000, mobile)), shows(), setAside},
		"the hotel's member price":  {at(0, engine(20000), engine(17000, member), page(18000)), shows(openConfirmed)},
		"a seller for fewer guests": {at(0, engine(20000), page(18000, guests(1))), shows(), setAside},
		"not a seller for more":     {at(0, engine(20000, guests(2)), page(18000, guests(3))), shows(openConfirmed)},
		"the hotel for fewer":       {at(0, engine(20000, guests(1)), page(18000)), shows(), notCompared("the hotel's price is for one guest")},
		"the hotel for more":        {at(0, hotelOnGoogle(20000, guests(3)), google(18000)), shows(), notCompared("the hotel's price is for three guests")},
		"they close nothing":        {onPage, at(60, engine(20000), page(20000, member)), shows(openConfirmed)},
		"they start no round":       {at(0, page(1, member), hotelOnGoogle(20000, later(8)), google(18000, later(12))), shows(openOnce)},
	}.run(t)
}

func TestRoundsAndReads(t *testing.T) {
	scenarios{
		"ten minutes are one round":   {at(0, hotelOnGoogle(20000), google(18000, later(10))), shows(openOnce)},
		"any more are two":            {at(0, hotelOnGoogle(20000), google(18000, later(10), tick)), shows()},
		"rounds do not slide":         {at(0, page(1), hotelOnGoogle(20000, later(8)), google(18000, later(12))), shows()},
		"a read is all its readings":  {at(0, engine(20000), page(18000), page(21000, later(9))), shows(openConfirmed)},
		"timed by the latest":         {at(0, page(18000), page(21000, later(9)), engine(20000, later(39))), shows(openConfirmed)},
		"rounds go in time order":     {at(0, engine(20000, later(60)), page(20000, later(60)), engine(20000), page(18000)), shows("fixed confirmed 20000 18000")},
		"a read replaces the last":    {onPage, at(1, page(30000, suite)), shows("fixed confirmed 20000 18000")},
		"one as old changes nothing":  {onPage, at(0, engine(20000), page(20000)), shows(openConfirmed)},
		"an older one neither":        {onPage, at(-5, engine(20000), page(15000)), shows(openConfirmed)},
		"an offer outweighs sold out": {at(0, engine(20000), page(soldOut), page(18000)), shows(openConfirmed)},
	}.run(t)
}

func TestWhichReadsAreCompared(t *testing.T) {
	const alone = "the hotel's own price was not read at the same time"
	scenarios{
		"a page 30 minutes after":         {at(0, engine(20000)), at(30, page(18000)), shows(openConfirmed)},
		"a page 30 minutes before":        {at(0, page(18000)), at(30, engine(20000)), shows(openConfirmed)},
		"a page any later":                {at(0, engine(20000)), at(30, page(18000, tick)), shows(), notCompared(alone)},
		"a page any earlier":              {at(0, page(18000)), at(30, engine(20000, tick)), shows()},
		"a page with each fresh engine":   {onPage, at(15, engine(21000)), at(30, engine(22000)), at(45, engine(23000)), shows("open confirmed 22000 18000")},
		"never a page with Google":        {at(0, hotelOnGoogle(20000), page(18000)), shows()},
		"Google with Google first":        {at(0, engine(25000), hotelOnGoogle(20000), google(18000)), shows(openOnce)},
		"organic offers before ads":       {at(0, hotelOnGoogle(17000, ad), hotelOnGoogle(20000), google(18000)), shows(openOnce)},
		"ads before the engine":           {at(0, engine(25000), hotelOnGoogle(20000, ad), google(18000)), shows(openOnce)},
		"else the engine":                 {at(0, engine(20000), hotelOnGoogle(25000)), at(30, google(18000)), shows(openOnce)},
		"but no older engine":             {at(0, engine(20000)), at(30, google(18000, tick)), shows()},
		"not another round's Google":      {at(0, hotelOnGoogle(20000)), at(1, google(18000)), shows()},
		"Google only when it is brought":  {at(0, google(18000)), at(1, engine(20000), hotelOnGoogle(20000)), shows(), recompare, shows()},
		"the page comes before Google":    {at(0, engine(20000), page(18000), hotelOnGoogle(20000), google(15000)), shows(openConfirmed), opening(18000)},
		"not while the hotel is sold out": {onPage, at(60, engine(soldOut), page(25000)), shows(openConfirmed), notCompared("the hotel is sold out")},
		"nor sold out on Google":          {at(0, engine(20000), hotelOnGoogle(soldOut), google(18000)), shows()},
		"unless the seller is too":        {onPage, at(60, engine(soldOut), page(soldOut)), shows("fixed confirmed 20000 18000")},
	}.run(t)
}

func TestTaxes(t *testing.T) {
	flat, taxed := func(rule TaxRule) TaxRule { rule.PerRoom = 1000; return rule }, "open confirmed 20000 19000"
	netPage := at(0, engine(20000), page(18000, net))
	scenarios{
		"unstated means included":    {taxes(flat(TaxRule{})), onPage, shows(openConfirmed)},
		"unless the rule says not":   {taxes(flat(TaxRule{Channel: "booking", WhenUnstated: true})), onPage, shows(taxed)},
		"stated outweighs the rule":  {taxes(flat(TaxRule{Channel: "booking", WhenUnstated: true})), at(0, engine(20000), page(18000, gross)), shows(openConfirmed)},
		"all net needs no rule":      {at(0, engine(20000, net), page(18000, net)), shows(openConfirmed)},
		"all net stands as stated":   {taxes(flat(TaxRule{WhenUnstated: true})), onPage, shows(openConfirmed)},
		"one gross offer taxes all":  {taxes(flat(TaxRule{})), at(0, engine(20000, net), engine(50000, suite), page(18000, net)), shows("open confirmed 21000 19000")},
		"percent, guests and room":   {taxes(TaxRule{Percent: 5 * money.Point, PerGuest: 200, PerRoom: 50}), netPage, shows("open confirmed 20000 19350")},
		"no rule, no comparison":     {netPage, shows(), notCompared("Booking.com's price excludes taxes, and no tax rule says what to add")},
		"the first rule that fits":   {taxes(TaxRule{Channel: "agoda"}, TaxRule{Source: Google}, flat(TaxRule{}), TaxRule{}), netPage, shows(taxed)},
		"dates are inclusive":        {taxes(TaxRule{To: night.Date - 1}, TaxRule{From: night.Date + 1}, flat(TaxRule{From: night.Date, To: night.Date})), netPage, shows(taxed)},
		"tax changes the cheapest":   {taxes(flat(TaxRule{})), at(0, engine(19500, net), engine(20000), page(18000)), shows(openConfirmed)},
		"sums in the hotel's crowns": {setting(func(s *Settings) { s.Currency = "CZK" }), rate("CZK", 0, "25"), taxes(TaxRule{PerRoom: 25000}), netPage, shows("open confirmed 500000 475000")},
	}.run(t)
}

func TestCurrencies(t *testing.T) {
	czk := in("CZK")
	crowns := at(0, engine(500000, czk), page(450000, czk))
	unconverted := setting(func(s *Settings) { s.Unconverted = true })
	scenarios{
		"the day's own rate":       {rate("CZK", 0, "25"), rate("CZK", 1, "20"), crowns, shows(openConfirmed)},
		"else the latest":          {rate("CZK", 2, "25"), rate("CZK", 3, "20"), crowns, shows(openConfirmed)},
		"seven days old":           {rate("CZK", 7, "25"), crowns, shows(openConfirmed)},
		"not eight, nor tomorrow":  {rate("CZK", 8, "25"), rate("CZK", -1, "25"), crowns, shows(), notCompared("there is no exchange rate for CZK on 2027-03-01 or in the week before")},
		"the later read's UTC day": {rate("CZK", 0, "20"), rate("CZK", -1, "25"), at(950, engine(500000, czk)), at(960, page(450000, czk)), shows(openConfirmed)},
		"yen have no minor unit":   {rate("JPY", 0, "160"), at(0, engine(32000, in("JPY")), page(28800, in("JPY"))), shows(openConfirmed)},
		"dinars have three places": {rate("KWD", 0, "0.33"), at(0, engine(66000, in("KWD")), page(59400, in("KWD"))), shows(openConfirmed)},
		"a half rounds up":         {rate("CZK", 0, "2"), at(0, engine(40001, czk), page(35999, czk)), shows("open confirmed 20001 18000")},
		"rounded once":             {rate("CZK", 0, "2"), taxes(TaxRule{Percent: 100 * money.Point}), at(0, engine(40000, czk), page(18001, czk, net)), shows("open confirmed 20000 18001")},
		"a file's own currency":    {unconverted, crowns, shows("open confirmed 500000 450000")},
		"a file's mixed ones":      {unconverted, at(0, engine(20000), page(450000, czk)), shows(), notCompared("the prices are in different currencies")},
	}.run(t)
}

func TestNoise(t *testing.T) {
	czk, yen, dinar := in("CZK"), in("JPY"), in("KWD")
	scenarios{
		"a cent on the page counts":  {at(0, engine(20000), page(19999)), shows("open confirmed 20000 19999")},
		"less than a cent does not":  {rate("CZK", 0, "25"), at(0, engine(500000, czk), page(499990, czk)), shows()},
		"nor an equal or higher one": {at(0, engine(20000), page(20000), page(20001)), shows()},
		"one euro on Google":         {at(0, hotelOnGoogle(20000), google(19900)), shows()},
		"a cent more":                {at(0, hotelOnGoogle(20000), google(19899)), shows("open seen_once 20000 19899")},
		"one dinar on Google":        {rate("KWD", 0, "0.5"), at(0, hotelOnGoogle(100000, dinar), google(99000, dinar)), shows()},
		"judged before rounding":     {rate("KWD", 0, "0.5"), at(0, hotelOnGoogle(100000, dinar), google(98999, dinar)), shows("open seen_once 20000 19800")},
		"one yen on Google":          {rate("JPY", 0, "50"), at(0, hotelOnGoogle(10000, yen), google(9999, yen)), shows()},
		"two yen":                    {rate("JPY", 0, "50"), at(0, hotelOnGoogle(10000, yen), google(9998, yen)), shows("open seen_once 20000 19996")},
		"1% across currencies":       {rate("CZK", 0, "25"), at(0, engine(20000), page(495000, czk)), shows()},
		"just over 1%":               {rate("CZK", 0, "25"), at(0, engine(20000), page(494999, czk)), shows("open confirmed 20000 19800")},
		"both tests on Google":       {rate("CZK", 0, "25"), at(0, hotelOnGoogle(20000), google(495000, czk)), shows()},
	}.run(t)
}

func TestTerms(t *testing.T) {
	plans := setting(func(s *Settings) {
		s.RatePlans = RatePlans{RatePlans: []RatePlan{{"Flex", Breakfast, FreeCancellation}}, Mappings: []RatePlanMapping{{"booking", "bb", "Flex"}}}
	})
	mappings := rooms(RoomMapping{"booking", "77", "", "Suite"}, RoomMapping{"booking", "", "Grand Room", "Suite"}, RoomMapping{"agoda", "88", "", "Suite"})
	type traits = []trait
	const unknown, same, different = Unknown, Same, Different
	for name, c := range map[string]struct {
		direct, seller traits
		want           Terms
	}{
		"labels that match":           {traits{label("Twin Room with Sea View")}, traits{label("twin - sea view")}, Terms{Room: same, Board: same, Cancellation: same}},
		"labels that do not":          {traits{label("Twin")}, traits{label("Triple")}, Terms{Room: unknown, Board: same, Cancellation: same}},
		"no labels":                   {traits{label("")}, traits{label("")}, Terms{Room: unknown, Board: same, Cancellation: same}},
		"one room type":               {nil, traits{label("Twin")}, Terms{Room: unknown, Board: same, Cancellation: same}},
		"two types by name":           {nil, traits{label("The Suite")}, Terms{Room: different, Board: same, Cancellation: same}},
		"a mapped id beats the label": {nil, traits{roomRef("77")}, Terms{Room: different, Board: same, Cancellation: same}},
		"a mapped label":              {traits{suite}, traits{label("GRAND")}, Terms{Room: same, Board: same, Cancellation: same}},
		"another channel's mapping":   {traits{suite}, traits{label(""), roomRef("88")}, Terms{Room: unknown, Board: same, Cancellation: same}},
		"both known and equal":        {traits{breakfast, firm, plan("x")}, traits{breakfast, firm}, Terms{Room: same, Board: same, Cancellation: same}},
		"both known and unequal":      {traits{breakfast, free}, traits{roomOnly, firm}, Terms{Room: same, Board: different, Cancellation: different}},
		"one known":                   {traits{breakfast}, traits{free}, Terms{Room: same, Board: unknown, Cancellation: unknown}},
		"the hotel's unmapped plan":   {traits{plan("bb")}, nil, Terms{Room: same, Board: unknown, Cancellation: unknown}},
		"a seller's unmapped plan":    {nil, traits{plan("x")}, Terms{Room: same, Board: unknown, Cancellation: unknown}},
		"a mapped plan":               {traits{breakfast, free}, traits{plan("bb")}, Terms{Room: same, Board: same, Cancellation: same}},
		"stated beats mapped":         {traits{breakfast, free}, traits{plan("bb"), roomOnly, firm}, Terms{Room: same, Board: different, Cancellation: different}},
		"a deadline two days earlier": {traits{freeUntil(1)}, traits{freeUntil(3)}, Terms{Room: same, Board: same, Cancellation: same}},
		"three days earlier":          {traits{freeUntil(1)}, traits{freeUntil(4)}, Terms{Room: same, Board: same, Cancellation: different}},
		"a later deadline":            {traits{freeUntil(9)}, traits{freeUntil(1)}, Terms{Room: same, Board: same, Cancellation: same}},
		"only the hotel's deadline":   {traits{freeUntil(1)}, traits{free}, Terms{Room: same, Board: same, Cancellation: same}},
		"only the seller's deadline":  {traits{free}, traits{freeUntil(9)}, Terms{Room: same, Board: same, Cancellation: same}},
	} {
		rules := NewRules(newHotel(t).run(plans, mappings).settings)
		quote := func(r Reading) *Quote {
			mapped := rules.RatePlan(r.Channel, &r.Offer)
			return &Quote{Offer: r.Offer, Room: rules.RoomType(r.Channel, &r.Offer), MappedBoard: mapped.Board, MappedCancellation: mapped.Cancellation}
		}
		expect(t, name, rules.TermsOf(quote(engine(1, c.direct...)), quote(page(1, c.seller...))), c.want)
	}
}

func TestWhichOfferIsMet(t *testing.T) {
	twin, single := label("Twin"), label("Single")
	crowded := []Reading{engine(20000), engine(19000, label("Doppel"), firm), page(18000)}
	for i := range 100 {
		crowded = append(crowded, engine(money.Minor(15000+i), label(fmt.Sprint("Cabin ", i))))
	}
	scenarios{
		"the same room, not a cheaper one":   {at(0, engine(10000, single), engine(20000), page(18000)), shows(openConfirmed)},
		"its cheapest offer":                 {at(0, engine(22000), engine(20000), page(18000)), shows(openConfirmed)},
		"on no different term":               {at(0, engine(17000, firm), engine(20000, free), page(18000, free)), shows(openConfirmed)},
		"even on an unknown one":             {at(0, engine(20000), engine(22000, free), page(18000, free)), shows(openOnce)},
		"at one price, like for like":        {at(0, engine(20000), engine(20000, free), page(18000, free)), shows(openConfirmed)},
		"the same room on other terms":       {at(0, engine(20000, free), engine(25000, twin), page(18000, firm)), meetsNone(OtherCancellation)},
		"the same room with other board":     {at(0, engine(20000, breakfast), page(18000, roomOnly)), meetsNone(OtherBoard)},
		"another room":                       {rooms(), at(0, engine(20000, suite), page(18000)), meetsNone(OtherRoom)},
		"else the cheapest unknown room":     {rooms(), at(0, engine(9000, suite), engine(20000, twin), engine(22000, single), page(18000)), shows(openOnce)},
		"whatever its own terms":             {at(0, engine(20000, twin, firm), engine(22000, single, free), page(18000, free)), shows(openOnce)},
		"provided that some terms could fit": {at(0, engine(20000, twin, firm), page(18000, free)), meetsNone(OtherCancellation)},
		"among many rooms, by label":         {at(0, crowded...), shows(openConfirmed)},
		"among many rooms, by type":          {rooms(RoomMapping{Direct, "", "Doppel", "Double"}), at(0, crowded...), shows("open seen_once 19000 18000")},
	}.run(t)
}
