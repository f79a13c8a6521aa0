package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// isListGroup reports a heading over others that names their room or their days, and not just "Prices".
func isListGroup(heading string) bool {
	return heading != "" && !vocab.IsJustPrice(heading) && vocab.Heading(heading) != vocab.Date
}

// findListPrices serves a price list with dates or seasons down. Its columns of prices are headed by a room,
// by terms, by days of the week, or by any mix of those.
func (l *Layout) findListPrices() {
	l.PriceList, l.familiar = true, true
	roomsDown := l.Has(vocab.Room, vocab.RoomRef)

	hasWeek := l.countDayHeadings() >= fewestDayHeadings

	for _, c := range l.Columns {
		heading, _ := cell.CutSigns(c.Heading)
		days, rest := vocab.CutWeekdays(heading)
		if len(heading) == len("SU") && !hasWeek {
			days, rest = 0, heading // a room's code
		}
		if c.Role == vocab.Price && !c.Chosen && vocab.IsStatistic(rest) {
			c.Role = vocab.Ignore
		}
		c.Meaning.Days = cmp.Or(c.Meaning.Days, days)

		if c.Chosen && c.Role == vocab.Direct || !c.Chosen && c.Role == vocab.Seller {
			c.Role = vocab.Price
			c.Name = vocab.Name{}
			c.Owned = false
		}
		if hasWeek && c.Role == "" && rest == "" && days != 0 && c.IsTicked() {
			c.Role = vocab.Days
			l.DayTicks = append(l.DayTicks, c)
		}
		if c.Role == "" || c.Role == vocab.Price && c.Meaning.Roles == nil {
			c.readListHeading(rest, roomsDown)
		}
	}
}

// fewestDayHeadings is how many headings such as Mo and Tu show that they are days.
const fewestDayHeadings = 5

func (l *Layout) countDayHeadings() int {
	count := 0
	for _, c := range l.Columns {
		if vocab.Weekday(vocab.Key(c.Heading)) != 0 {
			count++
		}
	}
	return count
}

// readListHeading takes a heading whose currency and days have been taken off.
func (c *Column) readListHeading(heading string, roomsDown bool) {
	if meaning, room := vocab.CutRestriction(heading); meaning.Roles != nil {
		c.Role = c.firstFitting(meaning.Roles)
		c.Meaning.Days = cmp.Or(c.Meaning.Days, meaning.Days)
		c.Terms.Room = room
		return
	}

	holdsPrices := c.cells.holdsPrices() && !c.cells.all(isAnswer)
	isNamed := heading != "" || c.Meaning.Days != 0
	if !c.Chosen && (!holdsPrices || !isNamed || vocab.IsBesideRooms(heading)) {
		return
	}

	c.Terms = vocab.TermsIn(heading)
	c.Terms.Room = roomAmong(heading)
	if roomsDown && c.Terms.Room != "" {
		// Beside a column of rooms, Single and Double count the guests. Any other name is not understood.
		guests := vocab.GuestCount(c.Terms.Room)
		if guests == 0 && !c.Chosen {
			return
		}
		c.Terms.Room, c.Terms.Guests = "", guests
	}
	c.Role = vocab.Price
}

// roomAmong is the parts of a price list's heading that are no terms.
func roomAmong(heading string) string {
	segments := slices.DeleteFunc(vocab.Segments(heading), func(segment string) bool {
		terms := vocab.TermsIn(segment)
		countsGuests := terms.Guests != 0 && terms.Room == ""
		return countsGuests || vocab.IsOnlyTerms(segment) || vocab.IsJustPrice(segment)
	})

	// "Suite with breakfast" and "Double 2 adults" have no dash before their terms.
	fields := strings.Fields(strings.Join(segments, " - "))
	for end := 1; end < len(fields); end++ {
		tail := strings.Join(fields[end:], " ")
		countsGuests := len(fields)-end == 2 && cell.IsAmount(fields[end]) && vocab.GuestCount(tail) != 0
		if countsGuests || vocab.IsOnlyTerms(tail) {
			return strings.Join(fields[:end], " ")
		}
	}
	return strings.Join(fields, " ")
}

// SplitListLabel reads the label of a price list's row, such as "Sea view - Non-refundable".
func SplitListLabel(label string) vocab.Terms {
	terms := vocab.TermsIn(label)
	terms.Room = roomAmong(label)
	return terms
}

// findListLabels serves a price list with dates across. Its first column of words names the rooms, and the
// next one the rate plans.
func (l *Layout) findListLabels(below []sampledRow) {
	l.PriceList, l.familiar = true, true

	for _, c := range l.With(vocab.RatePlan) {
		if c.saysPrice() && !c.Chosen {
			c.Role = "" // a corner that says "Rates"
		}
	}
	for _, c := range l.With("") {
		switch {
		case !c.cells.mostly(isText|isPriceWord) || c.cells.all(isDays):
		case !l.Has(vocab.Room):
			c.Role = vocab.Room
		case !l.Has(vocab.RatePlan):
			c.Role = vocab.RatePlan
		case slices.ContainsFunc(c.cells.texts(), vocab.IsJustPrice):
			c.Role = vocab.MixedTerms // it tells rows of prices from rows of restrictions
		}
	}

	roomAt := l.At(vocab.Room)
	if roomAt >= 0 && !l.Has(vocab.RatePlan) && hasRoomTitles(below, roomAt) {
		l.Columns[roomAt].Role, l.RoomTitles = vocab.RatePlan, true
	}
}

// hasRoomTitles reports a list that starts with a lone name, and has no room's name beside a price.
func hasRoomTitles(rows []sampledRow, labelAt int) bool {
	isLone := func(row sampledRow) bool { return len(row.Cells) == labelAt+1 }

	first := slices.IndexFunc(rows, func(row sampledRow) bool { return row.is(labelAt, isFilled) })
	if first < 0 || !isLone(rows[first]) {
		return false
	}
	return !slices.ContainsFunc(rows, func(row sampledRow) bool {
		isPlan := slices.ContainsFunc(vocab.Words(row.Text(labelAt)), vocab.IsJustPrice) // "Standard rate"
		return !isLone(row) && row.is(labelAt, isRoom) && !isPlan
	})
}
