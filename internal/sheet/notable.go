package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// These refusals are for a sheet without a complete table of prices. Each names the likeliest cause.

func (r *reader) noTable() error {
	for i := range r.sheets {
		if err := unsplitRows(&r.sheets[i]); err != nil {
			return err
		}
	}

	needs := "either a column for each channel or a column that names the channel"
	if r.options.DirectSource == parity.PriceList {
		needs = "the prices of rooms"
	}

	err := &Error{Message: fmt.Sprintf(
		"no table of prices was found: it needs dates and %s, under a header within the first %d rows",
		needs, layout.HeaderSearch)}
	if len(r.sheets) == 1 && r.sheets[0].CodePage != "" {
		err.Message += "; the text was read as " + r.sheets[0].CodePage
		err.Option = OptionEncoding
	}
	return err
}

var missingColumns = map[vocab.Role]string{
	vocab.Price:   "no column holds prices",
	vocab.Channel: "no column names the channel; a list of competing hotels' prices cannot show parity",
}

func (t *table) missingColumn() *Error {
	if err := unsplitRows(t.sheet); err != nil {
		return err
	}

	b := t.block
	switch {
	case b.Missing == vocab.Date:
		return t.missingDates()
	case b.Has(vocab.Room) && !b.Has(vocab.Channel, vocab.Hotel) && !b.PriceList:
		return t.errorUnderHeader("no column names the channel; "+priceListHint).
			settledBy(OptionDirectSource, parity.PriceList.String())
	}
	return t.errorUnderHeader(missingColumns[b.Missing]).settledBy(OptionColumns, "COLUMN="+string(b.Missing))
}

func (t *table) errorUnderHeader(problem string) *Error {
	return t.errorAt(t.block.Header, 0, "under the header in row %d, %s", t.block.Header.Number, problem)
}

func (t *table) missingDates() *Error {
	for _, c := range t.block.unknown {
		for _, row := range t.rows.Peek(maxTitleRows) {
			if text := row.Text(c.Index); c.Meaning.Allows(vocab.Date) && strings.ContainsAny(text, "0123456789") {
				return t.notADate(text, row, c.Index)
			}
		}
	}

	err := t.errorUnderHeader("no column holds the nights' dates")
	if title, found := datedTitle(t.sheet); found {
		last := len(title.Cells) - 1
		err.Message += fmt.Sprintf("; they are not read from a title such as %s (cell %s), so give each row %s",
			quote(title.Text(last)), title.Address(last), t.columnsOfDates())
		if len(t.block.unknown) == 0 {
			return err // no column is left to hold them
		}
	}
	return err.settledBy(OptionColumns, "COLUMN="+string(vocab.Date))
}

func (t *table) columnsOfDates() string {
	if t.options.DirectSource == parity.PriceList {
		return "its season, in the columns From and To"
	}
	return "its night, in a column Date"
}

// datedTitle is the first title with a date other than that of the report.
func datedTitle(sheet *grid.Sheet) (grid.Row, bool) {
	for _, row := range sheet.Rows().Peek(layout.HeaderSearch) {
		text := row.Text(len(row.Cells) - 1)
		if isLoneCell(row) && len(cell.FindMoments(text)) > 0 && !vocab.SaysWhenRead(text) {
			return row, true
		}
	}
	return grid.Row{}, false
}

var columnBreak = regexp.MustCompile(`[\t;,|]| {2,}`)

// unsplitRows is nil unless most rows are whole lines in one cell. A spreadsheet program saves them so after it has
// opened a CSV with the wrong separator.
func unsplitRows(sheet *grid.Sheet) *Error {
	const fewestColumns = 3

	rows := sheet.Rows().Peek(layout.HeaderSearch)
	lines := slices.DeleteFunc(slices.Clone(rows), func(row grid.Row) bool {
		return len(row.Cells) > 1 || len(columnBreak.Split(row.Text(0), fewestColumns)) < fewestColumns
	})
	hasDate := func(row grid.Row) bool { return len(cell.FindMoments(row.Text(0))) > 0 }
	if 2*len(lines) <= len(rows) || !slices.ContainsFunc(lines, hasDate) {
		return nil
	}

	return &Error{Sheet: sheet.Name, Cell: lines[0].Address(0), Message: "each row stands whole in one cell; " +
		"split the rows with Text to Columns in a spreadsheet program, and save the file again"}
}
