package grid

import (
	"archive/zip"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// numberFormat is what a cell's format says about its number.
type numberFormat struct {
	date, percent bool
	unit          string
}

func (w *workbook) readFormats(part *zip.File) error {
	var styles struct {
		Custom []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Cells []struct {
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	err := decodePart(part, &styles)
	custom := map[int]numberFormat{}
	for _, format := range styles.Custom {
		custom[format.ID] = parseFormat(format.Code)
	}
	for _, style := range styles.Cells {
		format, found := custom[style.Format]
		if id := style.Format; !found {
			format = numberFormat{percent: id == 9 || id == 10, date: id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58}
		}
		w.formats = append(w.formats, format)
	}
	return err
}

// formatLiteral matches quoted and escaped text, [$€-407], and what shows nothing: colours, padding.
var formatLiteral = regexp.MustCompile(`"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|([\p{Sc}])|\[[^\]]*\]|[_*].|(?i:general)`)

// dollars names the currency where a format says whose dollar it shows, by Windows' number for the locale.
var dollars = strings.NewReplacer("[$$-409]", "[$USD]", "[$$-1009]", "[$CAD]", "[$$-C0C]", "[$CAD]", "[$$-C09]", "[$AUD]", "[$$-1409]", "[$NZD]", "[$$-80A]", "[$MXN]")

func parseFormat(code string) numberFormat {
	code, _, _ = strings.Cut(dollars.Replace(code), ";")
	var unit strings.Builder
	for _, match := range formatLiteral.FindAllStringSubmatch(code, -1) {
		unit.WriteString(strings.Join(match[1:], ""))
	}
	bare := strings.ToLower(formatLiteral.ReplaceAllString(code, ""))
	return numberFormat{date: strings.ContainsAny(bare, "dmyh") && !strings.Contains(bare, "#"), percent: strings.Contains(bare, "%"), unit: strings.TrimSpace(unit.String())}
}

// number is the cell that a stored number makes in a style.
func (w *workbook) number(text string, style int) Cell {
	if style < 0 || style >= len(w.formats) {
		return Cell{Text: text, Number: true}
	}
	format := w.formats[style]
	if !format.date && !format.percent {
		return Cell{Text: text, Number: true, Unit: format.unit}
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case format.percent:
		return Cell{Text: strconv.FormatFloat(value*100, 'f', -1, 32) + "%"}
	case err != nil || !(value >= 0 && value < 1e6):
		return Cell{Text: text}
	case value < 1:
		return Cell{Text: SerialTime(value).Format(time.TimeOnly)}
	case w.from1904:
		value += 1462
	}
	if value == math.Trunc(value) {
		return Cell{Text: SerialTime(value).Format(time.DateOnly)}
	}
	return Cell{Text: SerialTime(value).Format("2006-01-02 15:04:05.999")}
}

// SerialOf1970 is Excel's number for 1 January 1970.
const SerialOf1970 = 25569

// SerialTime is the wall-clock time that Excel means by a count of days.
func SerialTime(days float64) time.Time {
	return time.UnixMilli(int64(math.Round((days - SerialOf1970) * 24 * 60 * 60 * 1000))).UTC()
}
