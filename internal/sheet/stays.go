package sheet

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// rowStay is what a row says about the stays of all its prices.
type rowStay struct {
	season  season         // of arrivals; empty with dates across
	days    vocab.Weekdays // of the season, those that count
	nights  int
	inRow   bool // the row itself gives the number of nights
	stated  bool // the number of nights is not just the default
	readAt  chrono.Instant
	leftOut bool
}

func (t *table) stayOf(row grid.Row, arrivals season) (rowStay, error) {
	b := t.block
	stay := rowStay{season: arrivals, days: vocab.WholeWeek}

	if children, _ := cell.ParseCount(row.Text(b.childrenColumn)); children > 0 {
		t.noteOnce("Rows with children (column %s) were left out.", grid.Letters(b.childrenColumn))
		return rowStay{leftOut: true}, nil
	}

	isSeveralNights := arrivals.first != arrivals.last || b.Shape == DatesAcross
	if len(b.DayTicks) > 0 {
		stay.days = b.tickedDays(row)
	} else if text := row.Text(b.daysColumn); isSeveralNights && !vocab.IsBlank(text) {
		if stay.days = vocab.WeekdaysOf(text); stay.days == 0 {
			return stay, t.errorAt(row, b.daysColumn, "%s is not clear as days of the week, such as Sun–Thu",
				quote(text))
		}
	}

	nights, err := t.nightsIn(row, arrivals.first)
	if err != nil {
		return stay, err
	}
	stay.inRow = nights != 0
	nights = cmp.Or(nights, t.options.Nights, t.title.Nights)
	stay.nights, stay.stated = max(nights, 1), nights != 0

	if !stay.stated && !b.PriceList && b.prices[0].Meaning.Nights == 0 {
		if err := t.checkUnreadLengths(row, arrivals.first); err != nil {
			return stay, err
		}
	}

	if stay.nights > parity.MaxNights {
		t.noteOnce("Stays of more than %d nights, such as that in row %d, were left out.", parity.MaxNights, row.Number)
		stay.leftOut = true
	}
	return stay, nil
}

func (b *block) tickedDays(row grid.Row) vocab.Weekdays {
	var days vocab.Weekdays
	for _, c := range b.DayTicks {
		if isTicked, _ := vocab.Answer(row.Text(c.Index)); isTicked {
			days |= c.Meaning.Days
		}
	}
	return days
}

// nightsIn is the length of stay that a row gives by a number or by its departure, or zero.
func (t *table) nightsIn(row grid.Row, arrival chrono.Date) (int, error) {
	b := t.block

	nights := 0
	if text := row.Text(b.nightsColumn); text != "" {
		nights = nightCount(text)
		if nights == 0 && !vocab.IsBlank(text) {
			return 0, t.errorAt(row, b.nightsColumn, "%s is not a number of nights", quote(text)).
				settledBy(OptionColumns, roleChoice(b.nightsColumn, vocab.Ignore))
		}
	}

	departure, err := t.date(row, b.departureColumn)
	if err != nil || departure == 0 || arrival == 0 {
		return nights, err
	}

	between := int(departure - arrival)
	switch {
	case between < 1:
		return 0, t.errorAt(row, b.departureColumn, "the departure, %s, is not after the arrival, %s",
			departure, arrival).
			settledBy(OptionColumns, roleChoice(b.departureColumn, vocab.Ignore))
	case nights != 0 && nights != between:
		return 0, t.errorAt(row, b.nightsColumn, "the row says %s, but its dates are %s apart",
			prose.Count(nights, "night"), prose.Count(between, "night")).
			settledBy(OptionColumns, roleChoice(b.nightsColumn, vocab.Ignore),
				roleChoice(b.departureColumn, vocab.Ignore))
	}
	return between, nil
}

// nightCount reads 2, "2 nights", "min. 2" or LOS2. It is zero for anything else.
func nightCount(text string) int {
	if count, ok := cell.ParseCount(text); ok {
		return count
	}
	return max(vocab.NightsIn(text), vocab.MinNightsIn(text))
}

// minNightsIn is the minimum stay that a row's columns set for an arrival, or zero.
func (t *table) minNightsIn(row grid.Row, p *priceColumn, arrival chrono.Date) int {
	least := 0
	for _, c := range p.minimums {
		if days := c.Meaning.Days; days == 0 || days.Has(arrival.Time().Weekday()) {
			least = max(least, nightCount(row.Text(c.Index)))
		}
	}
	return least
}

// withMinimum takes a stay that is too short off sale. A price list's night keeps its price, for longer stays.
func (t *table) withMinimum(e entry, minNights int) entry {
	if minNights <= int(e.nights) {
		return e
	}

	e.minNights = uint8(min(minNights, parity.MaxNights))
	if int(e.nights) == parity.MaxNights {
		e.minNights = 0
	}

	kind := t.readings.kinds[e.kind]
	isListed := t.options.DirectSource == parity.PriceList && kind.Source == 0 && kind.name.isOwn() ||
		kind.Source == parity.PriceList
	if !isListed || e.nights > 1 {
		return t.readings.withoutPrice(e)
	}
	return e
}
