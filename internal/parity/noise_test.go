package parity

import "testing"

func TestAGapThatRoundingOrConversionExplainsIsNoUndercut(t *testing.T) {
	czk, yen, dinar := in("CZK"), in("JPY"), in("KWD")

	scenarios{
		"a cent on the page counts": {
			at(0, engine(20000), page(19999)),
			shows("open confirmed 20000 19999"),
		},
		"less than a cent does not count": {
			rate("CZK", 0, "25"),
			at(0, engine(500000, czk), page(499990, czk)),
			shows(),
		},
		"an equal or higher price does not count": {
			at(0, engine(20000), page(20000), page(20001)),
			shows(),
		},
		"one euro on Google is noise": {
			at(0, hotelOnGoogle(20000), google(19900)),
			shows(),
		},
		"a cent more than a euro counts": {
			at(0, hotelOnGoogle(20000), google(19899)),
			shows("open seen_once 20000 19899"),
		},
		"one dinar on Google is noise": {
			rate("KWD", 0, "0.5"),
			at(0, hotelOnGoogle(100000, dinar), google(99000, dinar)),
			shows(),
		},
		"the gap is judged before rounding": {
			rate("KWD", 0, "0.5"),
			at(0, hotelOnGoogle(100000, dinar), google(98999, dinar)),
			shows("open seen_once 20000 19800"),
		},
		"one yen on Google is noise": {
			rate("JPY", 0, "50"),
			at(0, hotelOnGoogle(10000, yen), google(9999, yen)),
			shows(),
		},
		"two yen count": {
			rate("JPY", 0, "50"),
			at(0, hotelOnGoogle(10000, yen), google(9998, yen)),
			shows("open seen_once 20000 19996"),
		},
		"1% across currencies is noise": {
			rate("CZK", 0, "25"),
			at(0, engine(20000), page(495000, czk)),
			shows(),
		},
		"just over 1% counts": {
			rate("CZK", 0, "25"),
			at(0, engine(20000), page(494999, czk)),
			shows("open confirmed 20000 19800"),
		},
		"both kinds of noise apply on Google": {
			rate("CZK", 0, "25"),
			at(0, hotelOnGoogle(20000), google(495000, czk)),
			shows(),
		},
	}.run(t)
}

func TestGoogleMayRoundEachNight(t *testing.T) {
	newHotel(t).run(
		staying(3),
		at(0, hotelOnGoogle(60000), google(59700)), shows(),
		at(60, hotelOnGoogle(60000), google(59697)), shows("open seen_once 20000 19899"),
	)
}
