package demo

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/sandbox"
)

// property is an invented hotel, and what happens to its prices.
type property struct {
	hotel.Details
	number    uint32
	route     route
	usualRate money.Minor
	sellers   []parity.Channel
	episodes  []episode
}

// route is how a hotel's past prices come in.
type route uint8

const (
	byCheck route = iota // Google, the booking engine and Booking.com's page
	bySheet              // each channel's lowest price
)

const (
	direct                 = parity.Direct
	booking parity.Channel = "booking"
)

func (p *property) listing() sandbox.Hotel {
	return sandbox.Hotel{Number: p.number, Name: p.Name, Currency: p.Currency, Zone: p.Zone()}
}

func (p *property) sources() []parity.Source {
	if p.route == bySheet {
		return []parity.Source{parity.BookingEngine, parity.SellerPage}
	}
	return []parity.Source{parity.BookingEngine, parity.SellerPage, parity.Google}
}

func (p *property) channelsAt(at parity.Source) []parity.Channel {
	switch {
	case at == parity.BookingEngine:
		return by(direct)
	case at == parity.Google:
		return append(by(direct), p.sellers...)
	case p.route == bySheet:
		return p.sellers
	}
	return by(booking)
}

var properties = []*property{almorenga, vrbolin, marrowgate, felderlin}

// almorenga has been read by the scheduler since yesterday.
var almorenga = &property{
	Details: hotel.Details{Name: "Casa Almorenga", Currency: money.EUR, Timezone: "Europe/Lisbon"}, number: 1, usualRate: 168_00,
	sellers: by(booking, "expedia", "hotels", "agoda", "hrs", "vio", "super", "zenhotels"),
	episodes: []episode{
		{by(booking), repriced(-8), -14, -3, -26 * day, -21 * day},
		{by("agoda"), repriced(-5), -4, 1, -17 * day, -14 * day},
		{by(booking), onlyIn(double, repriced(-10)), 6, 11, -9 * day, forever},
		{by(booking), onlyIn(superior, repriced(-4)), 1, 2, -12 * time.Hour, forever},
		{by("expedia", "hotels"), repriced(-7), 9, 12, -4 * day, forever},
		{by("vio"), repriced(-24), 17, 19, -6 * day, forever},
		{by("super"), repriced(-21), 17, 19, -6 * day, forever},
		{by("zenhotels"), repriced(-19), 17, 19, -5 * day, forever},
		{by("hrs"), repriced(-5), 17, 18, -10 * day, forever},
		// Only the scheduler sees this one: once, twice, on the page, and then fixed.
		{by(booking), repriced(-14), 22, 23, -googleLinked, -10 * time.Hour},

		{by(direct, "expedia", "hotels", "hrs", "vio", "super", "zenhotels"), soldOut, 13, 13, -3 * day, forever},
		{by(direct, booking), without(superior), 14, 14, -3 * day, forever},
		{by(booking), alsoSells(superior, saver, parity.Public, -4), 14, 14, -3 * day, forever},
		{by(booking), alsoSells(double, saverWithBreakfast, parity.Public, -3), 15, 16, -3 * day, forever},
		{by(booking), alsoSells(double, saver, parity.Member, -10), 24, 26, -12 * day, forever},
		{by(booking), alsoSells(courtyard, saver, parity.Public, 26), 3, 5, -3 * day, forever},
	},
}

// vrbolin is linked to the providers as the demo starts, so its first sweep runs live.
var vrbolin = &property{
	Details: hotel.Details{Name: "Hotel Vrbolín", Currency: "CZK", Timezone: "Europe/Prague"}, number: 2, usualRate: 3200_00,
	sellers: by(booking, "expedia", "agoda", "trip"),
	episodes: []episode{
		{by("expedia"), repriced(-9), -10, -2, -22 * day, -16 * day},
		{by(booking), repriced(-12), -1, 2, -13 * day, -11 * day},
		{by(booking), deal(parity.SellerFunded, -6), 8, 11, -5 * day, forever},
		{by("trip"), taxLeftOut, 10, 13, -8 * day, forever},
		// The hotel raises its price for a trade fair, and Agoda misses the update.
		{by(direct, booking, "expedia", "trip"), repriced(18), 20, 22, -2 * day, forever},
		// Found live. After five minutes, Check now finds it fixed.
		{by(booking), onlyIn(double, repriced(-15)), 4, 4, -time.Hour, 5 * time.Minute},
	},
}

// marrowgate posts its own checks, which can see what phones are shown.
var marrowgate = &property{
	Details: hotel.Details{Name: "Marrowgate House", Currency: money.EUR, Timezone: "Europe/Dublin"}, number: 3, usualRate: 214_00,
	sellers: by(booking, "expedia", "priceline"),
	episodes: []episode{
		{by("priceline"), repriced(-25), -8, 0, -24 * day, -15 * day},
		{by(booking), repriced(-6), 1, 5, -12 * day, -8 * day},
		{by(booking), onlyIn(double, deal(parity.PartnerOffer, -17)), 13, 14, -4 * day, forever},
		{by(direct), onGoogleOnly(repriced(6)), 24, 25, -2 * day, forever},
		{by(booking), alsoSells(double, saver, parity.Mobile, -10), 2, 6, -7 * day, forever},
	},
}

// felderlin has only sheets of lowest prices, which name no room and so confirm nothing.
var felderlin = &property{
	Details: hotel.Details{Name: "Pension Felderlin", Currency: money.EUR, Timezone: "Europe/Vienna"}, number: 4, usualRate: 96_00,
	route: bySheet, sellers: by(booking, "expedia", "hrs"),
	episodes: []episode{
		{by(booking), repriced(-7), -6, -2, -19 * day, -12 * day},
		{by("expedia"), repriced(-6), 5, 6, -3 * day, forever},
		{by(booking), repriced(-11), 15, 15, -2 * day, forever},
	},
}
