package demo

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
)

// properties are the invented hotels.
var properties = []*property{almorenga, vrbolin, marrowgate, felderlin, saltgrass, kosatec}

const (
	atlanticEurope = "Atlantic Europe"
	centralEurope  = "Central Europe"
)

// regions are the group's two. The resort is in neither.
var regions = map[string][]*property{
	atlanticEurope: {almorenga, marrowgate},
	centralEurope:  {vrbolin, felderlin, kosatec},
}

// wholesaleLeak is the same at three hotels, so that their cases make a pattern.
var wholesaleLeak = episode{by: channels{"vio"}, effect: repriced(-24), nights: between(17, 19), from: -6 * day}

// almorenga has been read by the scheduler since yesterday.
var almorenga = &property{
	Details:   hotel.Details{Name: "Casa Almorenga", Currency: money.EUR, Timezone: "Europe/Lisbon"},
	number:    1,
	usualRate: 168_00,
	sellers:   channels{booking, "expedia", "hotels", "agoda", "hrs", "vio", "super", "zenhotels"},
	episodes: []episode{
		{by: channels{booking}, effect: repriced(-8), nights: between(-14, -3), from: -26 * day, until: -21 * day},
		{by: channels{"agoda"}, effect: repriced(-5), nights: between(-4, 1), from: -17 * day, until: -14 * day},
		{by: channels{booking}, effect: onlyIn(double, repriced(-10)), nights: between(6, 11), from: -9 * day},
		{by: channels{booking}, effect: onlyIn(superior, repriced(-4)), nights: between(1, 2), from: -12 * time.Hour},
		{by: channels{"expedia", "hotels"}, effect: repriced(-7), nights: between(9, 12), from: -4 * day},
		wholesaleLeak,
		{by: channels{"super"}, effect: repriced(-21), nights: between(17, 19), from: -6 * day},
		{by: channels{"zenhotels"}, effect: repriced(-19), nights: between(17, 19), from: -5 * day},
		{by: channels{"hrs"}, effect: repriced(-5), nights: between(17, 18), from: -10 * day},

		// Only the scheduler sees this one: once, twice, on the page, and then fixed.
		{
			by:     channels{booking},
			effect: repriced(-14),
			nights: between(22, 23),
			from:   -googleLinked,
			until:  -10 * time.Hour,
		},

		// These are leaks, and a room that nobody has mapped.
		{
			by:     channels{direct, "expedia", "hotels", "hrs", "vio", "super", "zenhotels"},
			effect: soldOut,
			nights: between(13, 13),
			from:   -3 * day,
		},
		{by: channels{direct, booking}, effect: without(superior), nights: between(14, 14), from: -3 * day},
		{
			by:     channels{booking},
			effect: alsoSells(superior, saver, parity.Public, -4),
			nights: between(14, 14),
			from:   -3 * day,
		},
		{
			by:     channels{booking},
			effect: alsoSells(double, saverWithBreakfast, parity.Public, -3),
			nights: between(15, 16),
			from:   -3 * day,
		},
		{
			by:     channels{booking},
			effect: alsoSells(double, saver, parity.Member, -10),
			nights: between(24, 26),
			from:   -12 * day,
		},
		{
			by:     channels{booking},
			effect: alsoSells(courtyard, saver, parity.Public, 26),
			nights: between(3, 5),
			from:   -3 * day,
		},
	},
}

// vrbolin is linked to the providers as the demo starts, so its first reads run live.
var vrbolin = &property{
	Details:   hotel.Details{Name: "Hotel Vrbolín", Currency: "CZK", Timezone: "Europe/Prague"},
	number:    2,
	usualRate: 3200_00,
	sellers:   channels{booking, "expedia", "agoda", "trip", "vio"},
	episodes: []episode{
		{by: channels{"expedia"}, effect: repriced(-9), nights: between(-10, -2), from: -22 * day, until: -16 * day},
		{by: channels{booking}, effect: repriced(-12), nights: between(-1, 2), from: -13 * day, until: -11 * day},
		{by: channels{booking}, effect: deal(parity.SellerFunded, -6), nights: between(8, 11), from: -5 * day},
		{by: channels{"trip"}, effect: taxLeftOut, nights: between(10, 13), from: -8 * day},
		wholesaleLeak,

		// The hotel raises its price for a trade fair, and Agoda misses the update.
		{
			by:     channels{direct, booking, "expedia", "trip", "vio"},
			effect: repriced(18),
			nights: between(20, 22),
			from:   -2 * day,
		},

		// Found live. After five minutes, Check now finds it fixed.
		{
			by:     channels{booking},
			effect: onlyIn(double, repriced(-15)),
			nights: between(4, 4),
			from:   -time.Hour,
			until:  5 * time.Minute,
		},
	},
}

// marrowgate posts its own checks, which can see what phones are shown. Its weekends have a minimum stay.
var marrowgate = &property{
	Details:        hotel.Details{Name: "Marrowgate House", Currency: money.EUR, Timezone: "Europe/Dublin"},
	number:         3,
	usualRate:      214_00,
	weekendMinimum: 2,
	ignoresMinimum: "priceline",
	sellers:        channels{booking, "expedia", "priceline", "vio"},
	episodes: []episode{
		{by: channels{"priceline"}, effect: repriced(-25), nights: between(-8, 0), from: -24 * day, until: -15 * day},
		{by: channels{booking}, effect: repriced(-6), nights: between(1, 5), from: -12 * day, until: -8 * day},
		{
			by:     channels{booking},
			effect: onlyIn(double, deal(parity.PartnerOffer, -17)),
			nights: between(13, 14),
			from:   -4 * day,
		},
		{by: channels{direct}, effect: onGoogleOnly(repriced(6)), nights: between(24, 25), from: -2 * day},
		{
			by:     channels{booking},
			effect: alsoSells(double, saver, parity.Mobile, -10),
			nights: between(2, 6),
			from:   -7 * day,
		},
		wholesaleLeak,
	},
}

// felderlin has only sheets of lowest prices, which name no room and so confirm nothing.
var felderlin = &property{
	Details:   hotel.Details{Name: "Pension Felderlin", Currency: money.EUR, Timezone: "Europe/Vienna"},
	number:    4,
	route:     bySheet,
	usualRate: 96_00,
	sellers:   channels{booking, "expedia", "hrs"},
	episodes: []episode{
		{by: channels{booking}, effect: repriced(-7), nights: between(-6, -2), from: -19 * day, until: -12 * day},
		{by: channels{"expedia"}, effect: repriced(-6), nights: between(5, 6), from: -3 * day},
		{by: channels{booking}, effect: repriced(-11), nights: between(15, 15), from: -2 * day},
	},
}

// saltgrass has a resort fee that its engine shows and Booking.com leaves to the desk. That alone is no undercut.
var saltgrass = &property{
	Details:   hotel.Details{Name: "Saltgrass Key Resort", Currency: "USD", Timezone: "America/New_York"},
	number:    5,
	usualRate: 336_00,
	resortFee: 45_00,
	sellers:   channels{booking, "expedia", "priceline"},
	episodes: []episode{
		{by: channels{"expedia"}, effect: repriced(-6), nights: between(-9, -4), from: -20 * day, until: -16 * day},
		{by: channels{booking}, effect: onlyIn(double, repriced(-9)), nights: between(10, 12), from: -3 * day},
		{by: channels{"priceline"}, effect: lessTaxShown, nights: between(19, 20), from: -4 * day},
	},
}

// kosatec has no booking engine. It joins as the demo starts, with a price list and a minimum stay at weekends.
var kosatec = &property{
	Details:        hotel.Details{Name: "Penzion Kosatec", Currency: "CZK", Timezone: "Europe/Prague"},
	number:         6,
	route:          byPriceList,
	usualRate:      2100_00,
	weekendMinimum: 2,
	sellers:        channels{booking, "expedia"},
	episodes: []episode{
		{by: channels{booking}, effect: repriced(-13), nights: between(2, 8), weekendsOnly: true, from: -day},
	},
}
