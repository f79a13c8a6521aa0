package money

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Percent is a percentage, exact to six decimal places. In JSON it is a number.
type Percent int64

// Point is one percent.
const Point Percent = 1_000_000

// ParsePercent reads a number from 0 to 100.
func ParsePercent(text string) (Percent, error) {
	exact, err := ParseDecimal(text)
	if err != nil {
		return 0, err
	}
	if exact.Sign() < 0 || exact.Cmp(big.NewRat(100, 1)) > 0 {
		return 0, fmt.Errorf("%s is not a percentage from 0 to 100", text)
	}
	return Percent(Round(exact.Mul(exact, big.NewRat(int64(Point), 1)))), nil
}

// Share is part as a percentage of whole, rounded half up to two decimal places. It needs 0 ≤ part ≤ whole.
func Share(part, whole Minor) Percent {
	if whole == 0 {
		return 0
	}
	return Percent(scale(int64(part), 100*100, int64(whole))) * (Point / 100)
}

// scale is value × numerator ÷ denominator, rounded half up. None may be negative. The product need not fit 64 bits.
func scale(value, numerator, denominator int64) int64 {
	high, low := bits.Mul64(uint64(value), uint64(numerator))
	quotient, rest := bits.Div64(high, low, uint64(denominator))
	if 2*rest >= uint64(denominator) {
		quotient++
	}
	return int64(quotient)
}

// Compare is -1, 0 or 1 as part is under, exactly or over p of whole. None of them may be negative.
func (p Percent) Compare(part, whole Minor) int {
	partHigh, partLow := bits.Mul64(uint64(part), uint64(100*Point))
	markHigh, markLow := bits.Mul64(uint64(whole), uint64(p))
	return cmp.Or(cmp.Compare(partHigh, markHigh), cmp.Compare(partLow, markLow))
}

// Of is that share of an amount, rounded.
func (p Percent) Of(whole Minor) Minor { return p.OfHundredths(whole, 100) }

// OfHundredths is that share of an amount which is taken so many hundredths of a time. It is rounded once.
// Neither may be negative.
func (p Percent) OfHundredths(amount Minor, hundredths int64) Minor {
	return Minor(scale(int64(amount), hundredths*int64(p), int64(100*100*Point)))
}

// Fraction is the percentage as a multiplier: 1/10 for 10%.
func (p Percent) Fraction() *big.Rat { return big.NewRat(int64(p), int64(100*Point)) }

// String has no percent sign and no trailing zeros: 4.79, 10.
func (p Percent) String() string {
	if p < 0 {
		return "-" + (-p).String()
	}

	// Adding a point and cutting its 1 off again keeps the leading zeros.
	places := strconv.FormatInt(int64(Point+p%Point), 10)[1:]
	return strconv.FormatInt(int64(p/Point), 10) + strings.TrimRight("."+places, ".0")
}

// MarshalJSON writes a number.
func (p Percent) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalJSON reads a number from 0 to 100.
func (p *Percent) UnmarshalJSON(number []byte) (err error) {
	if string(number) == "null" {
		return nil
	}
	*p, err = ParsePercent(string(number))
	return err
}
