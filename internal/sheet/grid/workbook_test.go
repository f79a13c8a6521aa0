package grid_test

import (
	"archive/zip"
	"fmt"
	"html"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stayparity/stayparity/internal/sheet/grid"
)

const linkTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

// book is a workbook of one sheet, written part by part as other programs than Excel do.
type book struct {
	rows       string
	sharedText string
	format     string // of style 1
	from1904   bool
	folder     string // of the parts; none puts them at the root
	sheetLink  string
	sheetPart  string
	textPart   string
	dialog     bool // a dialog sheet comes first
}

func (b book) packed(t testing.TB) string {
	t.Helper()
	if b.sheetPart == "" {
		b.sheetLink, b.sheetPart = "sheet1.xml", "sheet1.xml"
	}
	if b.textPart == "" {
		b.textPart = "sharedStrings.xml"
	}
	sheets := `<sheet name="Rates" r:id="rates"/>`
	if b.dialog {
		sheets = `<sheet name="Dialog" r:id="dialog"/>` + sheets
	}

	parts := map[string]string{
		"_rels/.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="a" Type="` + linkTypes + `/officeDocument" Target="` + b.folder + `workbook.xml"/>` +
			`</Relationships>`,
		b.folder + "_rels/workbook.xml.rels": `<Relationships ` +
			`xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="rates" Type="` + linkTypes + `/worksheet" Target="` + b.sheetLink + `"/>` +
			`<Relationship Id="dialog" Type="` + linkTypes + `/dialogsheet" Target="dialogsheets/sheet1.xml"/>` +
			`</Relationships>`,
		b.folder + "workbook.xml": element("workbook",
			fmt.Sprintf(`<workbookPr date1904="%t"/><sheets>%s</sheets>`, b.from1904, sheets)),
		b.folder + "styles.xml": element("styleSheet",
			`<numFmts><numFmt numFmtId="164" formatCode="`+html.EscapeString(b.format)+`"/></numFmts>`+
				`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>`),
		b.folder + b.textPart:                element("sst", b.sharedText),
		b.folder + "dialogsheets/sheet1.xml": element("dialogsheet", ""),
		b.folder + b.sheetPart:               element("worksheet", "<sheetData>"+b.rows+"</sheetData>"),
	}

	files := fstest.MapFS{}
	for name, content := range parts {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	var content strings.Builder
	archive := zip.NewWriter(&content)
	if err := archive.AddFS(files); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func element(name, content string) string {
	const namespaces = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + linkTypes + `"`
	return "<" + name + " " + namespaces + ">" + content + "</" + name + ">"
}

func TestWorkbooksOfOtherProgramsAreReadRight(t *testing.T) {
	const plain = `<row><c t="s"><v>0</v></c><c><v>200</v></c></row>`
	const twin = `<si><r><t>Tw</t></r><r><t>in</t></r></si>`
	tests := []struct {
		name string
		book book
		want string
	}{
		{"The parts may lie at the root", book{rows: plain, sharedText: twin}, "1: Twin|200[]"},
		{"A dialog sheet is empty", book{rows: plain, sharedText: twin, folder: "xl/", dialog: true}, "1: Twin|200[]"},
		{
			"A link may be percent-encoded",
			book{rows: plain, sharedText: twin, folder: "xl/", sheetLink: "my%20rates.xml", sheetPart: "my rates.xml"},
			"1: Twin|200[]",
		},
		{
			"A part's name may be percent-encoded",
			book{rows: plain, sharedText: twin, folder: "xl/", sheetLink: "my rates.xml", sheetPart: "my%20rates.xml"},
			"1: Twin|200[]",
		},
		{
			"A link may be in lower case",
			book{rows: plain, sharedText: twin, folder: "xl/", sheetLink: "sheet1.xml", sheetPart: "Sheet1.xml"},
			"1: Twin|200[]",
		},
		{
			"The text may be in a part of any name",
			book{rows: plain, sharedText: twin, textPart: "t.xml"},
			"1: Twin|200[]",
		},
		{
			"A value beside inline text is not doubled",
			book{rows: `<row><c t="inlineStr"><v>200</v><is><t><![CDATA[200]]></t></is></c></row>`},
			"1: 200",
		},
		{
			"Days may count from 1904",
			book{rows: `<row r="3"><c r="B3" s="2"><v>44997</v></c></row>`, from1904: true},
			"3: |2027-03-13",
		},
		{
			"A formula gives its result, or else itself",
			book{rows: `<row><c><f>A9*2</f><v>180</v></c><c><f>A9*3</f></c><c t="b"><v>1</v></c></row>`},
			"1: 180[]|=A9*3|true",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := describe(test.book.packed(t), ""); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestANumberFormatTellsDatesPercentagesAndCurrencies(t *testing.T) {
	for format, want := range map[string]string{
		`#,##0.00\ [$€-407]`:      "46459[€]",
		`[$$-1009]#,##0.00`:       "46459[CAD]",
		`0 "Kč";[Red]-0`:          "46459[Kč]",
		`0 CHF`:                   "46459[CHF]",
		`0.00 USD`:                "46459[USD]",
		`0%`:                      "4645900%",
		`[$-405]ddd d. mmmm`:      "2027-03-13",
		`yyyy-mm-dd hh:mm:ss.000`: "2027-03-13",
	} {
		content := book{rows: `<row><c s="1"><v>46459</v></c></row>`, format: format}.packed(t)
		if got := describe(content, ""); got != "1: "+want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}

func TestAWorkbookThatIsCutShortIsRefused(t *testing.T) {
	whole := book{rows: `<row><c><v>200</v></c></row>`}.packed(t)
	unclosed := book{rows: `<row><c><v>200</v></c></row><row><c><v>1`}.packed(t)
	for _, content := range []string{whole[:len(whole)/2], unclosed} {
		if got := describe(content, ""); !strings.Contains(got, "damaged or incomplete") {
			t.Errorf("got %q", got)
		}
	}
}

func TestASmallWorkbookThatWouldFillTheMemoryIsRefused(t *testing.T) {
	farCells := strings.Repeat(`<row><c r="XFD1" s="1"/></row>`, 100)
	manyTexts := strings.Repeat(`<si/>`, grid.MaxSheetCells+1)
	for _, large := range []book{{rows: farCells}, {sharedText: manyTexts}} {
		if got := describe(large.packed(t), ""); !strings.Contains(got, "a workbook may have at most") {
			t.Errorf("got %.100q", got)
		}
	}
}

func TestAWorkbookThatWouldTakeMinutesIsRefused(t *testing.T) {
	for rows, want := range map[string]string{
		strings.Repeat(`<row/>`, 20_001):                   "did not number",
		strings.Repeat(`<mergeCell ref="A1:A2"/>`, 50_000): "too many merged cells",
	} {
		if got := describe(book{rows: rows}.packed(t), ""); !strings.Contains(got, want) {
			t.Errorf("got %.100q, want %q", got, want)
		}
	}
}

// The parts are changed before they are packed, since a changed archive fails its checksums.
func FuzzAnyWorkbookIsReadOrRefusedInWords(f *testing.F) {
	f.Add(`<row><c t="s"><v>0</v></c><c s="1"><v>200</v></c></row>`, `<si><t>Twin</t></si>`, `0 "Kč"`)
	f.Fuzz(func(t *testing.T, rows, sharedText, format string) {
		_, err := grid.Open(book{rows: rows, sharedText: sharedText, format: format}.packed(t), "")
		if err != nil && !strings.Contains(err.Error(), "workbook") {
			t.Error(err)
		}
	})
}
