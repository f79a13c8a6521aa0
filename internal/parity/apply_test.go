package parity

import "testing"

func TestASellerIsPairedWithTheHotelsSnapshotOfTheSameTime(t *testing.T) {
	const alone = "the hotel's own price was not read at the same time"

	scenarios{
		"a page pairs with the engine of 30 minutes before": {
			at(0, engine(20000)),
			at(30, page(18000)),
			shows(openConfirmed),
		},
		"a page pairs with the engine of 30 minutes after": {
			at(0, page(18000)),
			at(30, engine(20000)),
			shows(openConfirmed),
		},
		"a later page pairs with nothing": {
			at(0, engine(20000)),
			at(30, page(18000, tick)),
			shows(),
			notCompared(alone),
		},
		"an earlier page pairs with nothing": {
			at(0, page(18000)),
			at(30, engine(20000, tick)),
			shows(),
		},
		"a page is compared with each fresh engine": {
			onPage,
			at(15, engine(21000)),
			at(30, engine(22000)),
			at(45, engine(23000)),
			shows("open confirmed 22000 18000"),
		},
		"a page never pairs with Google": {
			at(0, hotelOnGoogle(20000), page(18000)),
			shows(),
		},
		"Google pairs with Google first": {
			at(0, engine(25000), hotelOnGoogle(20000), google(18000)),
			shows(openOnce),
		},
		"the hotel's organic offers come before its ads": {
			at(0, hotelOnGoogle(17000, ad), hotelOnGoogle(20000), google(18000)),
			shows(openOnce),
		},
		"the hotel's ads come before its engine": {
			at(0, engine(25000), hotelOnGoogle(20000, ad), google(18000)),
			shows(openOnce),
		},
		"the engine stands in where Google lacks the hotel": {
			at(0, engine(20000), hotelOnGoogle(25000)),
			at(30, google(18000)),
			shows(openOnce),
		},
		"an older engine does not stand in": {
			at(0, engine(20000)),
			at(30, google(18000, tick)),
			shows(),
		},
		"Google does not pair with another round's Google": {
			at(0, hotelOnGoogle(20000)),
			at(1, google(18000)),
			shows(),
		},
		"Google is compared only when a round brings it": {
			at(0, google(18000)),
			at(1, engine(20000), hotelOnGoogle(20000)),
			shows(),
			recompare,
			shows(),
		},
		"the page is compared before Google": {
			at(0, engine(20000), page(18000), hotelOnGoogle(20000), google(15000)),
			shows(openConfirmed),
			opening(18000),
		},
		"nothing is compared while the hotel is sold out": {
			onPage,
			at(60, engine(soldOut), page(25000)),
			shows(openConfirmed),
			notCompared("the hotel is sold out"),
		},
		"nothing is compared while Google shows the hotel sold out": {
			at(0, engine(20000), hotelOnGoogle(soldOut), google(18000)),
			shows(),
		},
		"a seller that is sold out too is compared": {
			onPage,
			at(60, engine(soldOut), page(soldOut)),
			shows("fixed confirmed 20000 18000"),
		},
	}.run(t)
}
