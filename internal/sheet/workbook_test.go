package sheet_test

import (
	"cmp"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

type page struct {
	name string
	rows [][]any
}

var night = time.Date(2027, 3, 13, 0, 0, 0, 0, time.UTC)

const euros = `#,##0.00\ [$€-407]`

// workbook gives every float the number format.
func workbook(t *testing.T, format string, from1904 bool, pages []page) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}

	book := excelize.NewFile()
	must(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
	must(err)

	for _, p := range pages {
		_, err := book.NewSheet(p.name)
		must(err)
		for y, row := range p.rows {
			for x, value := range row {
				address := grid.Row{Number: y + 1}.Address(x)
				must(book.SetCellValue(p.name, address, value))
				if _, isPrice := value.(float64); isPrice {
					must(book.SetCellStyle(p.name, address, address, style))
				}
			}
		}
	}

	content, err := book.WriteToBuffer()
	must(err)
	return content.String()
}

func directPage(name string, day int, price float64) page {
	return page{name: name, rows: [][]any{{"Date", "Direct"}, {night.AddDate(0, 0, day), price}}}
}

var workbookCases = []struct {
	name     string
	format   string
	from1904 bool
	pages    []page
	hotels   []string
	options  sheet.Options
	want     []string
	refusal  string
}{
	{
		name:   "A number's format names its currency",
		format: `#,##0 "Kč"`,
		pages:  []page{directPage("List1", 0, 216.59999999999997)},
		want:   []string{"03-13 direct 216.60CZK"},
	},
	{
		name:   "A format may name the currency by its bare code",
		format: `0 CHF`,
		pages:  []page{directPage("Rates", 0, 200)},
		want:   []string{"03-13 direct 200CHF"},
	},
	{
		name:     "A date with no format counts from 1904 if the workbook does",
		from1904: true,
		pages:    []page{{name: "Rates", rows: [][]any{{"Date", "Direct"}, {44997, 200.0}}}},
		want:     []string{"03-13 direct 200"},
	},
	{
		name: "A sheet's name gives its day numbers their month",
		pages: []page{
			{name: "March 2027", rows: [][]any{{"Day", "Direct", "Booking"}, {13, nil, 180.0}}},
			{name: "Apr 2027", rows: [][]any{{nil, 1, 2, 3}, {"Direct", nil, 100.0}}},
		},
		want: []string{"03-13 booking 180", "04-02 direct 100"},
	},
	{
		name:  "Each hotel may have a sheet",
		pages: []page{directPage("Aurora", 0, 200), directPage("Lido", 0, 100)},
		want:  []string{"03-13 direct 100 at Lido", "03-13 direct 200 at Aurora"},
	},
	{
		name: "A last word that is also a month or a room tells hotels apart",
		pages: []page{
			directPage("Casa Brisa", 0, 100),
			directPage("Casa Brisa Mar", 0, 200),
			directPage("Casa Brisa Family", 0, 300),
		},
		want: []string{
			"03-13 direct 100 at Casa Brisa",
			"03-13 direct 200 at Casa Brisa Mar",
			"03-13 direct 300 at Casa Brisa Family",
		},
	},
	{
		name:   "A known hotel's name counts with every word",
		pages:  []page{directPage("Hotel Aurora", 0, 100), directPage("Aurora", 0, 200), directPage("May", 0, 300)},
		hotels: []string{"Hotel Aurora", "Aurora", "May"},
		want:   []string{"03-13 direct 100 at Hotel Aurora", "03-13 direct 200 at Aurora", "03-13 direct 300 at May"},
	},
	{
		name:    "One sheet can be chosen",
		pages:   []page{directPage("Aurora", 0, 200), directPage("Lido", 0, 100)},
		options: sheet.Options{Sheet: "lido"},
		want:    []string{"03-13 direct 100"},
	},
	{
		name:  "Sheets for months are one hotel's",
		pages: []page{directPage("Aurora March", 0, 200), directPage("Aurora Apr 2027", 30, 100)},
		want:  []string{"03-13 direct 200", "04-12 direct 100"},
	},
	{
		name:  "A sheet's name may give the guests or the terms",
		pages: []page{directPage("1 guest", 0, 100), directPage("Non-refundable", 0, 200)},
		want:  []string{"03-13 direct 100 for 1", "03-13 direct 200 no_free_cancellation"},
	},
	{
		name:    "Sheets with other prices for the same offers are asked about",
		pages:   []page{directPage("4 Jan", 0, 200), directPage("5 Jan", 0, 180)},
		refusal: `only their sheets, "4 Jan" and "5 Jan"`,
	},
	{
		name: "Sheets of competitors, changes and differences are left out",
		pages: []page{
			{name: "Compset", rows: [][]any{{"Date", "Hotel Aurora", "Hotel Savoy"}, {night, 200.0, 150.0}}},
			{name: "Parity", rows: [][]any{{"Date", "Direct", "Agoda"}, {night, 200.0}}},
			directPage("vs. Yesterday", 0, 5),
			directPage("Difference", 0, 20),
		},
		want: []string{"03-13 direct 200"},
	},
	{
		name: "An overview beside competitors alone is refused",
		pages: []page{
			directPage("Overview", 0, 200),
			{name: "Rates", rows: [][]any{{"Date", "Hotel Aurora", "Hotel Savoy"}, {night, 200.0, 150.0}}},
		},
		refusal: "competing hotels",
	},
	{
		name: "An overview is left out beside a sheet with sellers",
		pages: []page{
			directPage("Overview", 0, 150),
			{name: "Parity", rows: [][]any{{"Date", "Direct", "Agoda"}, {night, 200.0, 180.0}}},
		},
		want: []string{"03-13 agoda 180", "03-13 direct 200"},
	},
	{
		name:   "A cover sheet may name the currency",
		format: "0",
		pages: []page{
			{name: "Cover", rows: [][]any{{"Currency", "GBP"}}},
			{name: "Rates", rows: [][]any{{"", night, night.AddDate(0, 0, 1)}, {"Brand.com", 200.0}, {"Agoda", 180.0}}},
		},
		want: []string{"03-13 agoda 180GBP", "03-13 direct 200GBP"},
	},
	{
		name: "Each channel may have a sheet",
		pages: []page{
			{name: "Direct", rows: [][]any{{"Date", "Price"}, {night, 200.0}}},
			{name: "Booking.com", rows: [][]any{{"Date", "Price"}, {night, 180.0}}},
		},
		want: []string{"03-13 booking 180", "03-13 direct 200"},
	},
}

func TestWorkbooksAreReadSheetBySheet(t *testing.T) {
	for _, c := range workbookCases {
		t.Run(c.name, func(t *testing.T) {
			file := sheet.File{
				Content:  workbook(t, cmp.Or(c.format, euros), c.from1904, c.pages),
				Defaults: sheet.Defaults{Hotels: c.hotels},
			}
			result, err := file.Read(c.options, now, nil)

			switch {
			case c.refusal != "":
				wantParts(t, describeRefusal(t, result, err), []string{c.refusal})
			case err != nil:
				t.Fatal(err)
			default:
				wantLines(t, describeReadings(result), c.want...)
			}
		})
	}
}
