// Package grid reads CSV, TSV and XLSX files as rows of cells. It knows nothing of what they mean.
package grid

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Limits on any file. A workbook has more, in archive.go.
const (
	MaxBytes   = 100 << 20
	MaxRows    = 2_000_000
	MaxColumns = 16_384
)

// The bytes that files of each format start with.
const (
	zipSignature       = "PK\x03\x04"
	oldOfficeSignature = "\xd0\xcf\x11\xe0"
)

// Open tells the format by the content. Text that is not Unicode must be in the given code page, which is
// DefaultCodePage if empty.
func Open(content, codePage string) ([]Sheet, error) {
	switch {
	case IsWorkbook(content):
		return openWorkbook(content)
	case strings.HasPrefix(content, oldOfficeSignature):
		return nil, fault.New(fault.Invalid,
			"this is an old .xls workbook or one with a password; save it as .xlsx without a password, or as CSV")
	default:
		return openText(content, codePage)
	}
}

// IsWorkbook tells an XLSX file by its first bytes.
func IsWorkbook(content string) bool {
	return strings.HasPrefix(content, zipSignature)
}

// Sheet is one sheet of a workbook, or all of a text file. It can be read any number of times.
type Sheet struct {
	Name      string // empty for a text file
	Hidden    bool
	From1904  bool   // the workbook counts its days from 1904, which matters for a date that has no format
	Separator byte   // zero in a workbook
	Width     int    // the commonest Width among a text file's first rows; zero in a workbook
	CodePage  string // that the text was decoded from; empty for Unicode and for a workbook
	Size      int64  // in the unit of Rows.Offset

	open func() rowReader
}

// Cell is one value. A workbook's dates are ISO text, and its percentages end in a percent sign.
type Cell struct {
	Text   string
	Unit   string // what a workbook's number format shows beside the number, such as €
	Number bool   // a workbook's number: Text has a decimal point and no grouping
}

// Row is a row that is not empty. It ends with its last cell that is not.
type Row struct {
	Number int // from 1, as a spreadsheet program shows it
	Cells  []Cell
	Width  int // how many cells a text file gives it, with the empty ones at its end
}

// Text is a cell's text without the space around it. Any column outside the row is empty.
func (r Row) Text(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column].Text)
}

// Address names a cell as spreadsheet programs do, such as C7.
func (r Row) Address(column int) string {
	return Letters(column) + strconv.Itoa(r.Number)
}

// Clone is a copy that outlasts the next call of Next.
func (r Row) Clone() Row {
	return Row{Number: r.Number, Cells: slices.Clone(r.Cells), Width: r.Width}
}

// Letters names a column, counted from 0: A, B, … AA.
func Letters(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return Letters(column/26-1) + Letters(column%26)
}
