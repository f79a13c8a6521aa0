package money

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/go-json-experiment/json"
)

// expect takes "refused" for any error.
func expect[T any](t *testing.T, input, want string, parse func(string) (T, error)) {
	t.Helper()
	value, err := parse(input)
	got := fmt.Sprint(value)
	if err != nil {
		got = "refused"
	}
	if got != want {
		t.Errorf("%q: got %s, want %s", input, got, want)
	}
}

func TestMinorUnitsAreISO4217s(t *testing.T) {
	for unit, codes := range map[string][]string{
		"1":       {"JPY", "KRW", "ISK", "CLP", "VND", "XOF"},
		"100":     {"EUR", "usd", "CZK", "HUF", "IDR", "RSD", "ALL", "COP", "LAK", "LBP", "MGA", "TWD"},
		"1000":    {"KWD", "BHD", "JOD", "TND", "OMR", "IQD"},
		"refused": {"", "EURO", "ZZZ", "€"},
	} {
		for _, code := range codes {
			expect(t, code, unit, func(code string) (Minor, error) {
				c, err := ParseCurrency(code)
				return c.Unit(), err
			})
		}
	}
}

func TestAHalfRoundsAwayFromZero(t *testing.T) {
	for tenths, want := range map[int64]Minor{0: 0, 4: 0, 5: 1, 15: 2, 25: 3, 24: 2, -4: 0, -5: -1, -25: -3} {
		if got := Round(big.NewRat(tenths, 10)); got != want {
			t.Errorf("%d tenths: got %d, want %d", tenths, got, want)
		}
	}
}

func TestAnAmountIsParsedFromADecimalNumber(t *testing.T) {
	for text, want := range map[string]string{
		"179.5":          "17950",
		"1.005":          "101",
		"1e2":            "10000",
		"10000000000":    "1000000000000",
		"10000000000.01": "refused",
		"1e999999999":    "refused",
		"1/2":            "refused",
		"1,5":            "refused",
		"LOS2":           "refused",
		"":               "refused",
	} {
		expect(t, text, want, EUR.Parse)
	}
	expect(t, "179.5", "180", Currency("JPY").Parse)
	expect(t, "179.5", "179500", Currency("KWD").Parse)
}

func TestAnAmountIsWrittenInItsCurrencysMinorUnit(t *testing.T) {
	got := fmt.Sprintln(
		EUR.Decimal(124050),
		EUR.Decimal(5),
		Currency("KWD").Decimal(1500),
		EUR.Format(124050),
		Currency("JPY").Format(124050),
	)
	if want := "1240.50 0.05 1.500 €1,240.50 ¥124,050\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPercentIsANumberInJSON(t *testing.T) {
	for text, want := range map[string]string{
		"0":      "0",
		"10":     "10",
		"100":    "100",
		"4.790":  "4.79",
		"1e-6":   "0.000001",
		"null":   "0",
		"-1":     "refused",
		"100.01": "refused",
	} {
		expect(t, text, want, func(text string) (string, error) {
			var p Percent
			if err := json.Unmarshal([]byte(text), &p); err != nil {
				return "", err
			}
			written, err := json.Marshal(p)
			return string(written), err
		})
	}
}

func TestShareIsRoundedButCompareIsExact(t *testing.T) {
	for _, c := range []struct {
		part, whole Minor
		share       string
		against3    int
	}{
		{1443, 20000, "7.22", 1},
		{2999, 100000, "3", -1},
		{3, 100, "3", 0},
		{1, 3, "33.33", 1},
		{3e16, 1e18, "3", 0},
		{0, 0, "0", 0},
	} {
		if share, order := Share(
			c.part,
			c.whole,
		).String(), (3*Point).Compare(c.part, c.whole); share != c.share || order != c.against3 {
			t.Errorf("%+v: got %s and %d", c, share, order)
		}
	}
}

func TestARateThatNoCurrencyCouldHaveIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"24.25": "24.25",
		"0.001": "0.001",
		"0":     "refused",
		"-1":    "refused",
		"1e10":  "refused",
		"24,25": "refused",
	} {
		expect(t, text, want, ParseRate)
	}
}

func TestOwnRatesComeFirstForAWeek(t *testing.T) {
	rates := Rates{
		Own:       map[RateKey]Rate{{"CZK", 100}: "25"},
		Published: map[RateKey]Rate{{"CZK", 99}: "10", {"CZK", 101}: "20", {"JPY", 100}: "160"},
	}
	for key, want := range map[RateKey]string{
		{"CZK", 98}:  "<nil>",
		{"CZK", 99}:  "1/10",
		{"CZK", 101}: "1/25",
		{"CZK", 107}: "1/25",
		{"CZK", 108}: "1/20",
		{"CZK", 109}: "<nil>",
		{"JPY", 100}: "5/8",
		{EUR, 1}:     "1/1",
	} {
		if worth, known := rates.CentsPerMinor(
			key.Currency,
			key.Day,
		); fmt.Sprint(worth) != want || known != (worth != nil) {
			t.Errorf("%v: got %v, want %s", key, worth, want)
		}
	}
}

func TestAnAmountIsDividedWithAHalfRoundedUp(t *testing.T) {
	for parts, want := range map[int]string{1: "€100.01", 2: "€50.01", 3: "€33.34", 8: "€12.50"} {
		if got := EUR.Amount(10001).DividedBy(parts).String(); got != want {
			t.Errorf("one of %d parts is %s, want %s", parts, got, want)
		}
	}
}
