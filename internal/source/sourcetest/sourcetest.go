// Package sourcetest helps to test providers.
package sourcetest

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Asked is for two guests on 5 January 2027, asked three days before.
var Asked = source.Asked{
	Stay: parity.Stay{Date: source.DateIn("2027-01-05"), Occupancy: 2},
	At:   source.InstantIn("2027-01-02T12:00:00Z"),
}

// Describe writes what each reading states on a line of its own, or the cause of a failure.
func Describe(readings []parity.Reading, err error) string {
	if err != nil {
		return cmp.Or(string(source.CauseOf(err)), err.Error())
	}
	var lines []string
	for _, r := range readings {
		words := []string{string(r.Channel)}
		say := func(stated bool, format string, args ...any) {
			if stated {
				words = append(words, fmt.Sprintf(format, args...))
			}
		}
		say(r.SoldOut, "sold out")
		say(!r.SoldOut, "%s %s", r.Currency.Decimal(r.Price), r.Currency)
		say(r.PreTaxPrice != 0, "(%s)", r.Currency.Decimal(r.PreTaxPrice))
		say(r.Placement == parity.Ad, "ad")
		say(r.RoomLabel != "", "'%s'", r.RoomLabel)
		say(r.RoomRef+r.RatePlanRef != "", "%s/%s", r.RoomRef, r.RatePlanRef)
		say(r.Guests != 0 && r.Guests != r.Occupancy, "for %d", r.Guests)
		say(r.Board != parity.BoardUnknown, "%s", r.Board)
		say(r.Cancellation != parity.CancellationUnknown, "%s", r.Cancellation)
		say(r.FreeCancellationUntil != 0, "until %s", r.FreeCancellationUntil)
		say(r.Audience != parity.Public, "%s", r.Audience)
		say(r.Deal != parity.NoDeal, "%s", r.Deal)
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

// Case is a reply, and how Describe puts what is read from it.
type Case struct{ Name, Reply, Want string }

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

// FuzzRates checks that any reply gives only rates that can be converted with.
func FuzzRates(f *testing.F, parse func([]byte) (source.Rates, error), seed string) {
	f.Add([]byte(seed))
	f.Fuzz(func(t *testing.T, reply []byte) {
		rates, _ := parse(reply)
		for key := range rates {
			if worth, ok := (money.Rates{Published: rates}).CentsPerMinor(key.Currency, key.Day); !ok || worth.Sign() <= 0 {
				t.Fatalf("%v is worth %v", key, worth)
			}
		}
	})
}

// NoPause is for source.Options.
func NoPause(context.Context, time.Duration) error { return nil }

// Secret fills every credential of a connection made by Connect.
const Secret = "s3cret"

// Connect points a provider at a handler on loopback.
func Connect(t *testing.T, provider *source.Provider, handler http.HandlerFunc) *source.Connection {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	credentials := source.Values{}
	for _, field := range provider.Credentials {
		credentials[field.Name] = Secret
	}
	connection, err := source.NewNetwork(source.Options{
		Clock: func() chrono.Instant { return Asked.At }, URLs: map[string]string{provider.Name: server.URL}, Offline: true, Pause: NoPause,
	}).Connect(provider, credentials)
	if err != nil {
		t.Fatal(err)
	}
	return connection
}

// Query asks for the stay of Asked.
func Query(hotel string) source.Query {
	return source.Query{Hotel: source.Values{source.HotelIDField: hotel}, Stay: Asked.Stay, Currency: money.EUR, Country: "CZ"}
}

// Answer is an HTTP reply, and the cause that it should fail with.
type Answer struct {
	Status int
	Body   string
	Want   source.Cause
}

// Failures reads a hotel from a server that gives each answer in turn.
func Failures(t *testing.T, provider *source.Provider, hotel string, answers []Answer) {
	t.Helper()
	for _, answer := range answers {
		_, err := Connect(t, provider, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(answer.Status)
			_, _ = io.WriteString(w, answer.Body)
		}).Read(t.Context(), Query(hotel))
		if source.CauseOf(err) != answer.Want || strings.Contains(err.Error(), Secret) {
			t.Errorf("%d %s: got %v, want %s and no secret", answer.Status, answer.Body, err, answer.Want)
		}
	}
}
