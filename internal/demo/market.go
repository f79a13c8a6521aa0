package demo

import (
	"fmt"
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
	var hotels []sandbox.Hotel
	byNumber := map[uint32]*property{}
	for _, p := range properties {
		hotels = append(hotels, p.inSandbox())
		byNumber[p.number] = p
	}

	return sandbox.New(sandbox.Market{
		Clock:  m.now,
		Hotels: hotels,
		Rates:  map[money.Currency]money.Rate{"CZK": "24.8", "GBP": "0.86", "USD": "1.12"},
		Offers: func(h sandbox.Hotel, stay parity.Stay, at parity.Source) []parity.Reading {
			return m.readings(byNumber[h.Number], stay, at)
		},
	})
}

// readings is all that one source shows for a stay.
func (m market) readings(p *property, stay parity.Stay, at parity.Source) []parity.Reading {
	var all []parity.Reading
	for _, channel := range p.channelsAt(at) {
		all = append(all, m.channelReadings(p, stay, channel, at)...)
	}
	return all
}

func (m market) channelReadings(
	p *property, stay parity.Stay, channel parity.Channel, at parity.Source,
) []parity.Reading {
	reading := parity.Reading{Channel: channel, Stay: stay, Source: at}

	var offers []parity.Offer
	if minNights := p.minNights(stay.Date); stay.Nights < minNights && channel != p.ignoresMinimum {
		reading.MinNights = minNights
	} else {
		offers = m.offers(p, stay, channel, at)
	}

	switch {
	case len(offers) == 0 && at == parity.Google: // it never says that a channel is sold out
		return nil
	case len(offers) == 0:
		reading.SoldOut = true
		reading.ReadAt = m.now()
		return []parity.Reading{reading}
	case at == parity.Google || p.route == bySheet:
		offers = []parity.Offer{p.asLowestPrice(offers[0], channel, stay)}
	}

	var readings []parity.Reading
	for _, offer := range offers {
		offer.ReadAt = m.now()
		offer.Currency = p.Currency
		if offer.PreTaxPrice != 0 {
			offer.Taxes = parity.TaxesIncluded
		}
		if at != parity.SellerPage {
			offer.Price += p.resortFee * money.Minor(stay.Nights)
		}

		reading.Offer = offer
		readings = append(readings, reading)
	}
	return readings
}

// asLowestPrice is an offer as Google and rate-shopping sheets show it: rounded, and without its room or terms.
func (p *property) asLowestPrice(offer parity.Offer, channel parity.Channel, stay parity.Stay) parity.Offer {
	return parity.Offer{
		Price:       p.rounded(offer.Price),
		PreTaxPrice: p.rounded(offer.PreTaxPrice),
		Link:        fmt.Sprintf("https://%s.example/hotels/%d?night=%s", channel, p.number, stay.Date),
	}
}

// offers is what a channel asks for a stay, with the plainest room and rate first.
func (m market) offers(p *property, stay parity.Stay, channel parity.Channel, at parity.Source) []parity.Offer {
	offers := m.hotelsOwnPrices(p, stay, channel)

	quiet := true
	for _, e := range p.episodes {
		if !e.covers(stay.Date, p.Today(m.start), m.now().Sub(m.start)) {
			continue
		}
		quiet = false
		if slices.Contains(e.by, channel) {
			offers = e.effect(offers, at)
		}
	}

	// On most quiet nights the hotel keeps a little back for those who book direct.
	if quiet && channel != direct && p.roll(stay.Date, directAdvantage, 5) > 1 {
		offers = repriced(3+slices.Index(p.sellers, channel))(offers, at)
	}
	return offers
}

// hotelsOwnPrices is every room on every rate plan, as a channel describes them.
func (m market) hotelsOwnPrices(p *property, stay parity.Stay, channel parity.Channel) []parity.Offer {
	var nightlyRates []money.Minor
	for _, night := range stay.SingleNights() {
		nightlyRates = append(nightlyRates, m.rate(p, night))
	}

	var offers []parity.Offer
	for _, r := range rooms {
		for _, plan := range plansOnSale {
			var total money.Minor
			for _, rate := range nightlyRates {
				total += p.nightlyPrice(rate, r, plan)
			}
			offers = append(offers, withPrice(r.offer(channel, plan), total))
		}
	}
	return offers
}

// Percentages on top of a hotel's usual rate.
var (
	byMonth   = [...]int{time.January: -12, -10, -4, 4, 10, 16, 22, 22, 12, 4, -8, 2}
	byWeekday = [...]int{time.Sunday: -10, -4, 0, 0, 4, 18, 24}
)

const percentPerExtraGuest = 15

// rate is the hotel's price for one night in its plainest room.
func (m market) rate(p *property, night parity.Stay) money.Minor {
	date := night.Date.Time()
	percent := byMonth[date.Month()] + byWeekday[date.Weekday()]
	percent += p.roll(night.Date, demand, 7)
	percent += percentPerExtraGuest * (night.Occupancy - 2)
	percent += m.revisions(p, night.Date)

	return plusPercent(p.usualRate, percent)
}

// revisions is the percentage by which a rate has moved, once a week in the four weeks before its night.
// They stop three days before the demo starts, so that later changes are only those of the episodes.
func (m market) revisions(p *property, night chrono.Date) int {
	const weeks = 4

	lastRevision := min(m.now(), m.start.Add(-3*day))
	weeksAhead := int(max(0, night-p.Today(lastRevision))) / 7
	percentPerWeek := p.roll(night, revision, 4) - 1

	return max(0, weeks-weeksAhead) * percentPerWeek
}

const vatPercent = 10

func withPrice(offer parity.Offer, price money.Minor) parity.Offer {
	offer.Price = price
	offer.PreTaxPrice = price * 100 / (100 + vatPercent)
	return offer
}

func plusPercent(price money.Minor, percent int) money.Minor {
	return price * money.Minor(100+percent) / 100
}
