package cell

import (
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

var amounts = []struct {
	text  string
	cents money.Minor
	sign  Sign
}{
	{text: "179", cents: 17900},
	{text: "1,240.50", cents: 124050},
	{text: "1.240.000", cents: 124000000},
	{text: "１８８", cents: 18800},
	{text: "1.88E+02", cents: 18800},
	{text: "216.59999999999999", cents: 21660},
	{text: "0.125", cents: 13},
	{text: "1.240,50 €", cents: 124050, sign: "EUR"},
	{text: "4\u00a0850,- Kč", cents: 485000, sign: "CZK"},
	{text: "CHF 1'240.–", cents: 124000, sign: "CHF"},
	{text: "₹1,24,000.00", cents: 12400000, sign: "INR"},
	{text: "$99 USD", cents: 9900, sign: "USD"},
	{text: "£80 per night", cents: 8000, sign: "GBP"},
	{text: "45 000 Ft", cents: 4500000, sign: "HUF"},
	{text: "450 lei", cents: 45000, sign: "RON"},
	{text: "R$ 450", cents: 45000, sign: "BRL"},
	{text: "950 kr.", cents: 95000, sign: "kr"},
	{text: "Rs. 450", cents: 45000, sign: "Rs"},
}

func TestAmountsAreReadAsPeopleWriteThem(t *testing.T) {
	for _, want := range amounts {
		got, ok := ParseAmount(want.text)
		if !ok || got.Minor(2) != want.cents || got.Sign != want.sign || got.Doubtful != 0 {
			t.Errorf("%q: got %+v, %t", want.text, got, ok)
		}
	}
}

func TestOtherTextsWithDigitsAreNoAmounts(t *testing.T) {
	for _, text := range []string{
		"", "LOS2", "Min. 2 nights", "2 pax", "15%", "-5", "(5)", "180-200", "12.3.2027", "1,2,3",
		"180 190 200.1.1", "€5 USD", "NaN", "Q1", "5K", "99999999999999999999",
	} {
		if got, ok := ParseAmount(text); ok {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestThreeDigitsAfterAMarkHaveTwoReadings(t *testing.T) {
	got, ok := ParseAmount("1.240")

	if !ok || got.Doubtful != '.' || got.Minor(3) != 1240 || got.Grouped().Minor(0) != 1240 {
		t.Errorf("got %+v, %t", got, ok)
	}
}

func TestWordsInTitlesAreNoCurrencies(t *testing.T) {
	_, signs := CutSigns("ALL rooms, TOP rates by RM at Euro Hotel, try Fr 12.3. (Kč)")

	if !slices.Equal(signs, []Sign{"CZK"}) {
		t.Errorf("got %v", signs)
	}
}

func FuzzCell(f *testing.F) {
	for _, amount := range amounts {
		f.Add(amount.text)
	}
	for _, text := range dates {
		f.Add(text)
	}

	f.Fuzz(func(t *testing.T, text string) {
		if a, ok := ParseAmount(text); ok {
			hasKnownSign := a.Sign == "" || a.Sign.Currency().Valid() || a.Sign.Candidates() != nil
			if a.Minor(4) < 0 || a.Grouped().Minor(0) < 0 || !hasKnownSign {
				t.Errorf("%q gave %+v", text, a)
			}
			if IsAmount("LOS" + text) {
				t.Errorf("LOS%s was read as a price", text)
			}
		}

		m, ok := ParseMoment(text)
		isDate := m.Date(DayFirst, 2028) > 0 || m.Date(MonthFirst, 2028) > 0 || strings.Contains(text, "1970")
		if ok && !isDate {
			t.Errorf("%q gave %+v, which is no date", text, m)
		}

		// These must not panic.
		FindMoments(text)
		ParseSeason(text)
		CutSigns(text)
	})
}
