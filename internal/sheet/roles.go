package sheet

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// findDateColumn falls back on the first column that holds dates, whatever its heading.
func (l *layout) findDateColumn(below []sampled) {
	if slices.ContainsFunc(l.columns, func(c *column) bool {
		return c.role == vocab.Date && (c.chosen || !c.holds.isEmpty() || len(below) == 0)
	}) {
		return
	}
	for _, c := range l.columns {
		if c.role == vocab.Date {
			c.role = vocab.Ignore
		}
	}
	for _, c := range l.columns {
		if c.role == "" && (c.holds.mostly(isDate) || c.heading == "" && c.holds.mostly(isSerial)) && !vocab.SaysWhenRead(c.heading) && !vocab.IsDeparture(c.heading) {
			c.role = vocab.Date
			return
		}
	}
}

// findPriceColumn takes the only column of numbers beside a column of channels, whatever its heading.
func (l *layout) findPriceColumn() {
	numeric := slices.DeleteFunc(slices.Clone(l.columns), func(c *column) bool {
		return c.role != "" || c.heading == "" || isNumeric(c.heading) || c.name.Kind == vocab.Figure || !c.holds.mostly(isNumber) || c.holds.mostly(isCount)
	})
	channels := slices.ContainsFunc(l.columns, func(c *column) bool { return c.role == vocab.Channel && c.holds.count(isChannel) > 0 })
	if channels && len(numeric) == 1 && !l.has(vocab.Price) && !l.has(vocab.PriceMinor) {
		numeric[0].role = vocab.Price
	}
}

// findChannelColumn prefers the column in which familiar channels stand to one with the right heading.
func (l *layout) findChannelColumn() {
	var best *column
	worth := func(c *column) int {
		switch {
		case c.role == vocab.Channel && c.chosen:
			return 3 * sampleRows
		case c.role == vocab.Channel && c.holds.count(isChannel) > 0:
			return sampleRows + c.holds.count(isChannel)
		case c.role == vocab.Channel:
			return 1
		case c.chosen || c.role != "" && (l.shape != DatesAcross || 3*c.holds.count(isChannel) < c.holds.count(isFilled)):
			return 0
		}
		return min(2*c.holds.count(isChannel), sampleRows)
	}
	for _, c := range l.columns {
		if worth(c) > 0 && (best == nil || worth(c) > worth(best)) {
			best = c
		}
	}
	for _, c := range l.columns {
		if c == best {
			c.role, c.name, l.familiar = vocab.Channel, vocab.Name{}, true
		} else if c.role == vocab.Channel {
			c.role = vocab.Ignore
		}
	}
}

// findCompetitorColumn keeps a list's hotels apart, or a rival's price on Booking.com would pass for the hotel's.
func (l *layout) findCompetitorColumn() {
	for _, c := range l.columns {
		if c.role == "" && vocab.IsCompetitor(c.heading) && c.holds.mostly(isText) && !l.has(vocab.Hotel) {
			c.role = vocab.Hotel
		}
	}
}

// findUnheadedRooms serves tables of dates across, whose label columns often have no heading.
func (l *layout) findUnheadedRooms(below []sampled) {
	for _, c := range l.columns {
		if c.role == "" && c.holds.mostly(isText) && !l.has(vocab.Room) && c.heading == "" &&
			slices.ContainsFunc(below, func(row sampled) bool { return vocab.TermsIn(row.Text(c.index)).Room != "" }) {
			c.role = vocab.Room
		}
	}
}

// keepFirstOfEachRole lets the user's choice, or else the first column that is not empty, have each role.
func (l *layout) keepFirstOfEachRole() {
	holders := map[vocab.Role]*column{}
	for _, c := range l.columns {
		role := c.role
		if role == vocab.PriceMinor {
			role = vocab.Price
		}
		if role == "" || role == vocab.Ignore || role == vocab.Direct || role == vocab.Seller || c.dated || c.name.Rest != "" {
			continue
		}
		if holder := holders[role]; holder == nil || c.precedence() > holder.precedence() {
			c, holders[role] = holder, c
		}
		if c != nil {
			c.role = vocab.Ignore
		}
	}
}

// precedence puts Check-in before Date, and Price before Total.
func (c *column) precedence() int {
	switch {
	case c.chosen:
		return 3
	case c.holds.isEmpty():
		return 0
	case vocab.IsVague(c.heading):
		return 1
	}
	return 2
}
