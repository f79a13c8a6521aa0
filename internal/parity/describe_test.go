package parity

import "testing"

func TestTermsThatNeitherSideStatedAreNotCalledTheSame(t *testing.T) {
	worded := func(want string) step {
		return func(h *hotel) { expect(h.t, "terms", h.latest().TermsText(), want) }
	}

	scenarios{
		"stated terms are the same": {
			at(0, engine(20000, breakfast, free), page(18000, breakfast, free)),
			worded("the same room, board and cancellation terms"),
		},
		"unstated terms are named as such": {
			onPage, worded("the same room; neither price states its board or cancellation terms"),
		},
	}.run(t)
}

func TestAnOfferIsDescribedWithWhatIsKnownOfIt(t *testing.T) {
	undated := func(r *Reading) { r.Origin = &Origin{Kind: FromImport, ID: 1, File: "rates.csv", Undated: true} }
	h := newHotel(t).run(at(0, engine(20000), page(18000, undated, freeUntil(1))))

	described := Describe(&h.latest().Seller)
	expect(t, "line", described.String(), "€180.00 (Double, free cancellation until 30 March 2027)")
	expect(t, "origin", described.Origin, "from the file rates.csv, which does not say when it was read")
	expect(t, "unstated", described.Unstated, []string{"board", "taxes"})
}
