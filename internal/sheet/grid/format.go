package grid

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// numberFormat is what a cell's format says about its number.
type numberFormat struct {
	date    bool
	percent bool
	unit    string
}

func formatOfStyle(style *excelize.Style) numberFormat {
	if style.CustomNumFmt != nil {
		return parseFormat(*style.CustomNumFmt)
	}

	// The file format fixes what the built-in formats' numbers mean.
	between := func(first, last int) bool { return first <= style.NumFmt && style.NumFmt <= last }
	return numberFormat{
		percent: between(9, 10),
		date:    between(14, 22) || between(27, 36) || between(45, 47) || between(50, 58),
	}
}

// formatLiteral matches what a format code shows as it stands, and what shows nothing. It captures the former.
var formatLiteral = regexp.MustCompile(strings.Join([]string{
	`"([^"]*)"`,             // quoted text
	`\\(.)`,                 // an escaped character
	`\[\$([^-\]]*)[^\]]*\]`, // a currency with its locale: [$€-407]
	`(\p{Sc})`,              // a currency sign
	`\[[^\]]*\]`,            // a colour or a condition
	`[_*].`,                 // padding
	`(?i:general)`,
}, "|"))

// dollars names the currency where a format says whose dollar it shows, by Windows' number for the locale.
var dollars = strings.NewReplacer(
	"[$$-409]", "[$USD]",
	"[$$-1009]", "[$CAD]",
	"[$$-C0C]", "[$CAD]",
	"[$$-C09]", "[$AUD]",
	"[$$-1409]", "[$NZD]",
	"[$$-80A]", "[$MXN]",
)

var (
	// digitPlaceholders shows that a format is a number's, whatever letters follow, as in: 0 CHF.
	digitPlaceholders = regexp.MustCompile(`[#?]|(^|[^s.0])0`)
	unquotedWord      = regexp.MustCompile(`\pL{2,}`)
)

func parseFormat(code string) numberFormat {
	code, _, _ = strings.Cut(dollars.Replace(code), ";") // the rest is for negative numbers, zero and text

	var unit strings.Builder
	for _, match := range formatLiteral.FindAllStringSubmatch(code, -1) {
		unit.WriteString(strings.Join(match[1:], ""))
	}

	pattern := formatLiteral.ReplaceAllString(code, "")
	lower := strings.ToLower(pattern)
	if !digitPlaceholders.MatchString(lower) && strings.ContainsAny(lower, "dmyh") {
		return numberFormat{date: true}
	}

	unit.WriteString(unquotedWord.FindString(pattern))
	return numberFormat{
		percent: strings.Contains(pattern, "%"),
		unit:    strings.TrimSpace(unit.String()),
	}
}

// cell is what a stored number is in the format.
func (f numberFormat) cell(text string, value float64, from1904 bool) Cell {
	switch {
	case f.percent:
		return Cell{Text: strconv.FormatFloat(value*100, 'f', -1, 32) + "%"}
	case f.date && value >= 0 && value < maxSerial:
		return Cell{Text: formatSerial(value, from1904)}
	case f.date:
		return Cell{Text: text}
	default:
		return Cell{Text: text, Number: true, Unit: f.unit}
	}
}

func formatSerial(days float64, from1904 bool) string {
	if days < 1 {
		return SerialTime(days).Format(time.TimeOnly)
	}

	if from1904 {
		days += DaysBefore1904
	}
	if days == math.Trunc(days) {
		return SerialTime(days).Format(time.DateOnly)
	}
	return SerialTime(days).Format("2006-01-02 15:04:05.999")
}

// Excel stores a date as a serial number: the days since 1900 or, in some workbooks, since 1904.
const (
	SerialOf1970   = 25569
	DaysBefore1904 = 1462
	maxSerial      = 1e6
)

// SerialTime is the wall-clock time that Excel means by a count of days since 1900.
func SerialTime(days float64) time.Time {
	const millisecondsPerDay = 24 * 60 * 60 * 1000
	return time.UnixMilli(int64(math.Round((days - SerialOf1970) * millisecondsPerDay))).UTC()
}
