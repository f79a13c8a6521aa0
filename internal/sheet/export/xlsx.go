package export

import (
	"archive/zip"
	"bufio"
	"cmp"
	"compress/flate"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// rowsPerSheet is all that Excel opens. A longer table goes on in the next sheet.
const rowsPerSheet = 1 << 20

const (
	prologue  = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas   = "http://schemas.openxmlformats.org/"
	mainSpace = `xmlns="` + schemas + `spreadsheetml/2006/main"`
	linkTypes = schemas + "officeDocument/2006/relationships"
	linksOpen = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	partTypes = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	// The cell formats are in the order of the style constants.
	styles = `<styleSheet ` + mainSpace + `><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/><numFmt numFmtId="165" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts>` +
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="7"><xf numFmtId="0"/>` +
		`<xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/><xf numFmtId="0"/>` +
		`<xf numFmtId="4" applyNumberFormat="1"/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/></cellXfs></styleSheet>`
	sheetStart = `<worksheet ` + mainSpace + `><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>` +
		`<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>`
)

// workbook streams straight to its writer. excelize's stream writer takes over twice the time, and
// sends nothing until the last row is in.
type workbook struct {
	archive      *zip.Writer
	sheet        *bufio.Writer
	name         string
	headings     []string
	sheets, rows int
}

func newWorkbook(out io.Writer, name string, headings []string) *workbook {
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	allowed := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`\/?*[]:'`, r) {
			return -1
		}
		return r
	}, name)
	return &workbook{archive: archive, name: fmt.Sprintf("%.26s", cmp.Or(allowed, "Sheet")), headings: headings}
}

func (w *workbook) startSheet() error {
	w.sheets, w.rows = w.sheets+1, 0
	part, err := w.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", w.sheets))
	if err != nil {
		return err
	}
	w.sheet = bufio.NewWriterSize(part, 64<<10)
	_, err = w.sheet.WriteString(prologue + sheetStart)
	return cmp.Or(err, w.Row(headingCells(w.headings)...))
}

func (w *workbook) endSheet() error {
	_, err := w.sheet.WriteString(`</sheetData></worksheet>`)
	return cmp.Or(err, w.sheet.Flush())
}

func (w *workbook) Row(cells ...Cell) error {
	if w.rows == rowsPerSheet {
		if err := cmp.Or(w.endSheet(), w.startSheet()); err != nil {
			return err
		}
	}
	w.rows++
	number := strconv.Itoa(w.rows)
	row := append(w.sheet.AvailableBuffer(), `<row r="`+number+`">`...)
	for i, c := range cells {
		if c.text == "" {
			continue
		}
		row = append(row, `<c r="`+grid.Letters(i)+number+`" s="`+strconv.Itoa(int(c.style))...)
		switch {
		case c.isText():
			row = append(append(append(row, `" t="inlineStr"><is><t xml:space="preserve">`...), escape(c.text)...), `</t></is></c>`...)
		case c.style == dateStyle || c.style == timeStyle:
			row = append(strconv.AppendFloat(append(row, `"><v>`...), c.days+grid.SerialOf1970, 'f', -1, 64), `</v></c>`...)
		default:
			row = append(row, `"><v>`+c.text+`</v></c>`...)
		}
	}
	_, err := w.sheet.Write(append(row, `</row>`...))
	return err
}

func (w *workbook) Close() error {
	if err := w.endSheet(); err != nil {
		return err
	}
	var types, sheets, links strings.Builder
	for n := 1; n <= w.sheets; n++ {
		name := w.name
		if n > 1 {
			name += " " + strconv.Itoa(n)
		}
		fmt.Fprintf(&types, `<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="%sworksheet+xml"/>`, n, partTypes)
		fmt.Fprintf(&sheets, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, escape(name), n)
		fmt.Fprintf(&links, `<Relationship Id="rId%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, n, linkTypes)
	}
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + partTypes + `sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="` + partTypes + `styles+xml"/>` + types.String() + `</Types>`},
		{"_rels/.rels", linksOpen + `<Relationship Id="rId1" Type="` + linkTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
		{"xl/workbook.xml", `<workbook ` + mainSpace + ` xmlns:r="` + linkTypes + `"><bookViews><workbookView/></bookViews><sheets>` + sheets.String() + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", linksOpen + links.String() + `<Relationship Id="rId0" Type="` + linkTypes + `/styles" Target="styles.xml"/></Relationships>`},
		{"xl/styles.xml", styles},
	} {
		content, err := w.archive.Create(part[0])
		if err == nil {
			_, err = io.WriteString(content, prologue+part[1])
		}
		if err != nil {
			return err
		}
	}
	return w.archive.Close()
}

var entities = map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;", '"': "&quot;"}

func escape(text string) string {
	if strings.Contains(text, "_x") {
		text = strings.ReplaceAll(text, "_x", "_x005F_x")
	}
	special := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff }
	if !strings.ContainsAny(text, `<>&"`) && !strings.ContainsFunc(text, special) {
		return strings.ToValidUTF8(text, "\ufffd")
	}
	var escaped strings.Builder
	for _, r := range text {
		if special(r) {
			fmt.Fprintf(&escaped, "_x%04X_", r)
		} else {
			escaped.WriteString(cmp.Or(entities[r], string(r)))
		}
	}
	return escaped.String()
}
