package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// CalendarCost is the paid reads that a stay costs together with the price calendar.
const CalendarCost = 2

// calendarNight is what the price calendar last showed for a night: the lowest price of all sellers.
type calendarNight struct {
	_        struct{} `cbor:",toarray"`
	Lowest   money.Minor
	UnderOwn bool
}

// calendarIsDue keeps the calendar's extra cost to an eighth of an allowance: daily on 250 reads a month.
func (h *Hotel) calendarIsDue(now chrono.Instant) bool {
	allowance := h.Allowances[Google]
	if !allowance.HasCalendar || allowance.Left < CalendarCost {
		return false
	}

	calendarsPerMonth := max(allowance.Monthly/8, 1)
	interval := max(30*day/time.Duration(calendarsPerMonth), shortestInterval)
	return now >= h.Memory.Learnt.CalendarAt.Add(interval)
}

// RecordCalendar remembers each night's lowest price, or with none only that the calendar was asked for.
// A night becomes due if its price has dropped or has come to lie under the hotel's own, and also if it has
// risen while the night has a finding, which may be fixed.
func (h *Hotel) RecordCalendar(lowest map[chrono.Date]money.Minor, now chrono.Instant) {
	memory := &h.Memory.Learnt
	memory.CalendarAt = now
	if len(lowest) == 0 {
		return
	}

	undercut := map[chrono.Date]bool{}
	for _, f := range h.Findings {
		undercut[f.Stay.Date] = true
	}

	calendar := make(map[chrono.Date]calendarNight, len(lowest))
	for date, price := range lowest {
		before := memory.Calendar[date]
		night := calendarNight{Lowest: price, UnderOwn: clearlyUnder(price, h.ownNightlyPrice(date))}
		calendar[date] = night

		suspect := clearlyUnder(price, before.Lowest) || night.UnderOwn && !before.UnderOwn
		risen := before.Lowest != 0 && clearlyUnder(before.Lowest, price)
		if undercut[date] && risen || !undercut[date] && suspect {
			put(&memory.Leads, date, lead{At: now, Reason: Calendar})
		}
	}
	memory.Calendar = calendar
}

// ownNightlyPrice is the hotel's price for one night and the usual two guests, or zero if that is unknown.
// Google's figure comes first, since the calendar shows taxes as Google does.
func (h *Hotel) ownNightlyPrice(date chrono.Date) money.Minor {
	own := h.Memory.Learnt.OwnPrices[keyOf(parity.NewStay(date, 1, h.UsualPartySize()))]
	return cmp.Or(own.OnGoogle, own.Price)
}

// UsualPartySize is two guests if the plan has that, or else its smallest party.
func (h *Hotel) UsualPartySize() int {
	if slices.Contains(h.PartySizes, 2) {
		return 2
	}
	return h.PartySizes[0]
}

// clearlyUnder allows 2% for the calendar's rounding and exchange rates.
func clearlyUnder(price, other money.Minor) bool { return price*100 < other*98 }
