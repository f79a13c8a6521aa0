package parity

import "testing"

func TestChangedSettingsMakeTheLastComparisonsAgain(t *testing.T) {
	standard := onPageAt(0, 18000, label("Standard"))
	mapTo := func(roomType string) step { return rooms(RoomMapping{"booking", "", "Standard", roomType}) }
	noTax := taxes(TaxRule{})
	kept := func(count int) step {
		return func(h *hotel) { expect(h.t, "earlier reads kept", len(h.state.Replaced[BookingEngine]), count) }
	}

	scenarios{
		"a mapping confirms a finding": {
			standard,
			sent(0),
			mapTo("Double"),
			shows(openConfirmed),
			sent(1),
		},
		"a mapping withdraws a finding": {
			standard,
			mapTo("Suite"),
			shows("withdrawn seen_once 20000 18000"),
		},
		"a corrected mapping withdraws a confirmed finding": {
			mapTo("Double"),
			standard,
			mapTo("Suite"),
			shows("withdrawn confirmed 20000 18000"),
		},
		"a tax rule opens a finding": {
			onPageAt(0, 18000, net),
			noTax,
			shows(openConfirmed),
		},
		"an exchange rate opens a finding": {
			onPageAt(0, 450000, in("CZK")),
			rate("CZK", 0, "25"),
			shows(openConfirmed),
		},
		"the engine's earlier snapshot is kept for it": {
			standard,
			at(60, engine(21000)),
			at(120, engine(22000)),
			kept(1),
			mapTo("Double"),
			shows(openConfirmed),
			onPageAt(180, 18000),
			kept(0),
		},
		"Google's earlier snapshot is kept for it": {
			onGoogleAt(0, 18000, net),
			unlisted(60),
			noTax,
			shows(openOnce),
		},
		"it adds no sighting": {
			onGoogleAt(0, 18000, net),
			noTax,
			onGoogleAt(60, 18000, net),
			recompare,
			shows(openOnce),
		},
		"what the page disproved stays closed": {
			onGoogleAt(0, 18000, net),
			onPageAt(60, 20000),
			noTax,
			shows(),
		},
		"a lapsed seller opens nothing": {
			onGoogleAt(0, 18000, net),
			unlisted(20, 40, 60),
			noTax,
			shows(),
		},
	}.run(t)
}

func TestAFindingWhoseEvidenceNoLongerHoldsIsWithdrawn(t *testing.T) {
	cosy := rooms(RoomMapping{Channel: "booking", RoomLabel: "Cosy King", RoomType: "Suite"})
	desk := taxes(TaxRule{Channel: "booking", Always: true, PerRoom: 2000})
	reason := func(h *hotel) { expect(h.t, "reason", h.findings[0].Withdrawal, RoomsChanged) }

	scenarios{
		"what is left of the undercut opens a new finding": {
			cosy,
			at(0, engine(20000, suite), engine(15000, label("Classic")), page(14000, label("Cosy King"))),
			rooms(),
			shows("withdrawn confirmed 20000 14000", "open seen_once 15000 14000"),
			reason,
		},
		"a tax rule that closes the gap is no fix": {
			onPage, desk, shows("withdrawn confirmed 20000 18000"),
		},
		"evidence is judged even when its snapshots are gone": {
			onPage, at(60, engine(soldOut), page(18000)), desk, shows("withdrawn confirmed 20000 18000"),
		},
		"a gap that only narrows keeps its finding": {
			onPage, taxes(TaxRule{Channel: "booking", Always: true, PerRoom: 500}), shows("open confirmed 20000 18500"),
		},
		"an earlier page does not disprove a later Google price": {
			onPageAt(0, 20000), onGoogleAt(15, 18000), rooms(), shows(openOnce),
		},
		"a page that Google has since cleared opens nothing": {
			onPageAt(0, 18000, free),
			onGoogleAt(60, 18000),
			onGoogleAt(120, 20000),
			rooms(),
			shows("fixed seen_once 20000 18000"),
		},
		"a dismissal outlasts a change and its reverse": {
			onPage, dismiss, desk, taxes(), shows("dismissed confirmed 20000 18000"),
		},
		"a later price that can now be compared is a fix": {
			onPage, onPageAt(60, 20000, net), taxes(TaxRule{}), shows("fixed confirmed 20000 18000"),
		},
	}.run(t)
}

func TestAChangeOfSettingsIsUndoneByItsReverse(t *testing.T) {
	const withdrawn = "withdrawn confirmed 20000 18000"
	desk := taxes(TaxRule{Channel: "booking", Always: true, PerRoom: 2000})
	dearerHotel := taxes(TaxRule{Channel: Direct, Always: true, PerRoom: 4000})
	hotelSoldOut := at(60, engine(soldOut), page(18000))

	scenarios{
		"though the hotel has since sold out": {
			onPage, hotelSoldOut, desk, taxes(), shows(withdrawn, openConfirmed),
		},
		"though the seller was since read alone": {
			onPage, at(60, page(18000)), desk, taxes(), shows(withdrawn, openConfirmed),
		},
		"but not after newer prices": {
			onPage, desk, onPageAt(30, 20000), hotelSoldOut, taxes(), shows(withdrawn),
		},
		"nor after a user has marked the finding as fixed": {
			onPage, hotelSoldOut, desk, taxes(), markFixed(90), desk, taxes(),
			shows(withdrawn, "fixed confirmed 20000 18000"),
		},
		"nor under settings that still refute the evidence": {
			onPage, hotelSoldOut, desk, rooms(RoomMapping{"booking", "", "Double", "Suite"}), taxes(), shows(withdrawn),
		},
		"a dismissal that a wider gap ended holds again": {
			onPage, dismiss, dearerHotel, taxes(),
			shows("dismissed confirmed 20000 18000", withdrawn),
		},
	}.run(t)
}

func TestUnchangedSettingsChangeNoFinding(t *testing.T) {
	const lostItsList = "withdrawn seen_once 20000 17000"
	outdatedList := []step{
		onGoogle, at(1, priceList(20000)), at(40, page(17000)), at(50, hotelOnGoogle(25000)),
	}

	scenarios{
		"what is left after an outdated list has opened already": append(
			outdatedList, shows(lostItsList, openOnce), recompare, shows(lostItsList, openOnce),
		),
		"a second sighting from before a fix stays out of the next finding": {
			onPage, onGoogleAt(20, 18000), onGoogleAt(60, 18000), onPageAt(100, 20000),
			onPageAt(140, 17000, label("Standard")),
			recompare,
			shows("fixed confirmed 20000 18000", "open seen_once 20000 17000"),
		},
	}.run(t)
}
