// Package grid reads CSV, TSV and XLSX files as rows of cells. It knows nothing of what they mean.
package grid

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Limits on a file.
const (
	MaxBytes    = 128 << 20
	MaxRows     = 2_000_000 // on one sheet
	MaxColumns  = 16_384
	MaxCells    = 100_000_000 // on one sheet, with the empty ones between others
	MaxUnpacked = 1 << 30
	MaxSheets   = 1000
)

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
}

// Text is a cell's text without the space around it. Any column outside the row is empty.
func (r Row) Text(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column].Text)
}

// Address names a cell as spreadsheet programs do, such as C7.
func (r Row) Address(column int) string { return Letters(column) + strconv.Itoa(r.Number) }

// Clone is a copy that outlasts the next call of Next.
func (r Row) Clone() Row { return Row{r.Number, slices.Clone(r.Cells)} }

// Letters names a column, counted from 0: A, B, … AA.
func Letters(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return Letters(column/26-1) + Letters(column%26)
}

// Sheet is one sheet of a workbook, or all of a text file. It can be read any number of times.
type Sheet struct {
	Name      string // empty for a text file
	Hidden    bool
	Separator byte  // zero in a workbook
	Size      int64 // in the unit of Rows.Offset
	open      func() scanner
}

// scanner is a file format's way through a sheet.
type scanner interface {
	scan(row *Row) (more bool, err error)
	offset() int64
}

// Edited is the sheet with its rows changed as they are read. Each pass gets an editor of its own.
func (s Sheet) Edited(newEditor func() func(Row) error) *Sheet {
	open := s.open
	s.open = func() scanner { return edited{open(), newEditor()} }
	return &s
}

type edited struct {
	scanner
	edit func(Row) error
}

func (e edited) scan(row *Row) (more bool, err error) {
	if more, err = e.scanner.scan(row); more && err == nil {
		err = e.edit(*row)
	}
	return more, err
}

// Open tells the format by the content. Text that is not Unicode is taken to be in the code page named.
func Open(content, codePage string) ([]Sheet, error) {
	switch {
	case strings.HasPrefix(content, "PK\x03\x04"):
		return openWorkbook(content)
	case strings.HasPrefix(content, "\xd0\xcf\x11\xe0"):
		return nil, fault.New(fault.Invalid, "this is an old .xls workbook or one with a password; save it as .xlsx without a password, or as CSV")
	}
	return openText(content, codePage)
}

// Rows walks through a sheet, and can look ahead.
type Rows struct {
	scanner scanner
	current Row
	ahead   []Row
	cells   int
	ended   bool
	err     error
}

// Rows starts at the top.
func (s *Sheet) Rows() *Rows { return &Rows{scanner: s.open()} }

// Next is the next row, whose cells are valid until the next call of Next or Peek.
func (r *Rows) Next() (Row, bool) {
	if len(r.ahead) > 0 {
		row := r.ahead[0]
		r.ahead = r.ahead[1:]
		return row, true
	}
	more := r.advance()
	return r.current, more
}

// Peek is up to n rows that Next has yet to return.
func (r *Rows) Peek(n int) []Row {
	for len(r.ahead) < n && r.advance() {
		r.ahead = append(r.ahead, r.current.Clone())
	}
	return r.ahead[:min(n, len(r.ahead))]
}

// Err is why the rows ended early.
func (r *Rows) Err() error { return r.err }

// Offset is how much of the sheet's Size has been read.
func (r *Rows) Offset() int64 { return r.scanner.offset() }

func (r *Rows) advance() bool {
	for row := &r.current; !r.ended; {
		row.Cells = row.Cells[:0]
		more, err := r.scanner.scan(row)
		if r.cells += len(row.Cells); err == nil && r.cells > MaxCells {
			err = fault.New(fault.TooLarge, "a sheet may have at most 100,000,000 cells")
		}
		if r.err, r.ended = err, !more || err != nil; r.ended {
			break
		}
		for len(row.Cells) > 0 && row.Text(len(row.Cells)-1) == "" {
			row.Cells = row.Cells[:len(row.Cells)-1]
		}
		if len(row.Cells) > 0 {
			return true
		}
	}
	return false
}

var (
	errTooManyRows    = fault.New(fault.TooLarge, "a sheet may have at most 2,000,000 rows; split the file")
	errTooManyColumns = fault.New(fault.TooLarge, "a sheet may have at most 16,384 columns")
)
