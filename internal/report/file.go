package report

import (
	"bytes"
	"fmt"
	"maps"
	"mime"
	"slices"
	"strings"
	"unicode"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

// File is a whole export. Reports are small, so each is made in memory, and a failure never sends half of one.
type File struct {
	Name   string
	Format export.Format
	Body   []byte
}

// ContentDisposition is the header that makes a browser save the file under its name.
func (f File) ContentDisposition() string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": f.Name})
}

// spreadsheet is a table on its way to a File.
type spreadsheet struct {
	title    string // of the file, with what it covers
	tab      string
	headings []string
	rows     [][]export.Cell
}

func (s *spreadsheet) file(format export.Format) (File, error) {
	var body bytes.Buffer
	table, err := export.New(&body, format, s.tab, s.headings...)
	if err != nil {
		return File{}, err
	}
	defer table.Discard()

	for _, row := range s.rows {
		if err := table.Row(row...); err != nil {
			return File{}, fmt.Errorf("writing %s: %w", s.title, err)
		}
	}
	if err := table.Close(); err != nil {
		return File{}, fmt.Errorf("completing %s: %w", s.title, err)
	}

	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	name := strings.Join(strings.FieldsFunc(strings.ToLower(s.title), isSeparator), "-")
	return File{Name: name + "." + string(format), Format: format, Body: body.Bytes()}, nil
}

// estimateCells is a sum and its currency, or one text if there are several currencies.
func estimateCells(sum EstimateSum) []export.Cell {
	currencies := slices.Collect(maps.Keys(sum.ByCurrency))
	if len(currencies) != 1 {
		return []export.Cell{export.Text(sum.String()), {}}
	}
	return []export.Cell{export.Money(sum.ByCurrency[currencies[0]], currencies[0]), export.Text(string(currencies[0]))}
}

func dateCell(date chrono.Date) export.Cell {
	if date == 0 {
		return export.Cell{}
	}
	return export.Date(date)
}
