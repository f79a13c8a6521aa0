package demo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/sandbox"
)

// market is what every channel asks at any time. It holds no state, so history and the providers agree.
type market struct {
	start chrono.Instant // of the demo, from which episodes count
	now   chrono.Clock
}

func (m market) providers() *sandbox.Sandbox {
	var known []sandbox.Hotel
	for _, p := range properties {
		known = append(known, p.listing())
	}
	return sandbox.New(sandbox.Market{
		Clock: m.now, Hotels: known, Rates: map[money.Currency]money.Rate{"CZK": "24.8", "GBP": "0.86", "USD": "1.12"},
		Offers: func(h sandbox.Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
			return m.readings(properties[slices.IndexFunc(properties, func(p *property) bool { return p.number == h.Number })], stay, at)
		},
	})
}

// readings is all that one source shows for a stay.
func (m market) readings(p *property, stay parity.Stay, at parity.Source) (all []parity.Reading) {
	for _, channel := range p.channelsAt(at) {
		offers := m.offers(p, stay, channel, at)
		if len(offers) == 0 && at != parity.Google {
			all = append(all, parity.Reading{Channel: channel, Stay: stay, Source: at, SoldOut: true, Offer: parity.Offer{ReadAt: m.now()}})
		}
		if len(offers) > 0 && (at == parity.Google || p.route == bySheet) {
			offers = []parity.Offer{p.lowestPrice(offers[0], channel, stay)}
		}
		for _, offer := range offers {
			offer.ReadAt, offer.Currency = m.now(), p.Currency
			if offer.PreTaxPrice != 0 {
				offer.Taxes = parity.TaxesIncluded
			}
			all = append(all, parity.Reading{Channel: channel, Stay: stay, Source: at, Offer: offer})
		}
	}
	return all
}

// lowestPrice is an offer as Google and rate-shopping sheets show it: rounded, and without its room or terms.
func (p *property) lowestPrice(offer parity.Offer, channel parity.Channel, stay parity.Stay) parity.Offer {
	return parity.Offer{
		Price: p.whole(offer.Price), PreTaxPrice: p.whole(offer.PreTaxPrice),
		Link: fmt.Sprintf("https://%s.example/hotels/%d?night=%s", channel, p.number, stay.Date),
	}
}

func (p *property) whole(price money.Minor) money.Minor {
	unit := p.Currency.Unit()
	return (price + unit/2) / unit * unit
}

// offers is a channel's price list, with the plainest room and rate first.
func (m market) offers(p *property, stay parity.Stay, channel parity.Channel, at parity.Source) (offers []parity.Offer) {
	rate := m.rate(p, stay)
	for _, r := range rooms {
		for _, plan := range []ratePlan{saver, flexible} {
			offers = append(offers, priced(r.offer(channel, plan), p.whole(plus(rate, r.extra+plan.extra))))
		}
	}
	night, quiet := stay.Date-p.Today(m.start), true
	for _, e := range p.episodes {
		if e.covers(night, m.now().Sub(m.start)) {
			if quiet = false; slices.Contains(e.channels, channel) {
				offers = e.effect(offers, at)
			}
		}
	}
	// On most quiet nights the hotel keeps a little back for those who book direct.
	if quiet && channel != parity.Direct && p.luck(stay.Date, 1, 5) > 1 {
		offers = repriced(3+slices.Index(p.sellers, channel))(offers, at)
	}
	return offers
}

// Percentages on top of a hotel's usual rate.
var (
	byMonth   = [...]int{time.January: -12, -10, -4, 4, 10, 16, 22, 22, 12, 4, -8, 2}
	byWeekday = [...]int{time.Sunday: -10, -4, 0, 0, 4, 18, 24}
)

// rate is the hotel's price for its plainest room.
func (m market) rate(p *property, stay parity.Stay) money.Minor {
	night := stay.Date.Time()
	percent := byMonth[night.Month()] + byWeekday[night.Weekday()] + p.luck(stay.Date, 2, 7) + 15*(stay.Occupancy-2)
	// It is revised as the night draws near, but not in the last days, whose changes are the episodes'.
	weeksAhead := max(0, stay.Date-p.Today(min(m.now(), m.start.Add(-3*day)))) / 7
	percent += (4 - int(min(weeksAhead, 4))) * (p.luck(stay.Date, 3, 4) - 1)
	return plus(p.usualRate, percent)
}

// luck is a number below n that is always the same for a hotel, a night and a purpose.
func (p *property) luck(night chrono.Date, purpose uint64, n int) int {
	return rand.New(rand.NewPCG(uint64(night), uint64(p.number)<<8|purpose)).IntN(n) //nolint:gosec // invented prices
}

const vatPercent = 10

func priced(offer parity.Offer, price money.Minor) parity.Offer {
	offer.Price, offer.PreTaxPrice = price, price*100/(100+vatPercent)
	return offer
}

func plus(price money.Minor, percent int) money.Minor { return price * money.Minor(100+percent) / 100 }
