package parity

import "testing"

func TestOneOfASellersComparisonsSpeaksForIt(t *testing.T) {
	decidedBy := func(want Source) step {
		return func(h *hotel) {
			both := NewRules(h.settings).Comparisons(h.state)
			expect(h.t, "deciding source", Deciding(&both[0], &both[1], start).Source, want)
		}
	}

	scenarios{
		"the page outranks Google of the same time": {onPageAt(0, 20000), onGoogleAt(30, 18000), decidedBy(SellerPage)},
		"a later Google price outranks the page":    {onPageAt(0, 20000), onGoogleAt(31, 18000), decidedBy(Google)},
		"Google cannot clear the page's undercut":   {onPage, onGoogleAt(600, 20000), decidedBy(SellerPage)},
		"a fresh undercut outranks a stale one":     {onPageAt(-1, 18000), onGoogleAt(600, 17000), decidedBy(Google)},
		"a page that was not compared says nothing": {at(0, page(18000)), onGoogleAt(-60, 20000), decidedBy(Google)},
	}.run(t)
}
