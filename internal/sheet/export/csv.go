package export

import (
	"encoding/csv"
	"io"
	"strings"
)

type csvTable struct {
	out    *csv.Writer
	record []string
}

// NewPlainCSV starts a CSV for a program or a pipe: it has no byte-order mark.
func NewPlainCSV(out io.Writer, headings ...string) (Table, error) {
	table := &csvTable{out: csv.NewWriter(out)}
	return table, table.Row(headingCells(headings)...)
}

func (t *csvTable) Row(cells ...Cell) error {
	t.record = t.record[:0]
	for _, cell := range cells {
		text := cell.text
		if cell.kind == textCell || cell.kind == headingCell {
			text = guard(text)
		}
		t.record = append(t.record, text)
	}
	return t.out.Write(t.record)
}

func (t *csvTable) Close() error {
	t.out.Flush()
	return t.out.Error()
}

func (t *csvTable) Discard() {}

// cellStarts is the characters after which a cell may start: in some regions, spreadsheet programs split a CSV at
// semicolons or tabs.
const cellStarts = ";\t"

// guard puts an apostrophe wherever a spreadsheet program could see the start of a formula.
func guard(text string) string {
	return mapPieces(text, func(piece string) string {
		if needsGuard(piece) {
			return "'" + piece
		}
		return piece
	})
}

// Unguard takes off the apostrophes that keep a CSV cell from being a formula.
func Unguard(text string) string {
	return mapPieces(text, func(piece string) string {
		if rest, found := strings.CutPrefix(piece, "'"); found && needsGuard(rest) {
			return rest
		}
		return piece
	})
}

// mapPieces changes each piece of a text that could become a cell. A piece ends with the character that ends it.
func mapPieces(text string, change func(string) string) string {
	var changed string
	for {
		end := strings.IndexAny(text, cellStarts) + 1
		if end == 0 {
			return changed + change(text)
		}
		changed += change(text[:end])
		text = text[end:]
	}
}

// needsGuard reports text that a spreadsheet program would run, or that looks guarded already.
func needsGuard(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n'＝＋－＠") == 0
}
