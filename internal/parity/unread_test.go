package parity

import "testing"

func TestAColumnThatWasNotUnderstoodCapsTrust(t *testing.T) {
	bundle := func(cell string) trait {
		return func(r *Reading) { r.Unread = NewUnreadCells([]string{"Notes", "Bundle"}, []string{"x", cell}) }
	}

	scenarios{
		"rows that differ in it are only seen once": {
			at(0, engine(20000, bundle("Spa")), page(18000, bundle(""))),
			shows(openOnce),
			lacks("The two offers may differ under Bundle, which the import did not understand."),
		},
		"they are never seen twice": {
			at(0, hotelOnGoogle(20000, bundle("Spa")), google(18000, bundle(""))),
			at(60, hotelOnGoogle(20000, bundle("Spa")), google(18000, bundle(""))),
			shows(openOnce),
		},
		"rows that agree in it are confirmed": {
			at(0, engine(20000, bundle("Spa")), page(18000, bundle("Spa"))), shows(openConfirmed),
		},
		"a row of a file without the column differs": {
			at(0, engine(20000, imported(1)), page(18000, imported(1), bundle("Spa"))), shows(openOnce),
		},
		"a price that is from no file differs, on either side": {
			at(0, engine(20000), page(18000, imported(1), bundle("Spa"))),
			shows(openOnce),
			at(60, engine(20000, imported(2), bundle("Spa")), page(18000)),
			shows(openOnce),
		},
		"a summed price differs if any of its nights does": {
			staying(2),
			listedNights(0, []Reading{priceList(20000, bundle(""))}, []Reading{priceList(20000, bundle("Spa"))}),
			at(0, page(36000, bundle(""))),
			shows(openOnce),
			lacks("The two offers may differ under Bundle, which the import did not understand."),
		},
		"a summed price agrees if all of its nights do": {
			staying(2),
			listedNights(0, []Reading{priceList(20000, bundle("Spa"))}, []Reading{priceList(20000, bundle("Spa"))}),
			at(0, page(36000, bundle("Spa"))),
			shows(openConfirmed),
		},
	}.run(t)
}
