package money

import (
	"fmt"
	"math/big"
	"regexp"

	"github.com/bojanz/currency"
)

// Minor is an amount in a currency's minor unit: cents, or yen.
type Minor int64

// MaxMinor is the largest price accepted. It leaves room to convert and tax any price within 64 bits.
const MaxMinor Minor = 1_000_000_000_000

// Exact is the amount as a fraction, for sums that are rounded only once.
func (m Minor) Exact() *big.Rat { return new(big.Rat).SetInt64(int64(m)) }

// Abs is the amount without its sign.
func (m Minor) Abs() Minor { return max(m, -m) }

// Round goes to the nearest whole number, and from a half away from zero.
func Round(exact *big.Rat) Minor {
	numerator, denominator := exact.Num(), exact.Denom()
	whole, rest := new(big.Int).QuoRem(numerator, denominator, new(big.Int))

	twiceTheRest := rest.Lsh(rest, 1)
	if twiceTheRest.CmpAbs(denominator) >= 0 {
		return Minor(whole.Int64() + int64(numerator.Sign()))
	}
	return Minor(whole.Int64())
}

// The bounds keep a number such as 1e999999999 from being expanded.
var decimalShape = regexp.MustCompile(`^-?\d{1,30}(\.\d{1,30})?([eE][-+]?\d{1,2})?$`)

// ParseDecimal reads a number as JSON writes it.
func ParseDecimal(text string) (*big.Rat, error) {
	if !decimalShape.MatchString(text) {
		return nil, fmt.Errorf("%.40q is not a decimal number, such as 24.25", text)
	}
	exact, _ := new(big.Rat).SetString(text)
	return exact, nil
}

// Parse reads a decimal number of whole units, such as 179.50, and rounds it to the minor unit.
func (c Currency) Parse(text string) (Minor, error) {
	exact, err := ParseDecimal(text)
	if err != nil {
		return 0, err
	}

	exact.Mul(exact, c.Unit().Exact())
	if new(big.Rat).Abs(exact).Cmp(MaxMinor.Exact()) > 0 {
		return 0, fmt.Errorf("%s is too large for a price", text)
	}
	return Round(exact), nil
}

// Decimal writes an amount for machines and form fields: 1240.50.
func (c Currency) Decimal(m Minor) string { return c.forLibrary(m).Number() }

var english = currency.NewFormatter(currency.NewLocale("en"))

// Format writes an amount for people: €1,240.50.
func (c Currency) Format(m Minor) string { return english.Format(c.forLibrary(m)) }

func (c Currency) forLibrary(m Minor) currency.Amount {
	amount, _ := currency.NewAmountFromInt64(int64(m), string(c)) // fails only for a code that is not Valid
	return amount
}
