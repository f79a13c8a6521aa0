package portal

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
)

// People type numbers as their country writes them, or paste them from a page. This file reads those that can
// mean only one thing, and refuses the rest.

var withoutSpaces = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "").Replace

var (
	// 1,240 and 17.500 have either thousands or three decimals.
	thousandsOrDecimals = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

	commasBetweenThousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	pointsBetweenThousands = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
)

// plainDecimal writes a number without spaces and thousands separators, and with a decimal point. A single
// separator before three digits is taken for a decimal one.
func plainDecimal(text string) string {
	text = withoutSpaces(text)

	switch {
	case thousandsOrDecimals.MatchString(text):
	case commasBetweenThousands.MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case pointsBetweenThousands.MatchString(text):
		text = strings.ReplaceAll(text, ".", "")
	}
	return strings.ReplaceAll(text, ",", ".")
}

// unclearNumber refuses a number that thousandsOrDecimals matches.
func unclearNumber(text string) error {
	whole, decimals, _ := strings.Cut(plainDecimal(text), ".")
	return fmt.Errorf("%q is not clear; write %s%s, or %s.%s0", text, whole, decimals, whole, decimals)
}

func typedPercent(text string) (money.Percent, error) {
	return money.ParsePercent(plainDecimal(strings.TrimSuffix(text, "%")))
}

// typedAmount also reads a sum as the portal prints it: CZK 5,000.00.
func typedAmount(text string, in money.Currency) (money.Minor, error) {
	symbol := strings.TrimRight(withoutSpaces(in.Format(0)), "0.")
	number := withoutSpaces(text)
	for _, name := range []string{string(in), symbol} {
		number = strings.TrimSuffix(strings.TrimPrefix(number, name), name)
	}

	if thousandsOrDecimals.MatchString(number) {
		hasComma, hasThreeDecimals := strings.Contains(number, ","), in.Digits() >= 3
		if hasComma && hasThreeDecimals {
			return 0, unclearNumber(number)
		}
		if hasComma {
			number = strings.ReplaceAll(number, ",", "")
		}
	}

	number = plainDecimal(number)
	if _, decimals, _ := strings.Cut(number, "."); len(decimals) > in.Digits() && !isPaddedWithZero(decimals, in) {
		example := in.Decimal(1240 * in.Unit())
		return 0, fmt.Errorf("%.40q is not clear; write it without a thousands separator, as %s", text, example)
	}
	return in.Parse(number)
}

// isPaddedWithZero reports the fourth decimal that unclearNumber asks for.
func isPaddedWithZero(decimals string, in money.Currency) bool {
	return in.Digits() == 3 && decimals[3:] == "0"
}

// typedRate refuses 17,500, which is a fair rate both for rupiah and, as 17.5, for rand.
func typedRate(text string) (money.Rate, error) {
	if thousandsOrDecimals.MatchString(text) {
		return "", unclearNumber(text)
	}
	return money.ParseRate(plainDecimal(text))
}
