package plan

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

const (
	// longestTried is how many nights the planner goes up to where one is not on sale.
	longestTried = 3

	// Hotels lift a minimum stay as the date nears, so one night is tried again after this long.
	lengthKeptFor = 21 * day

	// A minimum stay usually returns each week. This is how far back the same weekday is looked at.
	weeksToLookBack = 6
)

// length is how many nights it takes to book an arrival, as far as reads have shown.
type length struct {
	_        struct{} `cbor:",toarray"`
	Nights   int
	Closed   bool // none of the lengths that were tried is on sale
	LearntAt chrono.Instant
}

// Stays lists the stays in range, nearest first. Where one night is not on sale, a longer stay takes its place.
func (h *Hotel) Stays(now chrono.Instant) []parity.Stay {
	today := now.Date(h.Zone)
	stays := make([]parity.Stay, 0, h.NightsAhead*len(h.PartySizes)*len(h.StayLengths))
	for ahead := range chrono.Date(h.NightsAhead) {
		stays = h.appendStays(stays, today+ahead, now)
	}
	return stays
}

func (h *Hotel) appendStays(stays []parity.Stay, arrival chrono.Date, now chrono.Instant) []parity.Stay {
	for _, guests := range h.PartySizes {
		for _, planned := range h.StayLengths {
			nights := planned
			if planned == 1 {
				nights = h.ShortestOnSale(arrival, guests, now)
			}
			if nights == planned || !slices.Contains(h.StayLengths, nights) {
				stays = append(stays, parity.NewStay(arrival, nights, guests))
			}
		}
	}
	return stays
}

// staysOn is those of Stays that can be read on a route.
func (h *Hotel) staysOn(route Route, now chrono.Instant) []parity.Stay {
	return slices.DeleteFunc(h.Stays(now), func(stay parity.Stay) bool { return !h.canRead(route, stay, now) })
}

// canRead reports that a route's provider takes the party, and that a page would have a price to be held against.
func (h *Hotel) canRead(route Route, stay parity.Stay, now chrono.Instant) bool {
	if route == Page && h.UsesPriceList && now >= h.listedAt(stay).Add(parity.ListLifetime) {
		return false
	}

	most := h.Allowances[route].MaxGuests
	return most == 0 || stay.Occupancy <= most
}

// ShortestOnSale is how many nights to ask for in place of one. For an arrival that has not been tried, it is what
// the last two tried on that weekday have both needed.
func (h *Hotel) ShortestOnSale(arrival chrono.Date, guests int, now chrono.Instant) int {
	if known, found := h.learntLength(arrival, guests, now); found {
		return known.Nights
	}

	latest := 0
	for weeks := chrono.Date(1); weeks <= weeksToLookBack; weeks++ {
		earlier, found := h.learntLength(arrival-7*weeks, guests, now)
		switch {
		case !found:
			continue
		case earlier.Nights == latest:
			return latest
		case latest != 0, earlier.Nights == 1:
			return 1
		}
		latest = earlier.Nights
	}
	return 1
}

func (h *Hotel) learntLength(arrival chrono.Date, guests int, now chrono.Instant) (length, bool) {
	known, found := h.Memory.Learnt.Lengths[keyOf(parity.NewStay(arrival, 1, guests))]
	return known, found && now < known.LearntAt.Add(lengthKeptFor)
}

func (h *Hotel) learnLength(stay parity.Stay, known length) {
	put(&h.Memory.Learnt.Lengths, keyOf(parity.NewStay(stay.Date, 1, stay.Occupancy)), known)
}

// RecordOnSale remembers that a stay can be booked.
func (h *Hotel) RecordOnSale(stay parity.Stay, now chrono.Instant) {
	if stay.Nights == 1 {
		h.learnLength(stay, length{Nights: 1, LearntAt: now})
	}
}

// RecordNotOnSale remembers that a stay cannot be booked, so that a longer one is read in its place.
// minNights is the hotel's minimum stay for that arrival, or zero if the source did not say.
func (h *Hotel) RecordNotOnSale(stay parity.Stay, minNights int, now chrono.Instant) {
	known, found := h.learntLength(stay.Date, stay.Occupancy, now)

	switch {
	case minNights > stay.Nights && minNights <= parity.MaxNights:
		h.learnLength(stay, length{Nights: minNights, LearntAt: now})
	case found && known.Closed:
		// The longer stays were tried lately.
	case stay.Nights != h.ShortestOnSale(stay.Date, stay.Occupancy, now):
		// The stay was read for a reason of its own, and says nothing of shorter ones.
	case stay.Nights < longestTried:
		h.learnLength(stay, length{Nights: stay.Nights + 1, LearntAt: now})
	default:
		h.learnLength(stay, length{Nights: 1, Closed: true, LearntAt: now})
	}
}
