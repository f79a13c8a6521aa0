package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/sheet"
)

type page struct {
	name string
	rows [][]any
}

var night = time.Date(2027, 3, 13, 0, 0, 0, 0, time.UTC)

// workbook is written by another program than ours, with its numbers in a format.
func workbook(t *testing.T, format string, pages ...page) string {
	t.Helper()
	book := excelize.NewFile()
	style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
	for _, p := range pages {
		_, failure := book.NewSheet(p.name)
		err = errors.Join(err, failure)
		for y, row := range p.rows {
			for x, value := range row {
				address, _ := excelize.CoordinatesToCellName(x+1, y+1)
				err = errors.Join(err, book.SetCellValue(p.name, address, value))
				if _, isPrice := value.(float64); isPrice {
					err = errors.Join(err, book.SetCellStyle(p.name, address, address, style))
				}
			}
		}
	}
	content, failure := book.WriteToBuffer()
	if err := errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestWorkbooks(t *testing.T) {
	prices := func(name string, day int, direct float64) page {
		return page{name, [][]any{{"Date", "Direct"}, {night.AddDate(0, 0, day), direct}}}
	}
	rivals := page{"Compset", [][]any{{"Date", "Hotel Aurora", "Hotel Savoy"}, {night, 200.0, 150.0}}}
	const euros = `#,##0.00\ [$€-407]`
	for want, content := range map[string]string{
		"03-13 direct 216.60CZK":                               workbook(t, `#,##0 "Kč"`, prices("List1", 0, 216.59999999999997)),
		"03-13 booking 180; 04-02 direct 100":                  workbook(t, euros, page{"March 2027", [][]any{{"Day", "Direct", "Booking"}, {13, nil, 180.0}}}, page{"Apr 2027", [][]any{{nil, 1, 2, 3}, {"Direct", nil, 100.0}}}),
		"03-13 direct 200CAD":                                  workbook(t, `[$$-1009]#,##0.00`, prices("Rates", 0, 200)),
		"03-13 direct 100 at Lido; 03-13 direct 200 at Aurora": workbook(t, euros, prices("Aurora", 0, 200), prices("Lido", 0, 100)),
		"03-13 direct 200; 04-12 direct 100":                   workbook(t, euros, prices("March 2027", 0, 200), prices("April 2027", 30, 100)),
		"03-13 direct 100 for 1; 03-13 direct 200":             workbook(t, euros, prices("2 guests", 0, 200), prices("1 guest", 0, 100)),
		"03-13 direct 200":                                     workbook(t, euros, rivals, prices("Parity", 0, 200), prices("vs. Yesterday", 0, 5), prices("Difference", 0, 20)),
		"03-13 booking 180GBP; 03-13 direct 200GBP": workbook(t, "0", page{"Cover", [][]any{{"Currency", "GBP"}}},
			page{"Rates", [][]any{{"", night, night.AddDate(0, 0, 1)}, {"Brand.com", 200.0}, {"Booking.com", 180.0}}}),
		"03-13 agoda 180; 03-13 direct 200": workbook(t, euros, prices("Overview", 0, 150), page{"Parity", [][]any{{"Date", "Direct", "Agoda"}, {night, 200.0, 180.0}}}),
		plain:                               workbook(t, euros, page{"Direct", [][]any{{"Date", "Price"}, {night, 200.0}}}, page{"Booking.com", [][]any{{"Date", "Price"}, {night, 180.0}}}),
	} {
		if result, err := read(content, sheet.Options{}); err != nil || brief(result) != want {
			t.Errorf("%v\n got %s\nwant %s", err, brief(result), want)
		}
	}
	result, err := read(workbook(t, euros, prices("Aurora", 0, 200), prices("Lido", 0, 100)), sheet.Options{Sheet: "lido"})
	if err != nil || brief(result) != "03-13 direct 100" || result.Hotels[0].Name != "Lido" {
		t.Error(brief(result), err)
	}
}

// The parts of a workbook that counts its days from 1904, with a formula that has its result and one that has none.
const (
	sharedText = `<sst><si><t>Date</t></si><si><r><t>Booking</t></r><r><t>.com</t></r></si></sst>`
	styles     = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$£-809]0"/></numFmts><cellXfs><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`
	cells      = `<worksheet><sheetData><row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>Direct</t></is></c><c t="s"><v>1</v></c><c t="str"><v>Agoda</v></c></row>` +
		`<row r="3"><c r="A3" s="0"><v>44997</v></c><c s="1"><v>200</v></c><c s="1"><f>B3*0.9</f><v>179.99999999999997</v></c><c s="1"><f>B3*0.8</f><v/></c></row></sheetData></worksheet>`
)

func packed(t *testing.T, cells, sharedText, styles string) string {
	t.Helper()
	var content strings.Builder
	archive := zip.NewWriter(&content)
	err := archive.AddFS(fstest.MapFS{
		"xl/workbook.xml": {Data: []byte(`<workbook><workbookPr date1904="1"/><sheets><sheet name="Rates" id="a"/></sheets></workbook>`)},
		"xl/_rels/workbook.xml.rels": {Data: []byte(`<Relationships><Relationship Id="a" Target="cells.xml"/>` +
			`<Relationship Type="sharedStrings" Target="text.xml"/><Relationship Type="styles" Target="styles.xml"/></Relationships>`)},
		"xl/cells.xml":  {Data: []byte(cells)},
		"xl/text.xml":   {Data: []byte(sharedText)},
		"xl/styles.xml": {Data: []byte(styles)},
	})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestFormulasGiveTheirResultOrAreReported(t *testing.T) {
	result, err := read(packed(t, cells, sharedText, styles), sheet.Options{})
	if err != nil || brief(result) != "03-13 booking 180GBP; 03-13 direct 200GBP" || len(result.UnknownWords) != 1 || result.UnknownWords[0].Text != "=B3*0.8" {
		t.Error(brief(result), result.UnknownWords, err)
	}
}

// FuzzWorkbook changes the parts before they are packed, since a changed archive fails its checksums.
func FuzzWorkbook(f *testing.F) {
	f.Add(cells, sharedText, styles)
	f.Fuzz(func(t *testing.T, cells, sharedText, styles string) {
		readsOrRefuses(t, packed(t, cells, sharedText, styles))
	})
}

func TestFilesPastTheLimitsAreRefusedUnread(t *testing.T) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 2 << 30})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := read(content.String(), sheet.Options{}); !fault.Is(err, fault.TooLarge) || !strings.Contains(err.Error(), "unpack") {
		t.Error(err)
	}
}
