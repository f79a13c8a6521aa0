package demo

import (
	"math/rand/v2"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/sandbox"
)

// property is an invented hotel, and what happens to its prices.
type property struct {
	hotel.Details
	number uint32
	route  route

	usualRate money.Minor
	resortFee money.Minor // a night; it is in every price except those on Booking.com's page

	weekendMinimum int            // nights, for arrivals on Friday and Saturday
	ignoresMinimum parity.Channel // a seller that sells single nights all the same

	sellers  channels
	episodes []episode
}

// route is how a hotel's prices come in.
type route uint8

const (
	byCheck     route = iota // Google, the booking engine and Booking.com's page
	bySheet                  // each channel's lowest price
	byPriceList              // its own price list, with Google and Booking.com's page; it has no engine, and no past
)

type channels []parity.Channel

const (
	direct                 = parity.Direct
	booking parity.Channel = "booking"
)

func (p *property) inSandbox() sandbox.Hotel {
	return sandbox.Hotel{Number: p.number, Name: p.Name, Currency: p.Currency, Zone: p.Zone()}
}

func (p *property) sources() []parity.Source {
	if p.route == bySheet {
		return []parity.Source{parity.BookingEngine, parity.SellerPage}
	}
	return []parity.Source{parity.BookingEngine, parity.SellerPage, parity.Google}
}

func (p *property) channelsAt(at parity.Source) channels {
	switch {
	case at == parity.BookingEngine:
		return channels{direct}
	case at == parity.Google:
		return append(channels{direct}, p.sellers...)
	case p.route == bySheet:
		return p.sellers
	default:
		return channels{booking}
	}
}

// minNights is the shortest stay that the hotel sells for an arrival.
func (p *property) minNights(arrival chrono.Date) int {
	if isWeekend(arrival) {
		return max(p.weekendMinimum, 1)
	}
	return 1
}

func isWeekend(night chrono.Date) bool {
	weekday := night.Time().Weekday()
	return weekday == time.Friday || weekday == time.Saturday
}

// nightlyPrice is that of a room on a rate plan, given the night's rate for the plainest.
func (p *property) nightlyPrice(rate money.Minor, r room, plan ratePlan) money.Minor {
	return p.rounded(plusPercent(rate, r.surcharge+plan.surcharge))
}

// rounded is a price in whole units.
func (p *property) rounded(price money.Minor) money.Minor {
	unit := p.Currency.Unit()
	return (price + unit/2) / unit * unit
}

// chance is one of the things about a night that are left to chance.
type chance uint64

const (
	directAdvantage chance = iota + 1
	demand
	revision
)

// roll is a number below n that is always the same for a hotel, a night and a chance.
func (p *property) roll(night chrono.Date, what chance, n int) int {
	return rand.New(rand.NewPCG(uint64(night), uint64(p.number)<<8|uint64(what))).IntN(n)
}
