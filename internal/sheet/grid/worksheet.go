package grid

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

// sheetScanner reads the rows of a workbook's sheet as it unpacks.
type sheetScanner struct {
	*workbook
	*tags
}

func (s *sheetScanner) offset() int64 { return s.read }

func (s *sheetScanner) scan(row *Row) (bool, error) {
	column := 0
	for s.next() {
		switch s.name {
		case "row":
			row.Number++
			if number, err := strconv.Atoi(s.attribute("r")); err == nil {
				row.Number = number
			}
			if row.Number > MaxRows {
				return false, errTooManyRows
			}
		case "c":
			if address := s.attribute("r"); address != "" {
				column = columnOf(address)
			}
			if column < 0 || column >= MaxColumns {
				return false, errTooManyColumns
			}
			cell, err := s.cell()
			if err != nil {
				return false, damaged(err)
			}
			if cell.Text != "" {
				for len(row.Cells) <= column {
					row.Cells = append(row.Cells, Cell{})
				}
				row.Cells[column] = cell
			}
			column++
		case "/row":
			return true, nil
		case "/worksheet", "/chartsheet":
			for s.next() { // the checksum is at the end
			}
			return false, damaged(s.failure())
		}
	}
	return false, damaged(errors.Join(s.failure(), io.ErrUnexpectedEOF))
}

func (s *sheetScanner) cell() (Cell, error) {
	kind, style := s.attribute("t"), s.attribute("s")
	text, formula := s.textWithin("c")
	switch {
	case text == "" && formula != "" && kind != "str": // a script wrote it, and no spreadsheet program has worked it out
		return Cell{Text: "=" + unescape(formula)}, nil
	case text == "":
		return Cell{}, nil
	case kind == "s":
		index, err := strconv.Atoi(text)
		if err != nil || index < 0 || index >= len(s.shared) {
			return Cell{}, errors.New("a cell's text is missing")
		}
		return Cell{Text: s.shared[index]}, nil
	case kind == "b":
		return Cell{Text: strconv.FormatBool(text == "1")}, nil
	case kind != "" && kind != "n":
		return Cell{Text: text}, nil
	case style == "":
		return s.number(text, 0), nil
	}
	index, err := strconv.Atoi(style)
	return s.number(text, index), err
}

// columnOf counts from 0 the column of an address such as C7.
func columnOf(address string) int {
	column := 0
	for _, letter := range []byte(strings.ToUpper(address)) {
		if letter < 'A' || letter > 'Z' || column > MaxColumns {
			break
		}
		column = column*26 + int(letter-'A') + 1
	}
	return column - 1
}
