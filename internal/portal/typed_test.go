package portal

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestATypedSumIsReadIfItCanMeanOnlyOneThing(t *testing.T) {
	const refused = -1
	for _, c := range []struct {
		text string
		in   money.Currency
		want money.Minor
	}{
		{text: "171,50", in: "EUR", want: 17150},
		{text: "€1,240.50", in: "EUR", want: 124050},
		{text: "1.240,50 €", in: "EUR", want: 124050},
		{text: "5,000", in: "CZK", want: 500000},
		{text: "5 000", in: "CZK", want: 500000},
		{text: "CZK\u00a05,000.00", in: "CZK", want: 500000},
		{text: "1.550.000", in: "JPY", want: 1550000},
		{text: "12.500", in: "KWD", want: 12500},
		{text: "12.5000", in: "KWD", want: 12500},
		{text: "12,500", in: "KWD", want: refused},
		{text: "1.240", in: "EUR", want: refused},
		{text: "12,34,5", in: "EUR", want: refused},
		{text: "$200", in: "EUR", want: refused},
	} {
		got, err := typedAmount(c.text, c.in)
		if err != nil {
			got = refused
		}
		if got != c.want {
			t.Errorf("%q in %s: got %d (%v), want %d", c.text, c.in, got, err, c.want)
		}
	}
}

func TestATypedRateThatCouldBeAThousandTimesLargerIsRefused(t *testing.T) {
	for text, want := range map[string]money.Rate{
		"17,500":    "",
		"17.500":    "",
		"17500":     "17500",
		"17 500":    "17500",
		"17,500.25": "17500.25",
		"24.2550":   "24.2550",
		"0,865":     "0.865",
	} {
		if got, _ := typedRate(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
