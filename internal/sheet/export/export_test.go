package export_test

import (
	"bytes"
	"os"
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

const readAt = chrono.Instant(1_804_000_000_123)

// fullOffer has a value in every field but those that other readings of the tests have, and the origin.
var fullOffer = parity.Offer{
	ReadAt:                readAt,
	Price:                 12_500,
	PreTaxPrice:           11_000,
	Currency:              "KWD",
	RoomLabel:             "Düne",
	RoomRef:               "007",
	RatePlanRef:           "Non-refundable BB",
	Link:                  "https://example.com/?a=1&b=2",
	Guests:                4,
	FreeCancellationUntil: 20880,
	Cancellation:          parity.FreeCancellation,
	Board:                 parity.HalfBoard,
	Taxes:                 parity.TaxesExcluded,
	Placement:             parity.Ad,
	Audience:              parity.Mobile,
	Deal:                  parity.PartnerOffer,
}

func TestEveryFieldOfAnOfferIsTried(t *testing.T) {
	for field, value := range reflect.ValueOf(fullOffer).Fields() {
		if value.IsZero() && field.Name != "MinNights" && field.Name != "Unread" && field.Name != "Origin" {
			t.Errorf("%s needs a value in fullOffer, and a column", field.Name)
		}
	}
}

// exportAndImport gives the readings that come back.
func exportAndImport(t *testing.T, format export.Format, readings []parity.Reading) []parity.Reading {
	t.Helper()
	var file strings.Builder
	err := export.Readings(&file, format, func(yield func(export.HotelReading, error) bool) {
		for _, reading := range readings {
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
	if result.Hotels[0].Name != "=Aurora" || len(result.UnknownWords) > 0 {
		t.Error(format, result.Hotels[0].Name, result.UnknownWords)
	}
	return result.Hotels[0].Readings()
}

func TestExportedReadingsImportAgain(t *testing.T) {
	want := []parity.Reading{
		{Channel: "website", Source: parity.Google, Stay: parity.NewStay(20890, 3, 3), Offer: fullOffer},
		{
			Channel: parity.Direct,
			Source:  parity.BookingEngine,
			Stay:    parity.NewStay(20891, 1, 1),
			SoldOut: true,
			Offer:   parity.Offer{ReadAt: readAt + 1, MinNights: 2},
		},
		{
			Channel: parity.Direct,
			Source:  parity.PriceList,
			Stay:    parity.NewStay(20892, 1, 2),
			Offer:   parity.Offer{ReadAt: readAt, Price: 20000, Currency: "EUR", RoomLabel: "Twin", MinNights: 3},
		},
	}
	for i, text := range []string{"=1+1", "'=1", "'", " @x ", "-", "a;=b", "a;'=b", "two\nlines", `"<&>"`, "n/a", ""} {
		want = append(want, parity.Reading{
			Channel: "total",
			Source:  parity.SellerPage,
			Stay:    parity.NewStay(chrono.Date(20893+i), 1, 2),
			Offer: parity.Offer{
				ReadAt:       readAt + chrono.Instant(i),
				Price:        1240,
				Currency:     "JPY",
				RoomLabel:    text,
				RatePlanRef:  text,
				Cancellation: parity.NoFreeCancellation,
				Board:        parity.RoomOnly,
				Taxes:        parity.TaxesIncluded,
			},
		})
	}

	for _, format := range []export.Format{export.CSV, export.XLSX} {
		if diff := cmp.Diff(want, exportAndImport(t, format, want)); diff != "" {
			t.Error(format, diff)
		}
	}
}

func TestRowsThatDifferInWhatWasNotUnderstoodStillDifferAfterAnExport(t *testing.T) {
	var readings []parity.Reading
	for i, bundle := range []string{"Spa", "Spa", ""} {
		reading := parity.Reading{Channel: "agoda", Source: parity.Google, Offer: fullOffer}
		reading.Stay = parity.NewStay(chrono.Date(20890+i), 1, 2)
		reading.Unread = parity.NewUnreadCells([]string{"Bundle"}, []string{bundle})
		readings = append(readings, reading)
	}

	got := exportAndImport(t, export.CSV, readings)
	if len(got[0].Unread.Differing(got[1].Unread)) != 0 || len(got[0].Unread.Differing(got[2].Unread)) != 1 {
		t.Errorf("got %q, %q and %q", got[0].Unread, got[1].Unread, got[2].Unread)
	}
}

func written(t *testing.T, format export.Format) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	table, err := export.New(&file, format, "Findings: <all>", "Room", "Night", "Price", "Change")
	if err != nil {
		t.Fatal(err)
	}

	err = table.Row(export.Text(`=HYPERLINK("x");=1`), export.Date(20890), export.Money(124050, "EUR"), export.Int(-5))
	if err != nil {
		t.Fatal(err)
	}
	if err := table.Close(); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestTextInACSVIsNeverAFormulaWhereverItIsSplit(t *testing.T) {
	const want = "\ufeffRoom,Night,Price,Change\n" + `"'=HYPERLINK(""x"");'=1",2027-03-13,1240.50,-5` + "\n"
	if got := written(t, export.CSV).String(); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAWorkbookHasTypedCellsAndNoFormula(t *testing.T) {
	book, err := excelize.OpenReader(written(t, export.XLSX))
	if err != nil {
		t.Fatal(err)
	}

	want := [][]string{{"Room", "Night", "Price", "Change"}, {`=HYPERLINK("x");=1`, "2027-03-13", "1,240.50", "-5"}}
	rows, err := book.GetRows("Findings <all>")
	if diff := cmp.Diff(want, rows); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if formula, err := book.GetCellFormula("Findings <all>", "A2"); err != nil || formula != "" {
		t.Error(formula, err)
	}
}

func TestAWorkbookLeavesNoTemporaryFile(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	written(t, export.XLSX)

	if left, err := os.ReadDir(os.TempDir()); err != nil || len(left) > 0 {
		t.Error(left, err)
	}
}
