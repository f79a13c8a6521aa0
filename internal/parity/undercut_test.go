package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func onPageAt(minutes int, price money.Minor, traits ...trait) step {
	return at(minutes, engine(20000), page(price, traits...))
}

func onGoogleAt(minutes int, price money.Minor, traits ...trait) step {
	return at(minutes, hotelOnGoogle(20000), google(price, traits...))
}

func TestAnUndercutIsTrustedByWhereAndHowOftenItWasSeen(t *testing.T) {
	named := label("Double")

	scenarios{
		"an unknown term keeps it from being confirmed": {
			onPageAt(0, 18000, free),
			onPageAt(60, 18000, free),
			shows(openOnce),
		},
		"Google never confirms": {
			at(0, hotelOnGoogle(20000, named), google(18000, named)),
			shows(openOnce),
		},
		"it is seen twice after 30 minutes": {
			onGoogle,
			onGoogleAt(30, 18000),
			shows(openTwice),
		},
		"it is not seen twice any sooner": {
			onGoogleAt(0, 18000, tick),
			onGoogleAt(30, 18000),
			shows(openOnce),
		},
		"the wait counts from the first sighting": {
			onGoogle,
			onGoogleAt(29, 18000),
			shows(openOnce),
			onGoogleAt(40, 18000),
			shows(openTwice),
		},
		"both prices may move by 1%": {
			onGoogle,
			at(30, hotelOnGoogle(20200), google(17820)),
			shows("open seen_twice 20200 17820"),
			opening(18000),
		},
		"the seller's price may move no further": {
			onGoogle,
			onGoogleAt(30, 18181),
			shows("open seen_once 20000 18181"),
		},
		"the hotel's price may move no further": {
			onGoogle,
			at(30, hotelOnGoogle(19799), google(18000)),
			shows("open seen_once 19799 18000"),
		},
		"another tax flag is no second sighting": {
			onGoogle,
			onGoogleAt(30, 18000, gross),
			shows(openOnce),
		},
		"another currency is no second sighting": {
			rate("CHF", 0, "1"),
			onGoogle,
			onGoogleAt(30, 18000, in("CHF")),
			shows(openOnce),
		},
		"a mismatch starts the wait again": {
			onGoogleAt(0, 17000),
			onGoogleAt(30, 18000),
			onGoogleAt(59, 18000),
			shows(openOnce),
			onGoogleAt(60, 18050),
			shows("open seen_twice 20000 18050"),
			opening(18000),
		},
		"the hotel's ad gives no sighting": {
			onGoogle,
			at(30, hotelOnGoogle(20000, ad), google(18000)),
			shows(openOnce),
			onGoogleAt(45, 18000),
			shows(openTwice),
		},
		"the engine gives no sighting": {
			at(0, engine(20000), google(18000)),
			onGoogleAt(30, 18000),
			shows(openOnce),
		},
		"parity clears the sighting": {
			onGoogle,
			onGoogleAt(15, 20000),
			onGoogleAt(30, 18000),
			shows("fixed seen_once 20000 18000", openOnce),
		},
		"a closed finding does not clear the sighting": {
			onGoogle,
			unlisted(11, 22, 33),
			onGoogleAt(44, 18050),
			shows("lapsed seen_once 20000 18000", "open seen_twice 20000 18050"),
			opening(18000),
		},
	}.run(t)
}
