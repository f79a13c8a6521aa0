package parity

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

func listed(minutes int, price money.Minor, traits ...trait) step {
	return at(minutes, hotelOnGoogle(20000), google(price, traits...))
}

func paged(minutes int, price money.Minor, traits ...trait) step {
	return at(minutes, engine(20000), page(price, traits...))
}

// unlisted is a Google round for each time, with another seller only.
func unlisted(minutes ...int) step {
	return func(h *hotel) {
		for _, m := range minutes {
			listed(m, 20000, by("agoda"))(h)
		}
	}
}

func TestTrust(t *testing.T) {
	named := label("Double")
	scenarios{
		"an unknown term is not confirmed": {paged(0, 18000, free), paged(60, 18000, free), shows(openOnce)},
		"nor like for like on Google":      {at(0, hotelOnGoogle(20000, named), google(18000, named)), shows(openOnce)},
		"twice after 30 minutes":           {onGoogle, listed(30, 18000), shows(openTwice)},
		"not sooner":                       {listed(0, 18000, tick), listed(30, 18000), shows(openOnce)},
		"counted from the first sighting":  {onGoogle, listed(29, 18000), shows(openOnce), listed(40, 18000), shows(openTwice)},
		"exactly 1% off":                   {onGoogle, at(30, hotelOnGoogle(20200), google(17820)), shows("open seen_twice 20200 17820"), opening(18000)},
		"the seller further off":           {onGoogle, listed(30, 18181), shows("open seen_once 20000 18181")},
		"the hotel further off":            {onGoogle, at(30, hotelOnGoogle(19799), google(18000)), shows("open seen_once 19799 18000")},
		"another tax flag":                 {onGoogle, listed(30, 18000, gross), shows(openOnce)},
		"another currency":                 {rate("CHF", 0, "1"), onGoogle, listed(30, 18000, in("CHF")), shows(openOnce)},
		"a mismatch starts the wait again": {listed(0, 17000), listed(30, 18000), listed(59, 18000), shows(openOnce), listed(60, 18050), shows("open seen_twice 20000 18050"), opening(18000)},
		"not against the hotel's ad":       {onGoogle, at(30, hotelOnGoogle(20000, ad), google(18000)), shows(openOnce), listed(45, 18000), shows(openTwice)},
		"not against the engine":           {at(0, engine(20000), google(18000)), listed(30, 18000), shows(openOnce)},
		"parity clears the sighting":       {onGoogle, listed(15, 20000), listed(30, 18000), shows("fixed seen_once 20000 18000", openOnce)},
		"a closed finding does not":        {onGoogle, unlisted(11, 22, 33), listed(44, 18050), shows("lapsed seen_once 20000 18000", "open seen_twice 20000 18050"), opening(18000)},
	}.run(t)
}

func TestOneFinding(t *testing.T) {
	scenarios{
		"the highest trust":        {at(0, engine(20000), page(19900), page(10000, label("Twin"))), shows("open confirmed 20000 19900")},
		"then the thresholds":      {at(0, engine(10000), page(9000), engine(90000, suite), page(88000, suite)), shows("open confirmed 10000 9000")},
		"then the largest gap":     {at(0, engine(10000), page(8000), engine(30000, suite), page(27000, suite)), shows("open confirmed 30000 27000")},
		"then the lowest price":    {at(0, engine(20000), page(18000), engine(30000, suite), page(28000, suite)), shows(openConfirmed)},
		"one for each seller":      {at(0, engine(20000), page(18000), page(19000, by("expedia"))), shows(openConfirmed, "open confirmed 20000 19000")},
		"equal trust updates":      {onPage, paged(60, 19000), shows("open confirmed 20000 19000"), opening(18000)},
		"higher trust updates":     {listed(0, 17000), paged(60, 18000), shows(openConfirmed), opening(17000)},
		"lower trust does not":     {onPage, listed(60, 15000), listed(120, 15000), shows(openConfirmed), opening(18000)},
		"nor one odd read":         {onGoogle, listed(30, 18000), listed(60, 9000), shows(openTwice)},
		"nor a much older equal":   {onGoogle, paged(-31, 15000, free), shows(openOnce)},
		"but a slightly older one": {onGoogle, paged(-30, 15000, free), shows("open seen_once 20000 15000")},
	}.run(t)
}

func TestClosing(t *testing.T) {
	const fixed, fixedOnce = "fixed confirmed 20000 18000", "fixed seen_once 20000 18000"
	unsure := paged(0, 18000, free)
	days := func(passed chrono.Date) step { return setting(func(s *Settings) { s.Today = night.Date + passed }) }
	scenarios{
		"Google fixes its own":              {onGoogle, listed(60, 20000), shows(fixedOnce)},
		"also by selling out":               {onGoogle, listed(60, soldOut), shows(fixedOnce)},
		"the page fixes its own":            {unsure, paged(60, 20000, free), shows(fixedOnce)},
		"Google does not fix the page's":    {unsure, listed(60, 20000), shows(openOnce)},
		"nor a confirmed one":               {onPage, listed(60, 20000), shows(openConfirmed)},
		"back again is a new finding":       {onPage, paged(60, 20000), paged(120, 18000), shows(fixed, openConfirmed), sent(2)},
		"its offer is sold out":             {onPage, paged(60, soldOut), shows(fixed)},
		"only other terms are left":         {at(0, engine(20000, free), page(18000, free)), at(60, engine(20000, free), page(15000, firm)), shows(fixed)},
		"another room is still cheaper":     {onPage, at(60, engine(20000), page(20000), engine(30000, suite), page(27000, suite)), shows("open confirmed 30000 27000")},
		"an unnamed offer could be its own": {onPage, paged(60, 25000, label("")), shows(openConfirmed)},
		"so could one on unknown terms":     {onPage, at(60, engine(20000), page(20000), page(21000, free)), shows(openConfirmed)},
		"the hotel's room is gone":          {onPage, at(60, engine(30000, suite), page(30000, suite), page(18000)), shows(openConfirmed)},
		"a lesser undercut opens anew":      {onPage, paged(60, 18000, label("Twin")), shows(fixed, openOnce)},
		"the page disproves Google":         {onGoogle, paged(60, 20000), shows("not_reproduced seen_once 20000 18000")},
		"only with a like-for-like offer":   {onGoogle, paged(60, 20000, free), paged(120, soldOut), shows(openOnce)},
		"and no undercut":                   {onGoogle, listed(30, 18000), at(60, engine(20000), page(20000), page(19000, free)), shows(openTwice)},
		"not a page from long before":       {onGoogle, paged(-31, 20000), shows(openOnce)},
		"three rounds without it":           {onGoogle, unlisted(20, 40), shows(openOnce), unlisted(60), shows("lapsed seen_once 20000 18000"), notListed},
		"in a row":                          {onGoogle, unlisted(20, 40), at(60, google(18000)), unlisted(80, 100), shows(openOnce)},
		"a repeated round counts once":      {onGoogle, unlisted(20, 20, 20, 40), shows(openOnce)},
		"earlier rounds do not count":       {onGoogle, unlisted(-60, -40, -20), shows(openOnce)},
		"nor rounds with only the hotel":    {onGoogle, unlisted(20, 40), at(60, hotelOnGoogle(20000)), shows(openOnce)},
		"three rounds in one check":         {at(0, hotelOnGoogle(20000), google(18000), google(1, by("a"), later(20)), google(1, by("b"), later(40)), google(1, by("c"), later(60))), shows("lapsed seen_once 20000 18000")},
		"a page's finding never lapses":     {onGoogle, paged(5, 18000), unlisted(20, 40, 60), shows(openConfirmed)},
		"tonight is still open":             {onPage, days(0), shows(openConfirmed)},
		"last night has expired":            {onPage, days(1), paged(60, 15000), shows("expired confirmed 20000 18000")},
		"an unmade comparison leaves it":    {onPage, paged(60, 25000, net), paged(120, 900000, in("CZK")), at(180, page(soldOut)), shows(openConfirmed)},
	}.run(t)
}

func notListed(h *hotel) {
	expect(h.t, "obstacle", NewRules(h.settings).Comparisons(h.state)[1].Obstacle.Kind, NoLongerListed)
}

func TestHoldingBack(t *testing.T) {
	const dismissed, dismissedOnce, disproved = "dismissed confirmed 20000 18000", "dismissed seen_once 20000 18000", "not_reproduced seen_once 20000 18000"
	twoRooms := func(minutes int, double, grand money.Minor) step {
		return at(minutes, engine(10000), page(double), engine(50000, suite), page(grand, suite))
	}
	twoOnGoogle := func(minutes int) step {
		return at(minutes, hotelOnGoogle(10000), google(8000), hotelOnGoogle(50000, suite), google(45000, suite))
	}
	release := func(h *hotel) { h.record(NewRules(h.settings).Resume(h.state, "booking")) }
	scenarios{
		"older reads after marking fixed":  {onPage, markFixed(90), recompare, paged(60, 18000), shows("fixed confirmed 20000 18000")},
		"one older read of two":            {onPage, markFixed(90), at(80, page(18000)), at(100, engine(20000)), shows("fixed confirmed 20000 18000")},
		"newer reads":                      {onPage, markFixed(90), paged(90, 18000), shows("fixed confirmed 20000 18000", openConfirmed)},
		"while the undercut lasts":         {onPage, dismiss, paged(60, 18000), listed(120, 20000), paged(180, 18000), recompare, shows(dismissed)},
		"until it would have been fixed":   {onPage, dismiss, paged(60, 20000), paged(120, 18000), shows(dismissed, openConfirmed)},
		"until it would have lapsed":       {onGoogle, dismiss, unlisted(20, 40, 60), listed(80, 18000), shows(dismissedOnce, openTwice)},
		"until it is confirmed":            {onGoogle, dismiss, listed(30, 18000), shows(dismissedOnce), paged(60, 18000), shows(dismissedOnce, openConfirmed)},
		"until it is five points wider":    {onPage, dismiss, paged(60, 17001), shows(dismissed), paged(120, 17000), shows(dismissed, "open confirmed 20000 17000")},
		"until a user releases it":         {onPage, dismiss, release, paged(60, 18000), shows(dismissed, openConfirmed)},
		"a disproved one too":              {onGoogle, paged(20, 20000), listed(60, 18000), paged(80, 20000), listed(120, 18000), shows(disproved)},
		"until Google drops the price":     {onGoogle, paged(20, 20000), listed(60, 20000), listed(120, 18000), shows(disproved, openOnce)},
		"or widens it in the same round":   {onGoogle, at(60, engine(20000), page(20000), hotelOnGoogle(20000), google(16000)), shows(disproved, "open seen_once 20000 16000")},
		"a wider gap that was there":       {twoRooms(0, 8000, 45000), dismiss, twoRooms(60, 8000, 45000), shows("dismissed confirmed 50000 45000")},
		"that gap widening":                {twoRooms(0, 8000, 45000), dismiss, twoRooms(60, 7500, 45000), shows("dismissed confirmed 50000 45000", "open confirmed 50000 45000")},
		"its own gap widening beside that": {twoRooms(0, 8000, 45000), dismiss, twoRooms(60, 8000, 42500), shows("dismissed confirmed 50000 45000", "open confirmed 50000 42500")},
		"a wider gap that was disproved":   {twoOnGoogle(0), paged(20, 20000), twoOnGoogle(60), shows("not_reproduced seen_once 50000 45000")},
	}.run(t)
}

func TestChangedSettings(t *testing.T) {
	standard := paged(0, 18000, label("Standard"))
	mapTo := func(roomType string) step { return rooms(RoomMapping{"booking", "", "Standard", roomType}) }
	noTax := taxes(TaxRule{})
	kept := func(count int) step {
		return func(h *hotel) { expect(h.t, "earlier reads kept", len(h.state.Replaced[BookingEngine]), count) }
	}
	scenarios{
		"a mapping confirms":              {standard, sent(0), mapTo("Double"), shows(openConfirmed), sent(1)},
		"a mapping clears":                {standard, mapTo("Suite"), shows("withdrawn seen_once 20000 18000")},
		"a corrected mapping clears":      {mapTo("Double"), standard, mapTo("Suite"), shows("withdrawn confirmed 20000 18000")},
		"a tax rule opens":                {paged(0, 18000, net), noTax, shows(openConfirmed)},
		"a rate opens":                    {paged(0, 450000, in("CZK")), rate("CZK", 0, "25"), shows(openConfirmed)},
		"the engine was read again since": {standard, at(60, engine(21000)), at(120, engine(22000)), kept(1), mapTo("Double"), shows(openConfirmed), paged(180, 18000), kept(0)},
		"Google was read again since":     {listed(0, 18000, net), unlisted(60), noTax, shows(openOnce)},
		"it adds no sighting":             {listed(0, 18000, net), noTax, listed(60, 18000, net), recompare, shows(openOnce)},
		"not what the page disproved":     {listed(0, 18000, net), paged(60, 20000), noTax, shows()},
		"not a lapsed seller":             {listed(0, 18000, net), unlisted(20, 40, 60), noTax, shows()},
	}.run(t)
}

func TestEvents(t *testing.T) {
	rule := func(change func(*AlertCriteria)) step { return func(h *hotel) { change(&h.criteria) } }
	trust := func(least Trust) step { return rule(func(c *AlertCriteria) { c.MinTrust = least }) }
	watch := func(seller Channel) step { return rule(func(c *AlertCriteria) { c.Sellers = []Channel{seller} }) }
	clock := func(d time.Duration) step { return func(h *hotel) { h.now = start.Add(d) } }
	wasUnder := func(want bool) step { return func(h *hotel) { expect(h.t, "was under", h.events[0].WasUnder, want) } }
	scenarios{
		"one while it is open":        {onPage, paged(60, 15000), sent(1), wasUnder(false)},
		"none if its check closed it": {at(0, engine(20000), page(18000), page(20000, later(20))), sent(0)},
		"watched sellers only":        {watch("agoda"), onPage, sent(0), watch("booking"), paged(60, 18000), sent(1), wasUnder(false)},
		"only if the check saw it":    {watch("agoda"), onPage, watch("booking"), onPage, listed(60, 18000), sent(0)},
		"confirmed by default":        {trust(0), onGoogle, listed(30, 18000), sent(0), paged(60, 18000), sent(1)},
		"also seen twice":             {trust(SeenTwice), onGoogle, sent(0), listed(30, 18000), sent(1), paged(60, 18000), sent(1)},
		"also seen once":              {trust(SeenOnce), onGoogle, sent(1)},
		"exactly five euros":          {at(0, engine(10000), page(9501)), sent(0), at(60, engine(10000), page(9500)), sent(1), wasUnder(true)},
		"exactly 3%, unrounded":       {at(0, engine(100000), page(97001)), sent(0), at(60, engine(100000), page(97000)), sent(1)},
		"under only within a check":   {at(0, engine(20000), page(19900), page(18000, later(20))), sent(1), wasUnder(false)},
		"under 24 hours old":          {clock(24*time.Hour - time.Millisecond), onPage, sent(1)},
		"24 hours old":                {clock(24 * time.Hour), onPage, sent(0)},
	}.run(t)

	finding := newHotel(t).run(watch("agoda"), onPage).findings[0]
	expect(t, "with nowhere to send it", AlertCriteria{}.Alert(finding, false, start), false)
	expect(t, "once there is somewhere", AlertCriteria{}.Alert(finding, true, start), true)
}
