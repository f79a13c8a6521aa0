package grid

import (
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// workbook is an XLSX file while it is being read.
type workbook struct {
	file     *excelize.File
	from1904 bool
	formats  map[int]numberFormat // by style
}

var errNotXLSX = fault.New(fault.Invalid, "this is not an XLSX workbook; save it as .xlsx or as CSV")

func openWorkbook(content string) ([]Sheet, error) {
	sheets, err := readWorkbook(content)
	if _, refused := errors.AsType[*fault.Error](err); err != nil && !refused {
		return nil, fault.New(fault.Invalid,
			"the workbook is damaged or incomplete (%.100q); save it again", err.Error())
	}
	return sheets, err
}

func readWorkbook(content string) ([]Sheet, error) {
	archive, err := prepareArchive(content)
	if err != nil {
		return nil, err
	}

	// With both limits the same, excelize writes no temporary file.
	file, err := excelize.OpenReader(archive, excelize.Options{
		RawCellValue:      true,
		UnzipSizeLimit:    MaxUnpacked,
		UnzipXMLSizeLimit: MaxUnpacked,
	})
	if errors.Is(err, io.EOF) { // it has no list of sheets
		return nil, errNotXLSX
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()

	names := file.GetSheetList()
	if len(names) == 0 {
		return nil, errNotXLSX
	}
	if len(names) > MaxSheets {
		return nil, fault.New(fault.TooLarge, "a workbook may have at most 1,000 sheets")
	}

	properties, err := file.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	book := workbook{
		file:     file,
		from1904: properties.Date1904 != nil && *properties.Date1904,
		formats:  map[int]numberFormat{},
	}
	return book.readSheets(names)
}

func (w *workbook) readSheets(names []string) ([]Sheet, error) {
	var sheets []Sheet
	cells := 0
	for _, name := range names {
		visible, err := w.file.GetSheetVisible(name)
		if err != nil {
			return nil, err
		}
		rows, err := w.readRows(name)
		if err != nil {
			return nil, err
		}

		// The archive's count is not enough, since several sheets may link to one part.
		for _, row := range rows {
			cells += len(row.Cells)
		}
		if cells > MaxWorkbookCells {
			return nil, errWorkbookTooLarge
		}

		sheets = append(sheets, Sheet{
			Name:     name,
			Hidden:   !visible,
			From1904: w.from1904,
			Size:     int64(len(rows)),
			open:     func() rowReader { return &storedRows{rows: rows} },
		})
	}
	return sheets, nil
}

func (w *workbook) readRows(sheet string) ([]Row, error) {
	// excelize keeps each sheet that it has loaded, and only one at a time fits in memory.
	defer w.file.Sheet.Clear()

	values, err := w.file.GetRows(sheet)
	if err != nil || len(values) == 0 { // a chart or a dialog has no rows
		return nil, err
	}

	// GetRows ends quietly where a sheet is cut short. Loading the sheet reports that.
	if _, err := w.file.GetSheetDimension(sheet); err != nil {
		return nil, err
	}

	var rows []Row
	for i, texts := range values {
		if len(texts) == 0 {
			continue
		}

		row := Row{Number: i + 1, Cells: make([]Cell, len(texts))}
		for column, text := range texts {
			row.Cells[column], err = w.readCell(sheet, row.Address(column), text)
			if err != nil {
				return nil, err
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// readCell completes a cell's raw value by its type and its format.
func (w *workbook) readCell(sheet, address, text string) (Cell, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil && text != "" {
		return Cell{Text: text}, nil //nolint:nilerr // what is no number is text
	}

	cellType, err := w.file.GetCellType(sheet, address)
	switch {
	case err != nil:
		return Cell{}, err
	case cellType == excelize.CellTypeBool && text != "":
		return Cell{Text: strconv.FormatBool(value != 0)}, nil
	case cellType != excelize.CellTypeNumber && cellType != excelize.CellTypeUnset:
		return Cell{Text: text}, nil
	case text == "":
		return w.readEmptyCell(sheet, address)
	}

	format, err := w.formatOf(sheet, address)
	if err != nil {
		return Cell{}, err
	}
	return format.cell(text, value, w.from1904), nil
}

// readEmptyCell shows a formula that no spreadsheet program has worked out, so that it does not pass for a blank.
func (w *workbook) readEmptyCell(sheet, address string) (Cell, error) {
	formula, err := w.file.GetCellFormula(sheet, address)
	if err != nil || formula == "" {
		return Cell{}, err
	}

	// Every cell of a merged range answers with the formula of the first, which may have its result.
	result, err := w.file.GetCellValue(sheet, address)
	if err != nil || result != "" {
		return Cell{}, err
	}
	return Cell{Text: "=" + formula}, nil
}

func (w *workbook) formatOf(sheet, address string) (numberFormat, error) {
	id, err := w.file.GetCellStyle(sheet, address)
	if err != nil {
		return numberFormat{}, err
	}

	format, known := w.formats[id]
	if !known {
		// A style that the workbook does not define shows a plain number.
		if style, err := w.file.GetStyle(id); err == nil {
			format = formatOfStyle(style)
		}
		w.formats[id] = format
	}
	return format, nil
}

// storedRows is a pass through rows that are in memory.
type storedRows struct {
	rows []Row
	next int
}

func (s *storedRows) read(row *Row) error {
	if s.next == len(s.rows) {
		return io.EOF
	}

	stored := s.rows[s.next]
	s.next++
	row.Number = stored.Number
	row.Cells = append(row.Cells, stored.Cells...) // a copy, which an editor may change
	return nil
}

func (s *storedRows) offset() int64 {
	return int64(s.next)
}
