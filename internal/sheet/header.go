package sheet

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

const (
	headerSearch = 100 // rows that are not empty
	sampleRows   = 60  // under a header, that show what its columns hold
)

// kind is what a cell could be, as a set.
type kind uint16

const (
	isFilled kind = 1 << iota
	isNumber
	isCount // a possible number of guests
	isDate
	isSerial
	isPriceWord
	isChannel
	isSource
	isWeekday
	isText
	kindCount = iota
)

func (r *reader) kindOf(text string) kind {
	if text == "" {
		return 0
	}
	k := isFilled
	if amount, ok := cell.ParseAmount(text); ok {
		if whole, exact := amount.Whole(); exact && whole >= 1 && whole <= parity.MaxGuests {
			k |= isCount
		}
		if _, ok := cell.ParseSerial(text); ok {
			k |= isSerial
		}
		if _, ok := cell.ParseMoment(text); ok && strings.HasSuffix(text, ".") { // 11.3.
			return isFilled | isDate
		}
		return k | isNumber
	}
	if _, ok := cell.ParseMoment(text); ok {
		return k | isDate
	}
	if vocab.IsSoldOut(text) || vocab.IsNoPrice(text) || text[0] == '#' {
		k |= isPriceWord
	} else {
		k |= isText
	}
	name := r.nameOf(text).Kind
	return k | when(name == vocab.OwnChannel || name == vocab.KnownSeller, isChannel) | when(vocab.SourceOf(text) != 0, isSource) |
		when(vocab.Weekday(vocab.Key(text)) != 0, isWeekday) | when(vocab.GuestCount(text) != 0, isCount)
}

func when(holds bool, k kind) kind {
	if holds {
		return k
	}
	return 0
}

func (r *reader) nameOf(text string) vocab.Name {
	if name, known := r.names[text]; known {
		return name
	}
	bare, _ := cell.CutSigns(text)
	return remember(r.names, text, vocab.ReadName(bare))
}

// sampled is a row with the kinds of its cells.
type sampled struct {
	grid.Row
	kinds []kind
}

func (r *reader) sample(rows []grid.Row) []sampled {
	all, known := make([]sampled, len(rows)), map[string]kind{}
	for i, row := range rows {
		all[i] = sampled{row, make([]kind, len(row.Cells))}
		for column := range row.Cells {
			text := row.Text(column)
			if _, seen := known[text]; !seen {
				known[text] = r.kindOf(text)
			}
			all[i].kinds[column] = known[text]
		}
	}
	return all
}

func (s sampled) is(column int, k kind) bool {
	return column >= 0 && column < len(s.kinds) && s.kinds[column]&k != 0
}

// tally counts a column's cells by kind.
type tally [kindCount]int

func tallyOf(rows []sampled, column int) (t tally) {
	for _, row := range rows {
		for bit := range kindCount {
			if row.is(column, 1<<bit) {
				t[bit]++
			}
		}
	}
	return t
}

func (t tally) count(k kind) (sum int) {
	for bit, count := range t {
		if k&(1<<bit) != 0 {
			sum += count
		}
	}
	return sum
}

// mostly reports that at least half of the filled cells, and one at least, are of a kind.
func (t tally) mostly(k kind) bool { return t.count(k) > 0 && 2*t.count(k) >= t.count(isFilled) }

func (t tally) isEmpty() bool { return t.count(isFilled) == 0 }

// holdsPrices allows for many words, since some sellers have a price on few nights.
func (t tally) holdsPrices() bool {
	return t.mostly(isNumber|isPriceWord) || 4*t.count(isNumber) >= t.count(isFilled) && !t.isEmpty()
}

// findHeader takes the row above the first prices that explains the most columns. It is nil if none does.
func (r *reader) findHeader(sheetName string, rows *grid.Rows) *layout {
	sample := r.sample(rows.Peek(headerSearch + sampleRows))
	var best *layout
	for i, row := range sample[:min(len(sample), headerSearch)] {
		if best != nil && best.isSure() && best.hasOffer(row) {
			break
		}
		var above grid.Row
		if i > 0 {
			above = sample[i-1].Row
		}
		l := r.plan(sheetName, above, row, sample[i+1:min(len(sample), i+1+sampleRows)])
		if l != nil && (best == nil || l.score() >= best.score()) {
			best = l
		}
	}
	return best
}

// hasOffer tells a row of data from one more row of headings.
func (l *layout) hasOffer(row sampled) bool {
	labelled := row.is(l.at(vocab.Date), isDate|isSerial) || l.shape == DatesAcross && row.is(l.at(vocab.Channel), isChannel)
	return labelled && slices.ContainsFunc(l.prices, func(c *column) bool { return row.is(c.index, isNumber|isPriceWord) })
}

// isSure reports a table that is complete and has a familiar channel or a column that names channels.
func (l *layout) isSure() bool { return l.missing == "" && l.familiar }

func (l *layout) score() int {
	score := l.explained
	if l.isSure() {
		score += 2 * grid.MaxColumns
	} else if l.missing == "" {
		score += 2
	}
	return score
}
