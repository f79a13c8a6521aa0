// Package cell reads the value of one cell: an amount of money, or a date and time. Where a text has two
// readings it gives both, and leaves the choice to whoever can see the rest of the sheet.
package cell

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/stayparity/stayparity/internal/base/money"
)

// Amount is a number that is not negative, with any currency sign that stood beside it.
type Amount struct {
	digits int64
	places int // how many of the digits follow the decimal mark, or the doubtful one

	Sign Sign
	// Mark is the decimal mark that the text shows that its writer uses, or zero.
	Mark byte
	// Doubtful is the mark in a text such as 1.234, which may set off thousands or decimals; otherwise zero.
	// The amount takes it for a decimal mark until Grouped is called.
	Doubtful byte
}

const maxDigits = 17

// ParseNumber reads a number as programs write it: with a decimal point, perhaps an exponent, and no grouping.
func ParseNumber(text string) (Amount, bool) {
	if strings.ContainsAny(text, "eE") {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || value > 1e15 {
			return Amount{}, false
		}
		text = strconv.FormatFloat(value, 'f', 6, 64)
	}
	var a Amount
	whole, fraction, _ := strings.Cut(text, ".")
	ok := text != "" && a.take(whole, fraction)
	return a, ok
}

// take sets the digits, and reports whether they are digits and not too many.
func (a *Amount) take(whole, fraction string) bool {
	if len(whole) > maxDigits-4 {
		return false
	}
	for i, part := range [2]string{whole, fraction} {
		for at, digit := range []byte(part) {
			if digit < '0' || digit > '9' {
				return false
			}
			if i == 0 || len(whole)+at < maxDigits {
				a.digits, a.places = a.digits*10+int64(digit-'0'), a.places+i
			}
		}
	}
	return true
}

var (
	exponent = regexp.MustCompile(`^\d+([.,]\d+)?[eE][-+]?\d{1,2}$`)
	perNight = regexp.MustCompile(`(?i)\s*(/|per |za |por |pro |par |a )\s*(night|noc|noche|nacht|nuit|notte)$`)
)

// ParseAmount reads a price as people write it: 1,240.50, 1.240,50 €, CHF 1'240.–, 4 850,- Kč.
func ParseAmount(text string) (Amount, bool) {
	if a, ok := parseMarked(text); ok || len(text) > 60 {
		return a, ok
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r >= '！' }) {
		text = width.Fold.String(text)
	}
	text = strings.TrimLeft(text, "'") // a leading apostrophe keeps a number as text
	first, last := strings.IndexFunc(text, isDigit), strings.LastIndexFunc(text, isDigit)
	if first < 0 {
		return Amount{}, false
	}
	before, after := strings.TrimSpace(text[:first]), text[last+1:]
	if len(strings.TrimSpace(after)) > len("EUR") {
		after = perNight.ReplaceAllString(after, "")
	}
	if after != "" && (after[0] == ',' || after[0] == '.') {
		after = strings.TrimLeft(after[1:], "-–—")
	}
	after = strings.TrimSpace(after)
	a, ok := parseMarked(text[first : last+1])
	if !ok && exponent.MatchString(text) {
		return ParseNumber(strings.Replace(text, ",", ".", 1))
	}
	for _, beside := range [2]string{before, after} {
		if sign := ParseSign(beside); sign != "" && (a.Sign == "" || a.Sign.Allows(sign.Currency())) {
			a.Sign = sign
		} else if beside != "" && (sign == "" || !sign.Allows(a.Sign.Currency())) {
			return Amount{}, false
		}
	}
	return a, ok
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// parseMarked reads digits with the marks between them.
func parseMarked(text string) (a Amount, ok bool) {
	var groups [7]string
	var marks [7]rune // before each group
	count, start := 0, 0
	for i, r := range text {
		if isDigit(r) {
			continue
		}
		if i == start || count == len(groups)-1 || !strings.ContainsRune(".,'’", r) && !unicode.Is(unicode.Zs, r) {
			return a, false
		}
		groups[count], marks[count+1] = text[start:i], r
		count, start = count+1, i+len(string(r))
	}
	if groups[count] = text[start:]; groups[count] == "" {
		return a, false
	}
	mark, fraction := marks[count], ""
	if (mark == '.' || mark == ',') && (count == 1 || marks[count-1] != mark) {
		if fraction = groups[count]; count == 1 && len(fraction) == 3 && len(groups[0]) <= 3 && groups[0][0] != '0' {
			a.Doubtful = byte(mark)
		} else {
			a.Mark = byte(mark)
		}
		count--
	}
	for i := 1; i <= count; i++ {
		lakh := len(groups[i]) == 2 && i < count && marks[i] == ','
		if marks[i] != marks[1] || len(groups[0]) > 3 || len(groups[i]) != 3 && !lakh {
			return a, false
		}
	}
	ok = a.take(strings.Join(groups[:count+1], ""), fraction)
	return a, ok
}

// Grouped takes the doubtful mark to set off thousands.
func (a Amount) Grouped() Amount {
	a.places, a.Doubtful = 0, 0
	return a
}

// Whole is the amount without its decimals, and whether it had any but zeros.
func (a Amount) Whole() (whole int64, exact bool) {
	return a.digits / power(a.places), a.digits%power(a.places) == 0
}

// IsZero reports an amount of nothing.
func (a Amount) IsZero() bool { return a.digits == 0 }

// Minor rounds the amount to so many decimal places, at most four.
func (a Amount) Minor(places int) money.Minor {
	if a.places <= places {
		return money.Minor(a.digits * power(places-a.places))
	}
	unit := power(a.places - places)
	return money.Minor((a.digits + unit/2) / unit)
}

func power(exponent int) int64 {
	result := int64(1)
	for range exponent {
		result *= 10
	}
	return result
}
