package export_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

func TestExportedReadingsImportAgain(t *testing.T) {
	const at = chrono.Instant(1_804_000_000_123)
	full := parity.Reading{Channel: "website", Source: parity.Google, Stay: parity.Stay{Date: 20890, Occupancy: 3}, Offer: parity.Offer{
		ReadAt: at, Price: 12_500, Currency: "KWD", RoomLabel: "Düne", RoomRef: "007", RatePlanRef: "Non-refundable BB", Link: "https://example.com/?a=1&b=2", PreTaxPrice: 11_000,
		Guests: 4, FreeCancellationUntil: 20880, Cancellation: parity.FreeCancellation, Board: parity.HalfBoard, Taxes: parity.TaxesExcluded, Placement: parity.Ad, Audience: parity.Mobile, Deal: parity.PartnerOffer}}
	for field, value := range reflect.ValueOf(full.Offer).Fields() {
		if value.IsZero() {
			t.Fatalf("%s needs a value here, and a column", field.Name)
		}
	}
	want := []parity.Reading{full, {Channel: parity.Direct, Source: parity.BookingEngine, Stay: parity.Stay{Date: 20891, Occupancy: 1}, SoldOut: true, Offer: parity.Offer{ReadAt: at + 1}}}
	for i, text := range []string{"=1+1", "'=1", "'", " @x ", "-", "a;=b", "two\nlines", `"<&>"`, "_x0041_", "n/a", ""} {
		want = append(want, parity.Reading{Channel: "total", Source: parity.SellerPage, Stay: parity.Stay{Date: chrono.Date(20892 + i), Occupancy: 2},
			Offer: parity.Offer{ReadAt: at + chrono.Instant(i), Price: 1240, Currency: "JPY", RoomLabel: text, RatePlanRef: text, Cancellation: parity.NoFreeCancellation, Board: parity.RoomOnly, Taxes: parity.TaxesIncluded}})
	}
	for _, format := range []export.Format{export.CSV, export.XLSX} {
		var file strings.Builder
		err := export.Readings(&file, format, func(yield func(export.HotelReading, error) bool) {
			for _, reading := range want {
				yield(export.HotelReading{Hotel: "=Aurora", Reading: reading}, nil)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		result, err := sheet.File{Content: file.String()}.Read(sheet.Options{TimeZone: "Asia/Tokyo"}, 1, nil)
		if err != nil {
			t.Fatal(format, err)
		}
		if diff := cmp.Diff(want, result.Hotels[0].Readings()); diff != "" || result.Hotels[0].Name != "=Aurora" || len(result.UnknownWords) > 0 {
			t.Error(format, result.Hotels[0].Name, result.UnknownWords, diff)
		}
	}
}

func written(t *testing.T, format export.Format) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	table, err := export.New(&file, format, "Findings: <all>", "Room", "Night", "Price", "Change")
	if err == nil {
		err = table.Row(export.Text(`=HYPERLINK("x")`), export.Date(20890), export.Money(124050, "EUR"), export.Int(-5))
	}
	if err != nil || table.Close() != nil {
		t.Fatal(err)
	}
	return &file
}

func TestTextIsNeverAFormula(t *testing.T) {
	if got, want := written(t, export.CSV).String(), "\ufeffRoom,Night,Price,Change\n\"'=HYPERLINK(\"\"x\"\")\",2027-03-13,1240.50,-5\n"; got != want {
		t.Errorf("got %q", got)
	}
	book, err := excelize.OpenReader(written(t, export.XLSX))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := book.GetRows("Findings <all>")
	if diff := cmp.Diff([][]string{{"Room", "Night", "Price", "Change"}, {`=HYPERLINK("x")`, "2027-03-13", "1,240.50", "-5"}}, rows); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if formula, err := book.GetCellFormula("Findings <all>", "A2"); err != nil || formula != "" {
		t.Error(formula, err)
	}
}
