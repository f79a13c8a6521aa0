package parity

import "testing"

// lacks is why the open finding is not confirmed.
func lacks(want ...string) step {
	return func(h *hotel) {
		var got []string
		for _, shortfall := range h.latest().Shortfalls() {
			got = append(got, shortfall.Text)
		}
		expect(h.t, "shortfalls", got, want)
	}
}

func TestAnUndercutSaysWhatItLacksToBeConfirmed(t *testing.T) {
	scenarios{
		"a confirmed one lacks nothing": {onPage, lacks()},
		"one on Google lacks both sources": {
			onGoogle,
			lacks(
				"Your price is the one on Google, not from your booking engine or a price list.",
				"The seller's price is the one on Google, not from its own page.",
			),
		},
		"a seller's room can lack a match": {
			rooms(),
			onPageAt(0, 18000, label("Cosy")),
			lacks("The seller's room “Cosy” is not matched with a room type."),
		},
		"the hotel's rate plan can lack a match": {
			at(0, engine(20000, plan("BAR")), page(18000, breakfast, free)),
			lacks("Your rate plan “BAR” is not matched with one that gives its board and cancellation terms."),
		},
		"a price can lack a term": {
			at(0, engine(20000, breakfast), page(18000)),
			lacks("The seller's price does not state its board."),
		},
	}.run(t)
}

func TestTheSourcesOfAStaySetTheTrustThatItCanReach(t *testing.T) {
	reaches := func(want Trust) step {
		return func(h *hotel) { expect(h.t, "reachable trust", h.state.ReachableTrust(), want) }
	}
	typedIn := func(r *Reading) { r.Origin = &Origin{Kind: TypedIn, ID: 1} }

	scenarios{
		"the hotel alone reaches none":      {at(0, engine(20000)), reaches(0)},
		"Google reaches seen twice":         {onGoogle, reaches(SeenTwice)},
		"a page and the engine confirm":     {onPage, reaches(Confirmed)},
		"a page and a price list confirm":   {at(0, priceList(20000), page(20000)), reaches(Confirmed)},
		"a page with no rooms is seen once": {onPageAt(0, 18000, label("")), reaches(SeenOnce)},
		"what was typed in is not a source": {at(0, engine(20000, typedIn), page(18000, typedIn)), reaches(0)},
	}.run(t)
}
