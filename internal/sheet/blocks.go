package sheet

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// setAside takes a row that holds no offer: a note, a total, a title or the next block's header.
func (t *table) setAside(row grid.Row) (isHeader bool, err error) {
	row = row.Clone()
	var above grid.Row
	if len(t.between) > 0 {
		above = t.between[len(t.between)-1]
	}
	if slices.EqualFunc(row.Cells, t.header.Cells, func(a, b grid.Cell) bool { return a.Text == b.Text }) && !t.twoRowHeader() && !t.leftOut {
		t.leaveOutFigures(above)
		return true, t.takeTitle(true)
	}
	if t.looksLikeHeader(row) {
		sample := t.sample(append([]grid.Row{row}, t.rows.Peek(sampleRows/4)...))
		if l := t.plan(t.sheet.Name, above, sample[0], sample[1:]); l != nil && l.missing == "" {
			if err := t.takeTitle(true); err != nil {
				return true, err
			}
			return true, t.beginNext(l, above)
		}
	}
	t.between = append(t.between[max(0, len(t.between)-maxBetween):], row)
	return false, nil
}

// beginNext starts a later block, which may be about something else, such as the competitors.
func (t *table) beginNext(l *layout, title grid.Row) error {
	err := t.begin(l)
	if problem, ok := errors.AsType[*Error](err); ok && problem.otherSubject {
		t.leftOut = true
		t.result.note("The table at %s was left out: %s.", Place(t.sheet.Name, l.header.Address(0)), problem.Message)
		return nil
	}
	t.leaveOutFigures(title)
	return err
}

// leaveOutFigures passes over a block that has the channels' names over differences or bookings.
func (t *table) leaveOutFigures(title grid.Row) {
	last := len(title.Cells) - 1
	if vocab.NamesFigures(title.Text(last)) && !slices.ContainsFunc(title.Cells[:last], func(c grid.Cell) bool { return c.Text != "" }) {
		t.leftOut = true
		t.result.note("The table under %s (%s) was left out: it holds no prices.", quote(title.Text(last)), Place(t.sheet.Name, title.Address(last)))
	}
}

func (t *table) twoRowHeader() bool {
	return slices.ContainsFunc(t.prices, func(c *column) bool { return c.heading != t.header.Text(c.index) })
}

func (t *table) looksLikeHeader(row grid.Row) bool {
	signs := 0
	for i := range row.Cells[:min(len(row.Cells), 20)] {
		if text := row.Text(i); text != "" && (t.kindOf(text)&(isChannel|isDate|isSerial) != 0 || vocab.Heading(text) != "") {
			signs++
		}
	}
	return signs >= 2 || signs == 1 && vocab.Heading(row.Text(t.dateAt)) == vocab.Date && len(row.Cells) > 2
}

// takeTitle lets the lone texts since the last prices name the next ones' room, guests or hotel.
func (t *table) takeTitle(newHeader bool) (err error) {
	lone := slices.DeleteFunc(t.between, func(row grid.Row) bool {
		return slices.ContainsFunc(row.Cells, func(c grid.Cell) bool { return c.Text != "" && isNumeric(c.Text) })
	})
	next := readTitle(lone)
	if t.between = nil; newHeader && len(next.signs) > 0 {
		t.title.signs = next.signs
	}
	if next.hotel != "" && (newHeader || t.title.hotel != "" || t.readAt == 0) && next.hotel != t.title.hotel {
		t.hotel.Name = cmp.Or(t.title.hotel, t.hotel.Name)
		t.title.hotel, t.title.room = next.hotel, ""
		t.hotel, err = t.store.hotel(strings.Join(vocab.TellingWords(next.hotel), ""), next.hotel)
	} else if next.room == "" && next.guests == 0 {
		return nil
	}
	t.title.room, t.title.guests = cmp.Or(next.room, t.title.room), cmp.Or(next.guests, t.title.guests)
	clear(t.offers)
	return err
}
