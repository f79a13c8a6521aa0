package grid

import (
	"errors"
	"io"
)

// rowReader is one pass through a sheet.
type rowReader interface {
	// read sets the next row's number and appends its cells. After the last row it returns io.EOF.
	read(row *Row) error

	// offset is how much of the sheet's Size has been read.
	offset() int64
}

// Rows walks through a sheet, and can look ahead.
type Rows struct {
	reader  rowReader
	current Row
	ahead   []Row
	err     error // io.EOF after the last row
}

// Rows starts at the top.
func (s *Sheet) Rows() *Rows {
	return &Rows{reader: s.open()}
}

// Next is the next row, whose cells are valid until the next call of Next or Peek.
func (r *Rows) Next() (Row, bool) {
	if len(r.ahead) > 0 {
		row := r.ahead[0]
		r.ahead = r.ahead[1:]
		return row, true
	}

	found := r.advance()
	return r.current, found
}

// Peek is up to n rows that Next has yet to return.
func (r *Rows) Peek(n int) []Row {
	for len(r.ahead) < n && r.advance() {
		r.ahead = append(r.ahead, r.current.Clone())
	}
	return r.ahead[:min(n, len(r.ahead))]
}

// Err is why the rows ended early.
func (r *Rows) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Offset is how much of the sheet's Size has been read.
func (r *Rows) Offset() int64 {
	return r.reader.offset()
}

// advance reads on to the next row that is not empty.
func (r *Rows) advance() bool {
	row := &r.current
	for r.err == nil {
		row.Cells = row.Cells[:0]
		r.err = r.reader.read(row)

		for len(row.Cells) > 0 && row.Text(len(row.Cells)-1) == "" {
			row.Cells = row.Cells[:len(row.Cells)-1]
		}
		if r.err == nil && len(row.Cells) > 0 {
			return true
		}
	}
	return false
}

// Edited is the sheet with its rows changed as they are read. Each pass gets an editor of its own.
func (s Sheet) Edited(newEditor func() func(Row) error) *Sheet {
	openOriginal := s.open
	s.open = func() rowReader {
		return editingReader{rowReader: openOriginal(), edit: newEditor()}
	}
	return &s
}

type editingReader struct {
	rowReader
	edit func(Row) error
}

func (e editingReader) read(row *Row) error {
	if err := e.rowReader.read(row); err != nil {
		return err
	}
	return e.edit(*row)
}
