package parity

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

func notListed(h *hotel) {
	expect(h.t, "obstacle", NewRules(h.settings).Comparisons(h.state)[1].Obstacle.Kind, NoLongerListed)
}

// unlisted is a Google round for each time, with another seller only.
func unlisted(minutes ...int) step {
	return func(h *hotel) {
		for _, m := range minutes {
			onGoogleAt(m, 20000, by("agoda"))(h)
		}
	}
}

func TestAFindingClosesOnlyWhenPricesShowThatItIsOver(t *testing.T) {
	const fixed, fixedOnce = "fixed confirmed 20000 18000", "fixed seen_once 20000 18000"
	unsure := onPageAt(0, 18000, free)
	days := func(passed chrono.Date) step { return setting(func(s *Settings) { s.Today = night.Date + passed }) }

	scenarios{
		"Google fixes its own finding": {
			onGoogle,
			onGoogleAt(60, 20000),
			shows(fixedOnce),
		},
		"selling out on Google fixes it too": {
			onGoogle,
			onGoogleAt(60, soldOut),
			shows(fixedOnce),
		},
		"the page fixes its own finding": {
			unsure,
			onPageAt(60, 20000, free),
			shows(fixedOnce),
		},
		"Google does not fix the page's finding": {
			unsure,
			onGoogleAt(60, 20000),
			shows(openOnce),
		},
		"Google does not fix a confirmed finding": {
			onPage,
			onGoogleAt(60, 20000),
			shows(openConfirmed),
		},
		"an undercut that comes back is a new finding": {
			onPage,
			onPageAt(60, 20000),
			onPageAt(120, 18000),
			shows(fixed, openConfirmed),
			sent(2),
		},
		"it is fixed when its offer is sold out": {
			onPage,
			onPageAt(60, soldOut),
			shows(fixed),
		},
		"it is fixed when only other terms are left": {
			at(0, engine(20000, free), page(18000, free)),
			at(60, engine(20000, free), page(15000, firm)),
			shows(fixed),
		},
		"it stays while another room is cheaper": {
			onPage,
			at(60, engine(20000), page(20000), engine(30000, suite), page(27000, suite)),
			shows("open confirmed 30000 27000"),
		},
		"it stays while an unnamed offer could be its own": {
			onPage,
			onPageAt(60, 25000, label("")),
			shows(openConfirmed),
		},
		"it stays while an offer on unknown terms could be its own": {
			onPage,
			at(60, engine(20000), page(20000), page(21000, free)),
			shows(openConfirmed),
		},
		"it stays when the hotel's room is gone": {
			onPage,
			at(60, engine(30000, suite), page(30000, suite), page(18000)),
			shows(openConfirmed),
		},
		"a lesser undercut opens a new finding": {
			onPage,
			onPageAt(60, 18000, label("Twin")),
			shows(fixed, openOnce),
		},
		"the page disproves Google": {
			onGoogle,
			onPageAt(60, 20000),
			shows("not_reproduced seen_once 20000 18000"),
		},
		"disproving needs a like-for-like offer": {
			onGoogle,
			onPageAt(60, 20000, free),
			onPageAt(120, soldOut),
			shows(openOnce),
		},
		"disproving needs a page with no undercut": {
			onGoogle,
			onGoogleAt(30, 18000),
			at(60, engine(20000), page(20000), page(19000, free)),
			shows(openTwice),
		},
		"a page from long before disproves nothing": {
			onGoogle,
			onPageAt(-31, 20000),
			shows(openOnce),
		},
		"it lapses after three rounds without its seller": {
			onGoogle,
			unlisted(20, 40),
			shows(openOnce),
			unlisted(60),
			shows("lapsed seen_once 20000 18000"),
			notListed,
		},
		"those rounds must come in a row": {
			onGoogle,
			unlisted(20, 40),
			at(60, google(18000)),
			unlisted(80, 100),
			shows(openOnce),
		},
		"a repeated round counts once": {
			onGoogle,
			unlisted(20, 20, 20, 40),
			shows(openOnce),
		},
		"earlier rounds do not count": {
			onGoogle,
			unlisted(-60, -40, -20),
			shows(openOnce),
		},
		"rounds with only the hotel do not count": {
			onGoogle,
			unlisted(20, 40),
			at(60, hotelOnGoogle(20000)),
			shows(openOnce),
		},
		"three rounds can come in one check": {
			at(
				0,
				hotelOnGoogle(20000),
				google(18000),
				google(1, by("a"), later(20)),
				google(1, by("b"), later(40)),
				google(1, by("c"), later(60)),
			),
			shows("lapsed seen_once 20000 18000"),
		},
		"a page's finding never lapses": {
			onGoogle,
			onPageAt(5, 18000),
			unlisted(20, 40, 60),
			shows(openConfirmed),
		},
		"tonight's finding is still open": {
			onPage,
			days(0),
			shows(openConfirmed),
		},
		"last night's finding has expired": {
			onPage,
			days(1),
			onPageAt(60, 15000),
			shows("expired confirmed 20000 18000"),
		},
		"a comparison that was not made leaves it open": {
			onPage,
			onPageAt(60, 25000, net),
			onPageAt(120, 900000, in("CZK")),
			at(180, page(soldOut)),
			shows(openConfirmed),
		},
	}.run(t)
}

func TestAFindingEndsAtTheTimeOfTheReadingsThatClosedIt(t *testing.T) {
	h := newHotel(t).run(onPage, onPageAt(90, 20000))

	expect(t, "end", h.findings[0].EndedAt, start.Add(90*time.Minute))
}
