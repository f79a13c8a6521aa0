// Package sourcetest helps to test providers.
package sourcetest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Asked is for two guests on the night of 5 January 2027, asked three days before.
var Asked = source.Asked{
	Stay:  parity.Stay{Date: source.DateIn("2027-01-05"), Nights: 1, Occupancy: 2},
	At:    source.InstantIn("2027-01-02T12:00:00Z"),
	Today: source.DateIn("2027-01-02"),
}

// Query asks for the stay of Asked.
func Query(hotel string) source.Query {
	return source.Query{
		Hotel:    source.Values{source.HotelIDField: hotel},
		Stay:     Asked.Stay,
		Currency: money.EUR,
		Country:  "CZ",
		Zone:     time.UTC,
	}
}

// Describe writes what each reading states on a line of its own, or the cause of a failure.
func Describe(readings []parity.Reading, err error) string {
	if cause := source.CauseOf(err); cause != "" {
		return string(cause)
	}
	if err != nil {
		return err.Error()
	}

	var lines []string
	for _, reading := range readings {
		lines = append(lines, describe(reading))
	}
	return strings.Join(lines, "\n")
}

func describe(r parity.Reading) string {
	words := []string{string(r.Channel)}
	sayIf := func(stated bool, format string, args ...any) {
		if stated {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}

	sayIf(r.SoldOut, "sold out")
	sayIf(r.MinNights != 0, "under %d nights", r.MinNights)
	sayIf(!r.SoldOut, "%s %s", r.Currency.Decimal(r.Price), r.Currency)
	sayIf(r.PreTaxPrice != 0, "(%s)", r.Currency.Decimal(r.PreTaxPrice))
	sayIf(r.Taxes == parity.TaxesExcluded, "before tax")
	sayIf(r.Nights != 1, "for %d nights", r.Nights)
	sayIf(r.Placement == parity.Ad, "ad")
	sayIf(r.RoomLabel != "", "'%s'", r.RoomLabel)
	sayIf(r.RoomRef+r.RatePlanRef != "", "%s/%s", r.RoomRef, r.RatePlanRef)
	sayIf(r.Guests != 0 && r.Guests != r.Occupancy, "for %d", r.Guests)
	sayIf(r.Board != parity.BoardUnknown, "%s", r.Board)
	sayIf(r.Cancellation != parity.CancellationUnknown, "%s", r.Cancellation)
	sayIf(r.FreeCancellationUntil != 0, "until %s", r.FreeCancellationUntil)
	sayIf(r.Audience != parity.Public, "%s", r.Audience)
	sayIf(r.Deal != parity.NoDeal, "%s", r.Deal)
	return strings.Join(words, " ")
}

// Case is a reply, and how Describe puts what is read from it.
type Case struct {
	Name  string
	Reply string
	Want  string
}

// Parser turns one reply into readings.
type Parser func([]byte, source.Asked) ([]parity.Reading, error)

// Run checks each case.
func Run(t *testing.T, parse Parser, cases []Case) {
	t.Helper()

	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			readings, err := parse([]byte(c.Reply), Asked)
			if got := Describe(readings, err); got != c.Want {
				t.Errorf("got\n%s\nwant\n%s\nerror: %v", got, c.Want, err)
			}
		})
	}
}

// Fuzz starts from the cases, and checks that any reply gives valid readings or a failure with a cause.
func Fuzz(f *testing.F, parse Parser, cases []Case) {
	for _, c := range cases {
		f.Add([]byte(c.Reply))
	}

	f.Fuzz(func(t *testing.T, reply []byte) {
		for _, asked := range []source.Asked{Asked, source.Saved()} {
			readings, err := parse(reply, asked)
			if (len(readings) == 0) != (source.CauseOf(err) != "") {
				t.Fatalf("%d readings, with error %v", len(readings), err)
			}

			for _, reading := range readings {
				if err := reading.Validate(); err != nil {
					t.Fatalf("%+v: %v", reading, err)
				}
			}
		}
	})
}

// FuzzRates checks that any reply gives only rates above zero.
func FuzzRates(f *testing.F, parse func([]byte) (source.Rates, error), seed string) {
	f.Add([]byte(seed))

	f.Fuzz(func(t *testing.T, reply []byte) {
		rates, _ := parse(reply) // a failure gives no rates
		for key, rate := range rates {
			if exact, err := money.ParseDecimal(string(rate)); err != nil || exact.Sign() <= 0 {
				t.Fatalf("%v has the rate %q", key, rate)
			}
		}
	})
}
