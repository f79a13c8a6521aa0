package source

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// Asked is what a parser knows besides the reply. The parts of the stay that are zero are left to the reply.
type Asked struct {
	Stay  parity.Stay
	At    chrono.Instant // when the reply came
	Today chrono.Date    // at the hotel, at that time

	// Lenient accepts what is good enough to look at, but not to alert on.
	Lenient bool
}

// A saved reply that was cut down may have lost its stay and time. It is then read as one night
// for two on 1 January 2000.
const (
	defaultDay    chrono.Date = 10957
	defaultGuests int         = 2
)

// Saved is for a reply from a file, which may be for any stay.
func Saved() Asked {
	return Asked{At: chrono.InstantOf(defaultDay.Time()), Lenient: true}
}

// Stated is what a reply says that it is about. Any of it may be zero.
type Stated struct {
	CheckIn  chrono.Date
	CheckOut chrono.Date
	Adults   int
	Children int
	At       chrono.Instant
}

func (s Stated) hasDates() bool { return s.CheckIn != 0 && s.CheckOut != 0 }

// stayOf is the stay of a reply: what it states, and for the rest what was asked.
func (a Asked) stayOf(stated Stated) parity.Stay {
	stay := parity.Stay{
		Date:      cmp.Or(stated.CheckIn, a.Stay.Date),
		Nights:    a.Stay.Nights,
		Occupancy: cmp.Or(stated.Adults, a.Stay.Occupancy),
	}
	if stated.hasDates() {
		stay.Nights = int(stated.CheckOut - stated.CheckIn)
	} else if a.Lenient || a.Stay.Date != 0 {
		stay.Nights = cmp.Or(stay.Nights, 1)
	}

	if a.Lenient {
		stay.Date = cmp.Or(stay.Date, defaultDay)
		stay.Occupancy = cmp.Or(stay.Occupancy, defaultGuests)
	}
	return stay
}

// checkStay refuses a reply's stay if it is impossible, or not the one asked for.
func (a Asked) checkStay(stay parity.Stay) error {
	switch {
	case stay.Date == 0 || stay.Nights == 0 || stay.Occupancy == 0:
		return Fail(BadReply, "it does not say which nights and how many guests it is for")
	case stay.Occupancy < 1 || stay.Occupancy > parity.MaxGuests:
		return Fail(BadReply, "it is for %d guests, and a stay has 1 to %d", stay.Occupancy, parity.MaxGuests)
	case stay.Nights < 1 || stay.Nights > parity.MaxNights:
		return Fail(BadReply, "it is for %d nights, and a stay has 1 to %d", stay.Nights, parity.MaxNights)
	case a.Stay.Date != 0 && stay.Date != a.Stay.Date:
		return Fail(BadReply, "it is for %s, not %s", stay.Date, a.Stay.Date)
	case a.Stay.Nights != 0 && stay.Nights != a.Stay.Nights:
		return Fail(BadReply, "its number of nights is %d, not %d", stay.Nights, a.Stay.Nights)
	case a.Stay.Occupancy != 0 && stay.Occupancy != a.Stay.Occupancy:
		return Fail(BadReply, "its number of guests is %d, not %d", stay.Occupancy, a.Stay.Occupancy)
	default:
		return nil
	}
}
