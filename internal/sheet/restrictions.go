package sheet

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// With dates across, a channel manager puts a room's minimum stay and its stops of sales in rows of their own,
// above or below its prices. They are gathered, and applied when the sheet has been read.

// restrictionRow is what the labels of such a row say.
type restrictionRow struct {
	role      vocab.Role
	room      string // empty for all rooms
	plan      string // empty for all rate plans
	inherited bool   // the row names no room, and takes that of the row above
}

// restriction is one cell of such a row.
type restriction struct {
	*restrictionRow
	hotel  *Hotel
	season season

	minNights int
	closed    bool
}

func (t *table) readRestrictions(row grid.Row, offer *rowOffer) error {
	labels := offer.restriction
	for _, p := range t.block.prices {
		r := restriction{restrictionRow: labels, hotel: offer.hotel, season: p.season}

		text := row.Text(p.Index)
		understood := vocab.IsBlank(text)
		switch {
		case understood:
		case labels.role == vocab.MinNights:
			r.minNights = nightCount(text)
			understood = r.minNights != 0 || cell.IsAmount(text)
		default:
			r.closed, understood = isClosed(labels.role, text)
		}

		if !understood {
			t.reportUnknownWord(row, p.Index)
		}
		if r.closed || r.minNights > 1 {
			t.restrictions = append(t.restrictions, r)
			t.restrictedNights += int(r.season.last-r.season.first) + 1
		}
	}
	t.restrictionRows[labels.role]++

	if t.restrictedNights > maxRestrictions {
		return fault.New(fault.TooLarge, "a sheet may hold at most %s minimum stays and stops of sales; split it",
			prose.Number(maxRestrictions))
	}
	return nil
}

// isClosed reads a cell of the role Availability or SoldOut.
func isClosed(role vocab.Role, text string) (closed, understood bool) {
	if available, ok := vocab.AvailabilityOf(text); ok {
		return !available, true
	}
	if yes, ok := vocab.Answer(text); ok {
		return yes == (role == vocab.SoldOut), true
	}
	if rooms, ok := cell.ParseCount(text); ok && role == vocab.Availability {
		return rooms == 0, true
	}
	return false, false
}

func (t *table) applyRestrictions() {
	if len(t.restrictions) == 0 {
		return
	}

	type scope struct {
		hotel      *Hotel
		room, plan string
		night      chrono.Date
	}
	inForce := map[scope]restriction{}

	for _, r := range t.restrictions {
		key := scope{hotel: r.hotel, room: r.room, plan: r.plan}
		if r.inherited && t.restrictionRows[r.role] == 1 {
			key.room = "" // a sheet's only such row is not just the last room's
		}
		for key.night = r.season.first; key.night <= r.season.last; key.night++ {
			inForce[key] = r.and(inForce[key])
		}
	}

	for _, h := range t.hotels.all {
		for i, e := range h.entries {
			if int(e.kind) < t.firstKind {
				continue
			}
			kind := t.readings.kinds[e.kind]
			ofHotel := inForce[scope{hotel: h, night: e.arrival}]
			ofRoom := inForce[scope{hotel: h, room: kind.RoomLabel, night: e.arrival}]
			ofPlan := inForce[scope{hotel: h, room: kind.RoomLabel, plan: kind.planLabel, night: e.arrival}]
			r := ofHotel.and(ofRoom).and(ofPlan)

			if r.closed {
				e = t.readings.withoutPrice(e)
				e.minNights = 0
			} else {
				e = t.withMinimum(e, max(r.minNights, int(e.minNights)))
			}
			h.entries[i] = e
		}
	}
}

// and is the stricter of two restrictions in each respect.
func (r restriction) and(other restriction) restriction {
	r.minNights = max(r.minNights, other.minNights)
	r.closed = r.closed || other.closed
	return r
}
