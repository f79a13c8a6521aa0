package sheet

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// season is the nights that a row or a column is for. Outside price lists it is always one.
type season struct{ first, last chrono.Date }

// longestSeason keeps a mistyped year from making millions of prices.
const longestSeason = 2 * 366

// seasonOfRow is empty for a row that has no date.
func (t *table) seasonOfRow(row grid.Row) (season, error) {
	b := t.block
	if b.lastDateColumn < 0 || row.Text(b.dateColumn) == "" || row.Text(b.lastDateColumn) == "" {
		return t.seasonIn(row.Text(b.dateColumn), row, b.dateColumn)
	}

	first, firstOK := t.momentIn(row.Text(b.dateColumn))
	last, lastOK := t.momentIn(row.Text(b.lastDateColumn))
	switch {
	case !firstOK:
		return season{}, nil
	case !lastOK:
		return season{}, t.notADate(row.Text(b.lastDateColumn), row, b.lastDateColumn)
	}
	return t.seasonOf(cell.Season{First: first, Last: last}, row, b.dateColumn)
}

// seasonIn reads one date or, in a price list, two with a dash between them.
func (t *table) seasonIn(text string, row grid.Row, column int) (season, error) {
	night, err := t.dateIn(text, row, column)
	if night != 0 || err != nil || t.options.DirectSource != parity.PriceList {
		return season{first: night, last: night}, err
	}

	written, ok := cell.ParseSeason(text)
	if !ok {
		return season{}, nil
	}
	return t.seasonOf(written, row, column)
}

func (t *table) seasonOf(written cell.Season, row grid.Row, column int) (s season, err error) {
	// In 1.11.–31.3.2028 the year is the last night's, and in 1.11.2027–31.3. the first one's.
	firstFollows := written.First.Year == 0 && written.Last.Year != 0
	if firstFollows {
		written.First.Year = written.Last.Year
	}
	if s.first, err = t.dateOf(written.First, row, column); err != nil {
		return season{}, err
	}

	lastFollows := written.Last.Year == 0
	if lastFollows {
		written.Last.Year = s.first.Time().Year()
	}
	if s.last, err = t.dateOf(written.Last, row, column); err != nil {
		return season{}, err
	}

	switch {
	case s.last < s.first && firstFollows:
		s.first = chrono.DateOf(s.first.Time().AddDate(-1, 0, 0))
	case s.last < s.first && lastFollows:
		s.last = chrono.DateOf(s.last.Time().AddDate(1, 0, 0))
	case s.last < s.first:
		return season{}, t.errorAt(row, column, "the season ends on %s, before it begins", s.last)
	case s.last-s.first > longestSeason:
		return season{}, t.errorAt(row, column, "a season may last two years at most, and this one ends on %s", s.last)
	}
	return s, nil
}
