package grid_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// describe gives each row on a line, as in "2: Twin|200[€]". A workbook's number has its unit in brackets.
func describe(content, codePage string) string {
	sheets, err := grid.Open(content, codePage)
	if err != nil {
		return err.Error()
	}

	var lines []string
	for _, sheet := range sheets {
		rows := sheet.Rows()
		for row, found := rows.Next(); found; row, found = rows.Next() {
			var texts []string
			for _, cell := range row.Cells {
				if cell.Number {
					cell.Text += "[" + cell.Unit + "]"
				}
				texts = append(texts, cell.Text)
			}
			lines = append(lines, fmt.Sprintf("%d: %s", row.Number, strings.Join(texts, "|")))
		}
		if rows.Err() != nil {
			return rows.Err().Error()
		}
	}
	return strings.Join(lines, "\n")
}

func TestTextIsCutIntoTheCellsThatASpreadsheetProgramShows(t *testing.T) {
	tests := []struct{ name, content, want string }{
		{"Empty lines keep their numbers", "\na,b\n\r\n,\nc,d", "2: a|b\n5: c|d"},
		{"A cell of two lines is in one row", "\"a\nb\",c\nd,e\n", "1: a\nb|c\n2: d|e"},
		{"Semicolons win over decimal commas", "a;1,5\nb;2,5\n", "1: a|1,5\n2: b|2,5"},
		{"Empty cells between tabs are kept", "a\t\tb\nc\td\te\n", "1: a||b\n2: c|d|e"},
		{"A carriage return alone ends a line", "a,b\rc,d\r", "1: a|b\n2: c|d"},
		{"An inch mark is text", "55\" TV,\"1,5\"\nc,d\n", "1: 55\" TV|1,5\n2: c|d"},
		{"A quoted word takes in no other cell", "\"Big\" Twin,200\r\nc,d\r\n", "1: Big Twin|200\n2: c|d"},
		{"A formula that only holds text is that text", "=\"a\";=\"1,5\";\"b\"\nc;d;e\n", "1: a|1,5|b\n2: c|d|e"},
		{"An open quotation is refused", "a,b\nc,\"d\ne,f\n", "cell B2 opens a quotation mark that is never closed"},
		{"A wide row is refused", strings.Repeat("a,", grid.MaxColumns), "a sheet may have at most 16,384 columns"},
		{"An endless row is refused", strings.Repeat(",", 2<<20), "row 1 is longer than the limit of 1 MiB"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := describe(test.content, ""); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func encoded(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	content, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestTextIsReadInTheCodePageOfItsRegion(t *testing.T) {
	tests := []struct {
		country  string
		encoding encoding.Encoding
		text     string
	}{
		{"CZ", charmap.Windows1250, "Dvoulůžkový s přistýlkou 4 850 Kč"},
		{"ES", charmap.Windows1252, "Habitación pequeña nº 3 de 20 m² a 180 €"},
		{"GR", charmap.Windows1253, "Δίκλινο"},
		{"FR", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "Dvoulůžkový"},
	}
	for _, test := range tests {
		got := describe(encoded(t, test.encoding, test.text), grid.CodePageOf(test.country))
		if got != "1: "+test.text {
			t.Errorf("in %s: got %q", test.country, got)
		}
	}
}

func TestTextThatTheCodePageGarblesIsRefused(t *testing.T) {
	for _, text := range []string{"Dvoulůžkový", "Přímo", "Síť", "Śniadanie 200 zł"} {
		got := describe(encoded(t, charmap.Windows1250, text), "")
		if !strings.Contains(got, "name its encoding, such as windows-1250") {
			t.Errorf("%s: got %q", text, got)
		}
	}
}
