package sheet_test

import (
	"errors"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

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
