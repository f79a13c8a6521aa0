package parity

import "testing"

func TestSomePricesAreShownButNeverCompared(t *testing.T) {
	setAside := func(h *hotel) { expect(h.t, "reads set aside", len(h.state.Excluded), 1) }

	scenarios{
		"a seller's ad is left out": {
			at(0, hotelOnGoogle(20000), google(18000, ad)),
			shows(),
			setAside,
		},
		"a member price is left out": {
			at(0, engine(20000), page(18000, member)),
			shows(),
			setAside,
		},
		"a mobile price is left out": {
			at(0, engine(20000), page(18000, mobile)),
			shows(),
			setAside,
		},
		"the hotel's member price hides no undercut": {
			at(0, engine(20000), engine(17000, member), page(18000)),
			shows(openConfirmed),
		},
		"a seller's price for fewer guests is left out": {
			at(0, engine(20000), page(18000, guests(1))),
			shows(),
			setAside,
		},
		"a seller's price for more guests is compared": {
			at(0, engine(20000, guests(2)), page(18000, guests(3))),
			shows(openConfirmed),
		},
		"the hotel's price for fewer guests is left out": {
			at(0, engine(20000, guests(1)), page(18000)),
			shows(),
			notCompared("the hotel's price is for one guest"),
		},
		"the hotel's price for more guests is left out": {
			at(0, hotelOnGoogle(20000, guests(3)), google(18000)),
			shows(),
			notCompared("the hotel's price is for three guests"),
		},
		"what is left out closes nothing": {
			onPage,
			at(60, engine(20000), page(20000, member)),
			shows(openConfirmed),
		},
		"what is left out starts no round": {
			at(0, page(1, member), hotelOnGoogle(20000, later(8)), google(18000, later(12))),
			shows(openOnce),
		},
	}.run(t)
}
