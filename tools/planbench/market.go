package main

import (
	"math/rand/v2"

	"github.com/stayparity/stayparity/internal/base/money"
)

const (
	hoursPerDay = 24
	nightsAhead = 90

	// The first month fills the range with undercuts and first reads. The next three are measured.
	months     = 4
	warmUpDays = 31
	totalDays  = warmUpDays + 30 + 31 + 30
	totalHours = totalDays * hoursPerDay
	allNights  = totalDays + nightsAhead
)

// market is one hotel's prices and its cheapest seller's, for each night at each hour. It is drawn beforehand,
// so every way of reading meets the same one.
type market struct {
	own    [allNights][totalHours]money.Minor
	seller [allNights][totalHours]money.Minor
	lag    [allNights]int // the hours that the price calendar is behind

	random *rand.Rand
}

func newMarket(seed uint64) *market {
	m := &market{random: rand.New(rand.NewPCG(seed, 0))}

	for night := range allNights {
		price := money.Minor(m.between(150, 250) * 100)
		for hour := range totalHours {
			m.own[night][hour] = price
		}
		m.lag[night] = m.between(6, 72)
	}

	stale := m.changeOwnPrices()
	m.seller = m.own
	for _, s := range stale {
		for hour := s.from; hour < min(s.until, totalHours); hour++ {
			m.seller[s.night][hour] = min(m.seller[s.night][hour], s.price)
		}
	}

	for hour := range totalHours {
		if m.happensEvery(10) {
			m.startPromotion(hour)
		}
		if m.happensEvery(15) {
			m.startWholesaleLeak(hour)
		}
	}
	return m
}

// stalePrice is a seller's old price, which stands for some hours after the hotel has raised its own.
type stalePrice struct {
	night       int
	from, until int
	price       money.Minor
}

// changeOwnPrices moves up to a week of nights by 5 to 15%, twice a week. A seller lags behind a third of the rises.
func (m *market) changeOwnPrices() []stalePrice {
	var stale []stalePrice
	for hour := range totalHours {
		if !m.happensEvery(3.5) {
			continue
		}

		percent := 100 + m.between(5, 15)*(2*m.random.IntN(2)-1)
		lagsUntil := 0
		if percent > 100 && m.random.IntN(3) == 0 {
			lagsUntil = hour + m.between(6, 72)
		}

		first, last := m.someNights(hour, 1, 7)
		for night := first; night <= last; night++ {
			old := m.own[night][hour]
			for later := hour; later < totalHours; later++ {
				m.own[night][later] = old * money.Minor(percent) / 100
			}
			stale = append(stale, stalePrice{night: night, from: hour, until: lagsUntil, price: old})
		}
	}
	return stale
}

// startPromotion takes 8 to 15% off 3 to 21 nights in a row, for 2 to 7 days.
func (m *market) startPromotion(hour int) {
	first, last := m.someNights(hour, 3, 21)
	until := hour + m.between(2*hoursPerDay, 7*hoursPerDay)
	percentOff := m.between(8, 15)

	for night := first; night <= last; night++ {
		m.discount(night, hour, until, percentOff)
	}
}

// startWholesaleLeak takes 5 to 15% off three in five of 7 to 45 nights, for 5 to 20 days.
func (m *market) startWholesaleLeak(hour int) {
	first, last := m.someNights(hour, 7, 45)
	until := hour + m.between(5*hoursPerDay, 20*hoursPerDay)
	percentOff := m.between(5, 15)

	for night := first; night <= last; night++ {
		if m.random.IntN(5) < 3 {
			m.discount(night, hour, until, percentOff)
		}
	}
}

func (m *market) discount(night, from, until, percentOff int) {
	for hour := from; hour < min(until, totalHours); hour++ {
		m.seller[night][hour] = min(m.seller[night][hour], m.own[night][hour]*money.Minor(100-percentOff)/100)
	}
}

// someNights draws a run of nights that starts within the range.
func (m *market) someNights(hour, fewest, most int) (first, last int) {
	first = hour/hoursPerDay + m.random.IntN(nightsAhead)
	return first, min(first+m.between(fewest, most), allNights) - 1
}

func (m *market) happensEvery(days float64) bool { return m.random.Float64()*days*hoursPerDay < 1 }

func (m *market) between(least, most int) int { return least + m.random.IntN(most-least+1) }

func (m *market) undercut(night, hour int) bool { return m.seller[night][hour] < m.own[night][hour] }

// calendarPrice is the night's lowest price as it was some hours ago.
func (m *market) calendarPrice(night, hour int) money.Minor {
	return m.seller[night][max(hour-m.lag[night], 0)]
}
