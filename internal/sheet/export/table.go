// Package export writes tables as CSV and XLSX, row by row. Text stays text in both: no spreadsheet
// program will take it for a formula.
package export

import (
	"io"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// Format is a kind of file, named by its ending.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// Check refuses an unknown format.
func (f Format) Check() error {
	if f != CSV && f != XLSX {
		return fault.Field("format", "must be csv or xlsx")
	}
	return nil
}

// ContentType is the format's media type.
func (f Format) ContentType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// Table takes rows.
type Table interface {
	Row(cells ...Cell) error

	// Close completes the file. It leaves the underlying writer open.
	Close() error

	// Discard frees what a table holds that will not be completed. After Close it does nothing, so it can be deferred.
	Discard()
}

// New starts a file for a spreadsheet program. name is that of a workbook's sheet.
func New(out io.Writer, format Format, name string, headings ...string) (Table, error) {
	if err := format.Check(); err != nil {
		return nil, err
	}
	if format == XLSX {
		return newWorkbook(out, name, headings)
	}

	// Without the byte-order mark, Excel takes the text for its own code page.
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return nil, err
	}
	return NewPlainCSV(out, headings...)
}
