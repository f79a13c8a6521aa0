package frankfurter

import (
	"maps"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const rows = `[{"date":"2027-01-04","base":"EUR","quote":"AED","rate":4.2665},
	{"date":"2027-01-02","base":"EUR","quote":"MAD","rate":10.7},
	{"date":"2027-01-04","base":"EUR","quote":"EUR","rate":1},
	{"date":"2027-01-04","base":"USD","quote":"AED","rate":3.6725}]`

func TestRepliesAreRead(t *testing.T) {
	want := source.Rates{
		{Currency: "AED", Day: source.DateIn("2027-01-04")}: "4.2665",
		{Currency: "MAD", Day: source.DateIn("2027-01-02")}: "10.7",
	}
	if got, err := Parse([]byte(rows)); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzParse(f *testing.F) {
	sourcetest.FuzzRates(f, Parse, rows)
}
