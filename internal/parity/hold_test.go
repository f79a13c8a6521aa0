package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestAClosedFindingHoldsBackNewOnes(t *testing.T) {
	const (
		dismissed     = "dismissed confirmed 20000 18000"
		dismissedOnce = "dismissed seen_once 20000 18000"
		disproved     = "not_reproduced seen_once 20000 18000"
	)
	twoRooms := func(minutes int, double, grand money.Minor) step {
		return at(minutes, engine(10000), page(double), engine(50000, suite), page(grand, suite))
	}
	twoOnGoogle := func(minutes int) step {
		return at(minutes, hotelOnGoogle(10000), google(8000), hotelOnGoogle(50000, suite), google(45000, suite))
	}
	release := func(h *hotel) { h.record(NewRules(h.settings).Resume(h.state, "booking")) }

	scenarios{
		"older readings open nothing once it is marked fixed": {
			onPage,
			markFixed(90),
			recompare,
			onPageAt(60, 18000),
			shows("fixed confirmed 20000 18000"),
		},
		"one older snapshot of the two is enough for that": {
			onPage,
			markFixed(90),
			at(80, page(18000)),
			at(100, engine(20000)),
			shows("fixed confirmed 20000 18000"),
		},
		"newer readings open a new finding": {
			onPage,
			markFixed(90),
			onPageAt(90, 18000),
			shows("fixed confirmed 20000 18000", openConfirmed),
		},
		"a dismissal lasts while the undercut does": {
			onPage,
			dismiss,
			onPageAt(60, 18000),
			onGoogleAt(120, 20000),
			onPageAt(180, 18000),
			recompare,
			shows(dismissed),
		},
		"it ends when the finding would have been fixed": {
			onPage,
			dismiss,
			onPageAt(60, 20000),
			onPageAt(120, 18000),
			shows(dismissed, openConfirmed),
		},
		"it ends when the finding would have lapsed": {
			onGoogle,
			dismiss,
			unlisted(20, 40, 60),
			onGoogleAt(80, 18000),
			shows(dismissedOnce, openTwice),
		},
		"it ends when the undercut is confirmed": {
			onGoogle,
			dismiss,
			onGoogleAt(30, 18000),
			shows(dismissedOnce),
			onPageAt(60, 18000),
			shows(dismissedOnce, openConfirmed),
		},
		"it ends when the gap is five points wider": {
			onPage,
			dismiss,
			onPageAt(60, 17001),
			shows(dismissed),
			onPageAt(120, 17000),
			shows(dismissed, "open confirmed 20000 17000"),
		},
		"it ends when a user resumes": {
			onPage,
			dismiss,
			release,
			onPageAt(60, 18000),
			shows(dismissed, openConfirmed),
		},
		"a disproved finding holds back too": {
			onGoogle,
			onPageAt(20, 20000),
			onGoogleAt(60, 18000),
			onPageAt(80, 20000),
			onGoogleAt(120, 18000),
			shows(disproved),
		},
		"that ends when Google drops the price": {
			onGoogle,
			onPageAt(20, 20000),
			onGoogleAt(60, 20000),
			onGoogleAt(120, 18000),
			shows(disproved, openOnce),
		},
		"that ends when Google widens the gap in the same round": {
			onGoogle,
			at(60, engine(20000), page(20000), hotelOnGoogle(20000), google(16000)),
			shows(disproved, "open seen_once 20000 16000"),
		},
		"a wider gap that was already there is no news": {
			twoRooms(0, 8000, 45000),
			dismiss,
			twoRooms(60, 8000, 45000),
			shows("dismissed confirmed 50000 45000"),
		},
		"that gap widening is news": {
			twoRooms(0, 8000, 45000),
			dismiss,
			twoRooms(60, 7500, 45000),
			shows("dismissed confirmed 50000 45000", "open confirmed 50000 45000"),
		},
		"its own gap widening beside that one is news": {
			twoRooms(0, 8000, 45000),
			dismiss,
			twoRooms(60, 8000, 42500),
			shows("dismissed confirmed 50000 45000", "open confirmed 50000 42500"),
		},
		"a wider gap that was disproved is no news": {
			twoOnGoogle(0),
			onPageAt(20, 20000),
			twoOnGoogle(60),
			shows("not_reproduced seen_once 50000 45000"),
		},
	}.run(t)
}
