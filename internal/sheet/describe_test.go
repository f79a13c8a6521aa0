package sheet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

var now = chrono.InstantOf(time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC))

func read(content string, options sheet.Options) (sheet.Result, error) {
	return sheet.File{Name: "rates.csv", Content: content}.Read(options, now, nil)
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()

	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// describeReadings has a line for each, in order. It names the hotel only if there are several.
func describeReadings(result sheet.Result) []string {
	var lines []string
	for _, hotel := range result.Hotels {
		for _, reading := range hotel.Readings() {
			lines = append(lines, describeReading(reading)+hotelSuffix(result, hotel))
		}
	}
	slices.Sort(lines)
	return lines
}

func hotelSuffix(result sheet.Result, hotel *sheet.Hotel) string {
	if len(result.Hotels) == 1 {
		return ""
	}
	return " at " + hotel.Name
}

// describeReading leaves out what is usual: the year 2027, euros, one night and two guests.
func describeReading(r parity.Reading) string {
	parts := []string{shortDate(r.Date), string(r.Channel)}
	add := func(holds bool, part ...any) {
		if holds {
			parts = append(parts, fmt.Sprint(part...))
		}
	}

	if r.SoldOut {
		parts = append(parts, "sold out")
	} else {
		parts = append(parts, shortAmount(r.Currency, r.Price)+strings.TrimPrefix(string(r.Currency), "EUR"))
	}
	add(r.Nights != 1, r.Nights, " nights")
	add(r.MinNights != 0, "min ", r.MinNights)
	add(r.Occupancy != 2, "for ", r.Occupancy)
	add(r.RoomLabel != "", r.RoomLabel)
	add(r.Board != 0, r.Board)
	add(r.Cancellation != 0, r.Cancellation)
	add(r.Audience != parity.Public, r.Audience)
	add(r.Taxes == parity.TaxesIncluded, "with taxes")
	add(r.Taxes == parity.TaxesExcluded, "without taxes")
	if r.PreTaxPrice != 0 {
		parts = append(parts, shortAmount(r.Currency, r.PreTaxPrice), "before")
	}
	return strings.Join(parts, " ")
}

func shortDate(date chrono.Date) string { return strings.TrimPrefix(date.String(), "2027-") }

func shortAmount(currency money.Currency, amount money.Minor) string {
	return strings.TrimSuffix(currency.Decimal(amount), ".00")
}

// finding is what the rules leave open for one stay and seller.
type finding struct {
	hotel  *sheet.Hotel
	stay   parity.Stay
	seller parity.Channel
	parity.Undercut
}

func findingsIn(t *testing.T, result sheet.Result) []finding {
	t.Helper()

	var findings []finding
	for _, hotel := range result.Hotels {
		stays, err := parity.ByStay(hotel.Readings())
		if err != nil {
			t.Fatal(err)
		}

		rules := parity.NewRules(parity.Settings{Unconverted: true})
		for _, stay := range stays {
			state := parity.StayState{Stay: stay.Stay}
			rules.Apply(&state, stay.Readings)
			for seller, open := range state.Open {
				f := finding{hotel: hotel, stay: stay.Stay, seller: seller, Undercut: open.Latest}
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// describeFindings has a line for each, in order, with a night's direct price and the seller's.
func describeFindings(t *testing.T, result sheet.Result) []string {
	t.Helper()

	var lines []string
	for _, f := range findingsIn(t, result) {
		prices := f.Prices()
		lines = append(lines, fmt.Sprintf("%s %s %s %s %s%s", shortDate(f.stay.Date), f.seller,
			shortAmount(prices.Direct.Currency, prices.Direct.Minor),
			shortAmount(prices.Seller.Currency, prices.Seller.Minor),
			f.Trust, hotelSuffix(result, f.hotel)))
	}
	slices.Sort(lines)
	return lines
}
