// Package money holds exact amounts, percentages and exchange rates. Nothing in it is a float.
package money

import (
	"fmt"
	"strings"

	"github.com/bojanz/currency"
)

// Currency is an ISO 4217 code.
type Currency string

// EUR is the currency that exchange rates are given against.
const EUR Currency = "EUR"

// ParseCurrency accepts a code in either letter case.
func ParseCurrency(code string) (Currency, error) {
	c := Currency(strings.ToUpper(code))
	if !c.Valid() {
		return "", fmt.Errorf("%.20q is not an ISO 4217 currency code, such as EUR", code)
	}
	return c, nil
}

// Valid reports whether ISO 4217 lists the code.
func (c Currency) Valid() bool { return c != "" && currency.IsValid(string(c)) }

// Digits is the number of decimal places in the currency's minor unit.
func (c Currency) Digits() int {
	digits, _ := currency.GetDigits(string(c))
	return int(digits)
}

// Unit is one whole unit of the currency.
func (c Currency) Unit() Minor {
	unit := Minor(1)
	for range c.Digits() {
		unit *= 10
	}
	return unit
}

// UnmarshalText is ParseCurrency.
func (c *Currency) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCurrency(string(text))
	return err
}
