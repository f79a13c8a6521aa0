// Package cell reads the value of one cell: an amount of money, or a date and time. Where a text can be read
// in two ways it gives both, and leaves the choice to whoever can see the rest of the sheet.
package cell

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/stayparity/stayparity/internal/base/money"
)

// How many bytes of a text are looked at.
const (
	longestAmount = 60
	longestDate   = 80
	longestTitle  = 1000
)

// What fits an int64, with room for a currency's decimal places.
const (
	maxDigits      = 17
	maxWholeDigits = 13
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

// ParseNumber reads a number as programs write it: with a decimal point, perhaps an exponent, and no grouping.
func ParseNumber(text string) (Amount, bool) {
	if text == "" {
		return Amount{}, false
	}
	if strings.ContainsAny(text, "eE") {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || value > 1e15 {
			return Amount{}, false
		}
		text = strconv.FormatFloat(value, 'f', 6, 64)
	}

	whole, fraction, _ := strings.Cut(text, ".")
	return amountOf(whole, fraction)
}

// amountOf takes the digits before and after the decimal mark. It drops decimals that do not fit.
func amountOf(whole, fraction string) (Amount, bool) {
	if len(whole) > maxWholeDigits || !isDigits(whole) || !isDigits(fraction) {
		return Amount{}, false
	}

	fraction = fraction[:min(len(fraction), maxDigits-len(whole))]
	amount := Amount{places: len(fraction)}
	for _, digit := range []byte(whole + fraction) {
		amount.digits = amount.digits*10 + int64(digit-'0')
	}
	return amount, true
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isDigit(r) })
}

var (
	exponentShape = regexp.MustCompile(`^\d+([.,]\d+)?[eE][-+]?\d{1,2}$`)
	perNightShape = regexp.MustCompile(`(?i)\s*(/|per |za |por |pro |par |a )\s*(night|noc|noche|nacht|nuit|notte)$`)
	strangeSign   = regexp.MustCompile(`^[\pL\p{Sc}][\pL\pM\p{Sc}./]{0,4}$`)
)

// ParseAmount reads a price as people write it: 1,240.50, 1.240,50 €, CHF 1'240.–, 4 850,- Kč.
func ParseAmount(text string) (Amount, bool) {
	if amount, ok := parseDigits(text); ok {
		return amount, true
	}

	before, number, after := splitAmount(text)
	amount, ok := parseDigits(number)
	if !ok {
		if exponentShape.MatchString(text) {
			return ParseNumber(strings.Replace(text, ",", ".", 1))
		}
		return Amount{}, false
	}

	first, second := ParseSign(before), ParseSign(after)
	switch {
	case first == "" && before != "", second == "" && after != "":
		return Amount{}, false
	case first == "", first.Allows(second.Currency()): // $99 USD
		amount.Sign = second
	case second == "", second.Allows(first.Currency()):
		amount.Sign = first
	default:
		return Amount{}, false
	}
	return amount, true
}

// ParseStrangeAmount reads a number of two digits or more beside a few letters that may be a currency's
// sign, though none that we know.
func ParseStrangeAmount(text string) (amount Amount, sign string, ok bool) {
	before, number, after := splitAmount(text)
	if len(number) < 2 || before != "" && after != "" || !strangeSign.MatchString(before+after) {
		return Amount{}, "", false
	}

	amount, ok = parseDigits(number)
	return amount, before + after, ok
}

// IsNightly reports a price that says that it is for one night, such as "£80 per night".
func IsNightly(text string) bool { return perNightShape.MatchString(text) }

// IsAmount reports whether ParseAmount reads the text.
func IsAmount(text string) bool {
	_, ok := ParseAmount(text)
	return ok
}

// splitAmount cuts a text around its digits. The number is empty if there are none.
func splitAmount(text string) (before, number, after string) {
	if len(text) > longestAmount {
		return "", "", ""
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r >= '！' }) {
		text = width.Fold.String(text)
	}
	text = strings.TrimLeft(text, "'") // a leading apostrophe keeps a number as text

	first, last := strings.IndexFunc(text, isDigit), strings.LastIndexFunc(text, isDigit)
	if first < 0 {
		return "", "", ""
	}
	before, number, after = text[:first], text[first:last+1], text[last+1:]

	if len(strings.TrimSpace(after)) > len("EUR") {
		after = perNightShape.ReplaceAllString(after, "")
	}
	if strings.HasPrefix(after, ",") || strings.HasPrefix(after, ".") || strings.HasPrefix(after, "/-") {
		after = strings.TrimLeft(after[1:], "-–—") // 850,- and 850/- have no decimals
	}
	return strings.TrimSpace(before), number, strings.TrimSpace(after)
}

// digitGroup is digits and the mark before them.
type digitGroup struct {
	mark   rune
	digits string
}

const maxGroups = 7

// parseDigits reads digits with marks between them.
func parseDigits(text string) (Amount, bool) {
	var room [maxGroups]digitGroup
	groups := splitGroups(text, room[:0])
	if len(groups) == 0 {
		return Amount{}, false
	}

	var decimals digitGroup
	if last := len(groups) - 1; isDecimalMark(groups[last].mark) && groups[last].mark != groups[last-1].mark {
		decimals, groups = groups[last], groups[:last]
	}
	if !isWellGrouped(groups) {
		return Amount{}, false
	}

	wholes := make([]string, 0, maxGroups)
	for _, group := range groups {
		wholes = append(wholes, group.digits)
	}
	whole := strings.Join(wholes, "")
	amount, ok := amountOf(whole, decimals.digits)

	if len(decimals.digits) == 3 && len(whole) <= 3 && whole[0] != '0' {
		amount.Doubtful = byte(decimals.mark)
	} else {
		amount.Mark = byte(decimals.mark)
	}
	return amount, ok
}

// splitGroups appends to groups. It is nil for a text that is not digits with single marks between them.
func splitGroups(text string, groups []digitGroup) []digitGroup {
	var mark rune
	start := 0
	for i, r := range text {
		if isDigit(r) {
			continue
		}
		isMark := isDecimalMark(r) || r == '\'' || r == '’' || unicode.Is(unicode.Zs, r)
		if !isMark || i == start || len(groups) == maxGroups-1 {
			return nil
		}
		groups = append(groups, digitGroup{mark: mark, digits: text[start:i]})
		mark, start = r, i+utf8.RuneLen(r)
	}

	if start == len(text) {
		return nil
	}
	return append(groups, digitGroup{mark: mark, digits: text[start:]})
}

func isDecimalMark(r rune) bool { return r == '.' || r == ',' }

// isWellGrouped reports thousands that are set off by one mark throughout, or India's 1,24,000.
func isWellGrouped(groups []digitGroup) bool {
	if len(groups) > 1 && len(groups[0].digits) > 3 {
		return false
	}
	for i := 1; i < len(groups); i++ {
		group := groups[i]
		isLakh := len(group.digits) == 2 && group.mark == ',' && i < len(groups)-1
		if group.mark != groups[1].mark || len(group.digits) != 3 && !isLakh {
			return false
		}
	}
	return true
}

// Grouped takes the doubtful mark, if there is one, to set off thousands.
func (a Amount) Grouped() Amount {
	if a.Doubtful != 0 {
		a.places, a.Doubtful = 0, 0
	}
	return a
}

// Whole is the amount without its decimals, and whether those were all zero.
func (a Amount) Whole() (whole int64, exact bool) {
	unit := powerOfTen(a.places)
	return a.digits / unit, a.digits%unit == 0
}

// IsZero reports an amount of nothing.
func (a Amount) IsZero() bool { return a.digits == 0 }

// Minor rounds the amount to so many decimal places, at most four.
func (a Amount) Minor(places int) money.Minor {
	if a.places <= places {
		return money.Minor(a.digits * powerOfTen(places-a.places))
	}
	unit := powerOfTen(a.places - places)
	return money.Minor((a.digits + unit/2) / unit)
}

func powerOfTen(exponent int) int64 {
	result := int64(1)
	for range exponent {
		result *= 10
	}
	return result
}

// ParseCount reads a small whole number, such as 2 or 2.0.
func ParseCount(text string) (count int, ok bool) {
	const largest = 999

	amount, ok := ParseAmount(text)
	whole, exact := amount.Whole()
	if !ok || !exact || whole > largest || amount.Sign != "" {
		return 0, false
	}
	return int(whole), true
}
