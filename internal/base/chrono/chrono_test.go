package chrono

import (
	"encoding"
	"testing"
	"time"
)

type text interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
	String() string
}

// rewrites takes an empty result for a refusal.
func rewrites(t *testing.T, value text, cases map[string]string) {
	for input, want := range cases {
		var got []byte
		if value.UnmarshalText([]byte(input)) == nil {
			got, _ = value.MarshalText()
		}
		if string(got) != want || want != "" && value.String() != want {
			t.Errorf("%q: got %q and %q, want %q", input, got, value, want)
		}
	}
}

func TestADateIsReadAndWrittenAsISO8601(t *testing.T) {
	rewrites(t, new(Date), map[string]string{"2028-02-29": "2028-02-29", "9999-12-31": "9999-12-31",
		"2027-02-29": "", "2027-3-1": "", "1970-01-01": "", "2027-03-01T00:00:00Z": "", "": ""})
}

func TestAnInstantIsWrittenInUTCWithMilliseconds(t *testing.T) {
	rewrites(t, new(Instant), map[string]string{
		"2027-03-01T00:30:00+01:00":   "2027-02-28T23:30:00.000Z",
		"2027-03-01t08:00:00.123999z": "2027-03-01T08:00:00.123Z",
		"2027-03-01T08:00:00":         "", "2027-03-01": "", "0001-01-01T00:00:00Z": "", "": ""})
}

func TestAnInstantsDayDependsOnTheZone(t *testing.T) {
	instant := InstantOf(time.Date(2027, 3, 1, 11, 0, 0, 0, time.UTC))
	for hours, want := range map[int]string{0: "2027-03-01", 13: "2027-03-02", -12: "2027-02-28"} {
		if got := instant.Date(time.FixedZone("", hours*3600)).String(); got != want {
			t.Errorf("at %+d hours: got %s, want %s", hours, got, want)
		}
	}
	if got := instant.Sub(instant.Add(time.Hour)); got != -time.Hour {
		t.Errorf("an hour earlier is %s later", got)
	}
}
