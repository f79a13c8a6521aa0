package parity

import "testing"

func TestASellerHasOneFindingThatShowsItsStrongestUndercut(t *testing.T) {
	scenarios{
		"the highest trust comes first": {
			at(0, engine(20000), page(19900), page(10000, label("Twin"))),
			shows("open confirmed 20000 19900"),
		},
		"meeting the thresholds comes second": {
			at(0, engine(10000), page(9000), engine(90000, suite), page(88000, suite)),
			shows("open confirmed 10000 9000"),
		},
		"the largest gap comes third": {
			at(0, engine(10000), page(8000), engine(30000, suite), page(27000, suite)),
			shows("open confirmed 30000 27000"),
		},
		"the lowest price comes last": {
			at(0, engine(20000), page(18000), engine(30000, suite), page(28000, suite)),
			shows(openConfirmed),
		},
		"each seller has its own": {
			at(0, engine(20000), page(18000), page(19000, by("expedia"))),
			shows(openConfirmed, "open confirmed 20000 19000"),
		},
		"equal trust updates it": {
			onPage,
			onPageAt(60, 19000),
			shows("open confirmed 20000 19000"),
			opening(18000),
		},
		"higher trust updates it": {
			onGoogleAt(0, 17000),
			onPageAt(60, 18000),
			shows(openConfirmed),
			opening(17000),
		},
		"lower trust does not update it": {
			onPage,
			onGoogleAt(60, 15000),
			onGoogleAt(120, 15000),
			shows(openConfirmed),
			opening(18000),
		},
		"one odd snapshot changes nothing": {
			onGoogle,
			onGoogleAt(30, 18000),
			onGoogleAt(60, 9000),
			shows(openTwice),
		},
		"a much older snapshot does not update it": {
			onGoogle,
			onPageAt(-31, 15000, free),
			shows(openOnce),
		},
		"a slightly older snapshot updates it": {
			onGoogle,
			onPageAt(-30, 15000, free),
			shows("open seen_once 20000 15000"),
		},
	}.run(t)
}
