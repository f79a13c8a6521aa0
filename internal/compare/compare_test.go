package compare_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/compare"
	"github.com/stayparity/stayparity/internal/sheet"
)

// outputs gives a spreadsheet's report in each format. The CSV is followed by its remarks.
func outputs(t *testing.T, content string) map[string]string {
	t.Helper()
	read, err := sheet.File{Content: content}.Read(sheet.Options{}, chrono.Instant(1_800_000_000_000), nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := compare.Sheet(read)
	if err != nil {
		t.Fatal(err)
	}

	formats := map[string][]func(io.Writer) error{
		"table": {report.WriteTable},
		"json":  {report.WriteJSON},
		"csv":   {report.WriteCSV, report.WriteRemarks},
	}
	written := map[string]string{}
	for format, writers := range formats {
		var out strings.Builder
		for _, write := range writers {
			if err := write(&out); err != nil {
				t.Fatal(err)
			}
		}
		written[format] = out.String()
	}
	return written
}

func TestEveryFormatSaysWhatTheFindingsWouldHide(t *testing.T) {
	tests := []struct{ name, content, want string }{
		{
			name:    "The file has only the hotel's prices",
			content: "Date,Channel,Price\n2027-03-13,Direct,€200\n",
			want:    "Nothing could be compared, so this says nothing about parity: it has no seller's price.",
		},
		{
			name:    "The currencies are mixed",
			content: "Date,Direct,Agoda\n2027-03-13,€200,£150\n",
			want:    "says nothing about parity: the prices are in different currencies.",
		},
		{
			name:    "One hotel of a group has no seller's price",
			content: "Hotel,Date,Direct,Agoda\nLido,2027-03-13,€200,€200\nAurora,2027-03-13,€100,\n",
			want:    "Nothing could be compared for",
		},
		{
			name:    "A direct price is spoiled",
			content: "Date,Direct,Agoda\n2027-03-13,€200,€200\n2027-03-14,2OO,€150\n",
			want:    "2OO",
		},
		{
			name:    "A gap is only in how tax is displayed",
			content: "Date,Channel,Price,Price before tax\n2027-03-13,Direct,€121,€100\n2027-03-13,Agoda,€100,€100\n",
			want:    "1 price lower only in how tax is displayed",
		},
		{
			name:    "No room is named",
			content: "Date,Direct,Agoda\n2027-03-13,€200,€180\n",
			want:    "no room is named",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for format, out := range outputs(t, test.content) {
				if !strings.Contains(out, test.want) {
					t.Errorf("the %s lacks %q:\n%s", format, test.want, out)
				}
			}
		})
	}
}

func TestATableDoesNotSayNoUndercutsWhenNothingWasCompared(t *testing.T) {
	out := outputs(t, "Date,Direct,Agoda\n2027-03-13,€200,£150\n")["table"]
	if strings.Contains(out, "No undercuts") {
		t.Error(out)
	}
}

func TestParityIsAnEmptyListWithNothingBesideIt(t *testing.T) {
	out := outputs(t, "Date,Direct,Agoda\n2027-03-13,€200,€200\n")["json"]
	if out != "{\"findings\": []}\n" {
		t.Error(out)
	}
}

func TestALongerStayIsShownANightInTheFilesCurrency(t *testing.T) {
	out := outputs(t, "Date,Nights,Room,Channel,Total price\n"+
		"2027-03-13,2,Twin,Direct,6000 Kč\n"+
		"2027-03-13,2,Twin,Agoda,5400 Kč\n")

	wants := map[string]string{
		"json": `"nights": 2, "occupancy": 2, "trust": "confirmed", "currency": "CZK", "directPriceMinor": 300000`,
		"csv":  "agoda,2027-03-13,2,confirmed,CZK,300000,270000,10,2\n",
	}
	for format, want := range wants {
		if !strings.Contains(out[format], want) {
			t.Errorf("the %s lacks %q:\n%s", format, want, out[format])
		}
	}
}

func TestAFilesTextNeverSteersTheTerminalOrASpreadsheet(t *testing.T) {
	out := outputs(t, "Hotel,Date,Room,Direct,Agoda\n"+
		"=Lido\x1b[2J,2027-03-13,Twin\x1b[31m,€200,€180\n"+
		"Aurora,2027-03-13,Twin,€100,call\x07 us\n")

	wants := map[string]string{
		"table": `"call  us" in 1 cell (cell E3)`,
		"csv":   "'=Lido [2J,agoda,2027-03-13,2,confirmed",
		"json":  `{"hotel": "=Lido [2J", "ota": "agoda"`,
	}
	for format, want := range wants {
		if !strings.Contains(out[format], want) || strings.ContainsAny(out[format], "\x1b\x07") {
			t.Errorf("the %s should have %q:\n%s", format, want, out[format])
		}
	}
}
