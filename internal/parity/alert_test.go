package parity

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestAFindingThatMeetsTheCriteriaGetsOneEvent(t *testing.T) {
	rule := func(change func(*AlertCriteria)) step { return func(h *hotel) { change(&h.criteria) } }
	trust := func(least Trust) step { return rule(func(c *AlertCriteria) { c.MinTrust = least }) }
	watch := func(seller Channel) step { return rule(func(c *AlertCriteria) { c.Sellers = []Channel{seller} }) }
	clock := func(d time.Duration) step { return func(h *hotel) { h.now = start.Add(d) } }
	wasUnder := func(want bool) step { return func(h *hotel) { expect(h.t, "was under", h.events[0].WasUnder, want) } }

	scenarios{
		"it gets no second one while it is open": {
			onPage,
			onPageAt(60, 15000),
			sent(1),
			wasUnder(false),
		},
		"it gets none if its own check closed it": {
			at(0, engine(20000), page(18000), page(20000, later(20))),
			sent(0),
		},
		"its seller must be watched": {
			watch("agoda"),
			onPage,
			sent(0),
			watch("booking"),
			onPageAt(60, 18000),
			sent(1),
			wasUnder(false),
		},
		"a check must have changed it": {
			watch("agoda"),
			onPage,
			watch("booking"),
			onPage,
			onGoogleAt(60, 18000),
			sent(0),
		},
		"by default it must be confirmed": {
			trust(0),
			onGoogle,
			onGoogleAt(30, 18000),
			sent(0),
			onPageAt(60, 18000),
			sent(1),
		},
		"a rule can ask for those seen twice": {
			trust(SeenTwice),
			onGoogle,
			sent(0),
			onGoogleAt(30, 18000),
			sent(1),
			onPageAt(60, 18000),
			sent(1),
		},
		"a rule can ask for those seen once": {
			trust(SeenOnce),
			onGoogle,
			sent(1),
		},
		"exactly five euros are enough": {
			at(0, engine(10000), page(9501)),
			sent(0),
			at(60, engine(10000), page(9500)),
			sent(1),
			wasUnder(true),
		},
		"exactly 3% is enough, unrounded": {
			at(0, engine(100000), page(97001)),
			sent(0),
			at(60, engine(100000), page(97000)),
			sent(1),
		},
		"being under the thresholds within one check does not count": {
			at(0, engine(20000), page(19900), page(18000, later(20))),
			sent(1),
			wasUnder(false),
		},
		"evidence under 24 hours old is sent": {
			clock(24*time.Hour - time.Millisecond),
			onPage,
			sent(1),
		},
		"evidence of 24 hours ago is not sent": {
			clock(24 * time.Hour),
			onPage,
			sent(0),
		},
	}.run(t)

	finding := newHotel(t).run(watch("agoda"), onPage).findings[0]
	expect(t, "with nowhere to send it", AlertCriteria{}.DecideEvent(finding, false, start), false)
	expect(t, "once there is somewhere", AlertCriteria{}.DecideEvent(finding, true, start), true)
}

func TestAnEventWaitsForTheRateOfItsEuroFields(t *testing.T) {
	crowns := at(0, engine(500000, in("CZK")), page(450000, in("CZK")))
	awaitsRate := func(want bool) step {
		return func(h *hotel) { expect(h.t, "awaits a rate", h.findings[0].AwaitsRate(), want) }
	}
	aWeekLater := func(h *hotel) { h.now = start.Add(7 * 24 * time.Hour) }
	atLeastCrowns := func(sum money.Minor) step {
		return func(h *hotel) { h.criteria.Thresholds = Thresholds{MinOwnDelta: sum} }
	}

	scenarios{
		"it is sent however late the rate comes": {
			charging("CZK"),
			crowns,
			sent(0),
			awaitsRate(true),
			aWeekLater,
			rate("CZK", 0, "25"),
			sent(1),
			awaitsRate(false),
		},
		"a rate raises no alarm about an old file": {
			charging("CZK"), aWeekLater, crowns, awaitsRate(false), rate("CZK", 0, "25"), sent(0),
		},
		"a threshold in euros is judged once the rate is there": {
			charging("CZK"), crowns, rate("CZK", 0, "2500"), sent(0), awaitsRate(false),
		},
		"a threshold in the hotel's currency needs no rate": {
			charging("CZK"), atLeastCrowns(50001), crowns, awaitsRate(false),
		},
		"a sum is for each night": {
			staying(2), at(0, engine(20000), page(19001)), sent(0), at(60, engine(20000), page(19000)), sent(1),
		},
	}.run(t)
}
