package parity

import (
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

// importing is a check of a file's prices.
func importing(id ident.ID, minutes int, sellerPrice money.Minor) step {
	return at(minutes, engine(20000, imported(id)), page(sellerPrice, imported(id)))
}

func undo(id ident.ID) step {
	return func(h *hotel) {
		origin := Origin{Kind: FromImport, ID: id}
		for i := range h.history {
			h.history[i] = slices.DeleteFunc(h.history[i], func(s Snapshot) bool { return s.Origin.matches(origin) })
		}
		h.record(NewRules(h.settings).TakeBack(h.state, origin, h.history, h.nights))
	}
}

func TestALaterImportReplacesASnapshotOfTheSameTime(t *testing.T) {
	scenarios{
		"the later import counts":        {importing(1, 0, 20000), importing(2, 0, 18000), shows(openConfirmed)},
		"an earlier one changes nothing": {importing(2, 0, 20000), importing(1, 0, 18000), shows()},
		"the same one changes nothing":   {importing(1, 0, 20000), importing(1, 0, 18000), shows()},
	}.run(t)
}

func TestAnImportCanBeTakenBack(t *testing.T) {
	const withdrawn = "withdrawn confirmed 20000 18000"

	scenarios{
		"what it opened is withdrawn, and what it replaced comes back": {
			onPageAt(0, 20000), importing(1, 60, 18000), undo(1), shows(withdrawn), stands("meet"),
		},
		"what it replaced at the same time comes back too": {
			importing(1, 0, 20000), importing(2, 0, 18000), undo(2), shows(withdrawn), stands("meet"),
		},
		"an older file that came after it takes its place": {
			importing(1, 60, 20000), importing(2, 0, 18000), shows(), undo(1), shows(openConfirmed),
		},
		"an older check that came after it takes its place": {
			importing(1, 60, 20000), onPage, shows(), undo(1), shows(openConfirmed),
		},
		"a later file that said the same still counts": {
			importing(1, 0, 18000), importing(2, 0, 18000), undo(1), shows(openConfirmed), sent(1),
			undo(2), shows(withdrawn),
		},
		"a later file that changed only the seller's price keeps the hotel's": {
			at(0, hotelOnGoogle(20000, imported(1)), google(20000, imported(1))),
			at(0, hotelOnGoogle(20000, imported(2)), google(18000, imported(2))),
			undo(1),
			shows(openOnce),
		},
		"a finding that it only updated gets its evidence back": {
			onPage, importing(1, 60, 15000), undo(1), shows(openConfirmed), sent(1),
		},
		"a finding that it confirmed is withdrawn, and the lesser one opens again": {
			onGoogle, importing(1, 60, 18000), undo(1), shows(withdrawn, openOnce),
		},
		"a finding that later prices bear out stays": {
			importing(1, 0, 15000), onPageAt(60, 18000), undo(1), shows(openConfirmed), opening(18000),
		},
		"an undercut that it closed opens again": {
			onPage, importing(1, 60, 20000), undo(1), shows("fixed confirmed 20000 18000", openConfirmed),
		},
		"a dismissal that it ended holds again": {
			onPage, dismiss, importing(1, 60, 20000), undo(1), shows("dismissed confirmed 20000 18000"),
		},
		"what a user marked as fixed stays closed": {
			onPage, markFixed(30), importing(1, 60, 20000), undo(1), shows("fixed confirmed 20000 18000"),
		},
		"what its witness withdrew comes back": {
			onGoogle, at(1, priceList(20000)), at(40, page(17000)), at(50, hotelOnGoogle(25000, imported(1))),
			undo(1),
			shows("withdrawn seen_once 20000 17000", "open seen_once 20000 17000"),
		},
		"a second sighting does not rest on it": {
			at(0, hotelOnGoogle(20000, imported(1)), google(18000, imported(1))),
			onGoogleAt(60, 18000),
			undo(1),
			shows("withdrawn seen_twice 20000 18000", openOnce),
		},
	}.run(t)
}

func TestACheckThatIsOlderThanAnImportGoesIntoTheHistoryOnce(t *testing.T) {
	h := newHotel(t).run(onPage, importing(1, 60, 20000), importing(2, 120, 20000))
	kept := func(minutes int) int {
		return len(h.check(engine(20000, later(minutes)), page(18000, later(minutes))).History())
	}

	expect(t, "of a check from before the imports, sent again", kept(0), 0)
	expect(t, "of a late check", kept(30), 2)
	expect(t, "of the late check, sent again", kept(30), 0)

	h.run(undo(2))
	expect(t, "of the late check, sent again after an undo", kept(30), 0)
}
