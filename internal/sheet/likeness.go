package sheet

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// likeness is how the numbers under an unfamiliar name stand to a familiar channel's prices.
type likeness uint8

const (
	unlike   likeness = iota // such as arrivals or a tax
	near                     // mostly within half or double, as a competitor's prices are
	inParity                 // the same on half of the nights; a competitor's round price meets the hotel's only now and then
)

func likenessOf(count int, pair func(i int) (a, b string)) likeness {
	close, same, both := 0, 0, 0
	for i := range count {
		a, b := pair(i)
		x, okX := cell.ParseAmount(a)
		y, okY := cell.ParseAmount(b)
		if !okX || !okY || x.IsZero() || y.IsZero() {
			continue
		}
		p, q := wholeUnits(x), wholeUnits(y)
		if both++; p <= 2*q && q <= 2*p {
			close++
		}
		if x.Minor(2) == y.Minor(2) {
			same++
		}
	}
	switch {
	case same > 0 && 2*same >= both:
		return inParity
	case 2*close >= both:
		return near
	}
	return unlike
}

func columnLikeness(rows []sampled, a, b int) likeness {
	return likenessOf(len(rows), func(i int) (string, string) { return rows[i].Text(a), rows[i].Text(b) })
}

// weighRows holds each unfamiliar row of a table of dates across against the familiar row that is most like it.
func (l *layout) weighRows(below []sampled) {
	at, nights := l.at(vocab.Channel), l.prices[:min(len(l.prices), sampleRows)]
	familiar := slices.DeleteFunc(slices.Clone(below), func(row sampled) bool {
		return !row.is(at, isChannel) || !slices.ContainsFunc(nights, func(c *column) bool { return row.is(c.index, isNumber) })
	})
	l.rowLikeness = map[string]likeness{}
	for _, row := range below {
		if label := row.Text(at); label != "" && !row.is(at, isChannel) {
			for _, other := range familiar {
				like := likenessOf(len(nights), func(i int) (string, string) { return row.Text(nights[i].index), other.Text(nights[i].index) })
				l.rowLikeness[label] = max(l.rowLikeness[label], like)
			}
		}
	}
}

func wholeUnits(a cell.Amount) int64 {
	if a.Doubtful != 0 {
		a = a.Grouped()
	}
	whole, _ := a.Whole()
	return whole
}
