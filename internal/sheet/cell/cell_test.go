package cell

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

var amounts = map[string]struct {
	cents money.Minor
	sign  Sign
}{
	"179": {17900, ""}, "1,240.50": {124050, ""}, "1.240,50 €": {124050, "EUR"}, "4\u00a0850,- Kč": {485000, "CZK"}, "CHF 1'240.–": {124000, "CHF"},
	"1.240.000": {124000000, ""}, "₹1,24,000.00": {12400000, "INR"}, "$99 USD": {9900, "USD"}, "£80 per night": {8000, "GBP"}, "１８８": {18800, ""},
	"1.88E+02": {18800, ""}, "216.59999999999999": {21660, ""}, "0.125": {13, ""}, "950 kr.": {95000, "kr"},
}

func TestAmounts(t *testing.T) {
	for text, want := range amounts {
		if a, ok := ParseAmount(text); !ok || a.Minor(2) != want.cents || a.Sign != want.sign || a.Doubtful != 0 {
			t.Errorf("%q: got %+v, %t", text, a, ok)
		}
	}
	for _, text := range []string{"", "LOS2", "Min. 2 nights", "2 pax", "15%", "-5", "(5)", "180-200", "12.3.2027", "1,2,3", "180 190 200.1.1", "€5 USD", "NaN", "99999999999999999999"} {
		if a, ok := ParseAmount(text); ok {
			t.Errorf("%q was read as %+v", text, a)
		}
	}
}

var dates = []string{"2027-03-13", "2027/3/13", "13. 3. 2027", "13/03/27", "Sat, 13 March 2027", "March 13th, 2027", "Mar 13 2027", "13-Mar-27", "13. března 2027",
	"sábado, 13 de marzo de 2027", "Sa. 13. März 2027", "13 mars", "2027-03-13T23:30:00-05:00", "13.03.2027 0:00", "so 13.3."}

func TestDates(t *testing.T) {
	for _, text := range dates {
		if m, ok := ParseMoment(text); !ok || m.Date(DayFirst, 2027).String() != "2027-03-13" {
			t.Errorf("%q: got %+v, %t", text, m, ok)
		}
	}
	for _, text := range []string{"March 2027", "30/02/2027", "13/13/2027", "Week 11", "06:15", "2 3", "LOS 2/3"} {
		if m, ok := ParseMoment(text); ok {
			t.Errorf("%q was read as %+v", text, m)
		}
	}
}

func TestWordsInTitlesAreNoCurrencies(t *testing.T) {
	if _, signs := CutSigns("ALL rooms, TOP rates at Euro Hotel, try Fr 12.3. (Kč)"); len(signs) != 1 || signs[0] != "CZK" {
		t.Error(signs)
	}
}

func FuzzCell(f *testing.F) {
	for text := range amounts {
		f.Add(text)
	}
	for _, text := range dates {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, ok := ParseAmount(text); ok {
			if a.Minor(4) < 0 || a.Grouped().Minor(0) < 0 || a.Sign != "" && !a.Sign.Currency().Valid() && a.Sign.Candidates() == nil {
				t.Errorf("%q gave %+v", text, a)
			}
			if _, ok := ParseAmount("LOS" + text); ok {
				t.Errorf("LOS%s was read as a price", text)
			}
		}
		if m, ok := ParseMoment(text); ok && m.Date(DayFirst, 2028) <= 0 && m.Date(MonthFirst, 2028) <= 0 && !strings.Contains(text, "1970") {
			t.Errorf("%q gave %+v, which is no date", text, m)
		}
		FindMoments(text)
		CutSigns(text)
	})
}
