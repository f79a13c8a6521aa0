package export

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// workbook is a table on its way to an XLSX file. Nothing is written until Close.
type workbook struct {
	out      io.Writer
	name     string
	headings []string

	file   *excelize.File
	folder string           // where excelize keeps the rows of a large sheet
	styles map[cellKind]int // excelize's ids
	sheet  *excelize.StreamWriter
	sheets int
	rows   int // on the current sheet
}

// styles is how each kind of cell is shown. 4 and 49 are the built-in formats of amounts and of text.
var styles = map[cellKind]excelize.Style{
	textCell:    {NumFmt: 49},
	headingCell: {NumFmt: 49, Font: &excelize.Font{Bold: true}},
	centsCell:   {NumFmt: 4},
	dateCell:    {CustomNumFmt: new(`yyyy\-mm\-dd`)},
	timeCell:    {CustomNumFmt: new(`yyyy\-mm\-dd\ hh:mm:ss`)},
}

const folderPattern = "stayparity-export-*"

func newWorkbook(out io.Writer, name string, headings []string) (Table, error) {
	folder, err := os.MkdirTemp("", folderPattern)
	if err != nil {
		return nil, fmt.Errorf("making a folder for a workbook: %w", err)
	}

	w := &workbook{
		out:      out,
		name:     sheetName(name),
		headings: headings,
		file:     excelize.NewFile(excelize.Options{TmpDir: folder}),
		folder:   folder,
		styles:   map[cellKind]int{},
	}
	if err := w.start(); err != nil {
		w.Discard()
		return nil, fmt.Errorf("starting a workbook: %w", err)
	}
	return w, nil
}

// sheetName drops what Excel forbids in one, and leaves room for a number.
func sheetName(name string) string {
	allowed := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`\/?*[]:'`, r) {
			return -1
		}
		return r
	}, name)
	return fmt.Sprintf("%.26s", cmp.Or(allowed, "Sheet"))
}

func (w *workbook) start() error {
	for kind, style := range styles {
		if style.Font != nil {
			style.Font = new(*style.Font) // excelize fills in the font that it is given
		}
		id, err := w.file.NewStyle(&style)
		if err != nil {
			return err
		}
		w.styles[kind] = id
	}

	if err := w.file.SetSheetName(w.file.GetSheetName(0), w.name); err != nil {
		return err
	}
	return w.startSheet(w.name)
}

func (w *workbook) startSheet(name string) error {
	const columnWidth = 20

	sheet, err := w.file.NewStreamWriter(name)
	if err != nil {
		return err
	}
	if err := sheet.SetColWidth(1, max(len(w.headings), 1), columnWidth); err != nil {
		return err
	}
	frozenHeader := excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := sheet.SetPanes(&frozenHeader); err != nil {
		return err
	}

	w.sheet = sheet
	w.sheets++
	w.rows = 0
	return w.Row(headingCells(w.headings)...)
}

// continueOnNextSheet is for a table with more rows than Excel opens.
func (w *workbook) continueOnNextSheet() error {
	if err := w.sheet.Flush(); err != nil {
		return err
	}

	name := w.name + " " + strconv.Itoa(w.sheets+1)
	if _, err := w.file.NewSheet(name); err != nil {
		return err
	}
	return w.startSheet(name)
}

func (w *workbook) Row(cells ...Cell) error {
	if w.rows == excelize.TotalRows {
		if err := w.continueOnNextSheet(); err != nil {
			return fmt.Errorf("starting another sheet: %w", err)
		}
	}

	values := make([]any, len(cells))
	for i, cell := range cells {
		if cell.text != "" {
			values[i] = excelize.Cell{StyleID: w.styles[cell.kind], Value: storedValue(cell)}
		}
	}

	w.rows++
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), values)
}

// storedValue is a string or, as a workbook has no other numbers, a float.
func storedValue(cell Cell) any {
	switch cell.kind {
	case dateCell, timeCell:
		return cell.days + grid.SerialOf1970
	case numberCell, centsCell:
		number, _ := strconv.ParseFloat(cell.text, 64) // the text was made from a number
		return number
	default:
		return cell.text
	}
}

func (w *workbook) Close() error {
	defer w.Discard()

	if err := w.sheet.Flush(); err != nil {
		return fmt.Errorf("ending a sheet: %w", err)
	}

	// Left to itself, excelize packs the whole file in memory first.
	w.file.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(w.out) })
	if err := w.file.Write(w.out); err != nil {
		return fmt.Errorf("writing a workbook: %w", err)
	}
	return nil
}

func (w *workbook) Discard() {
	// RemoveAbandoned gets whatever cannot be removed now.
	_ = w.file.Close()
	_ = os.RemoveAll(w.folder)
}

// RemoveAbandoned removes the temporary files of workbooks whose process was killed while it wrote them.
func RemoveAbandoned() error {
	const longestExport = time.Hour

	folders, err := filepath.Glob(filepath.Join(os.TempDir(), folderPattern))
	if err != nil {
		return fmt.Errorf("listing abandoned exports: %w", err)
	}

	for _, folder := range folders {
		info, err := os.Stat(folder)
		if err != nil || time.Since(info.ModTime()) < longestExport {
			continue
		}
		// Another user's server may share the temporary folder.
		if err := os.RemoveAll(folder); err != nil && !errors.Is(err, os.ErrPermission) {
			return fmt.Errorf("removing an abandoned export: %w", err)
		}
	}
	return nil
}
