package grid

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stayparity/stayparity/internal/base/fault"
)

func openText(text, codePage string) ([]Sheet, error) {
	legacy, err := htmlindex.Get(codePage)
	if err != nil {
		return nil, fault.Field("encoding", "%.40q is not an encoding, such as windows-1250", codePage)
	}
	if !utf8.ValidString(text) {
		if text, _, err = transform.String(unicode.BOMOverride(legacy.NewDecoder()), text); err != nil {
			return nil, fault.Field("encoding", "the file is not %s text", codePage)
		}
	}
	text = strings.TrimPrefix(text, "\ufeff")
	if strings.Count(text[:min(len(text), 1024)], "\x00") > 8 {
		return nil, fault.New(fault.Invalid, "this is not a CSV, TSV or XLSX file; save it as one of those")
	}
	separator := separatorOf(text)
	open := func() scanner { return &textScanner{text: text, separator: separator} }
	return []Sheet{{Separator: separator, Size: int64(len(text)), open: open}}, nil
}

// separatorOf picks the separator that cuts the most rows into the same number of cells. The comma has
// to win clearly, since it is also a decimal mark.
func separatorOf(text string) byte {
	if len(text) > 4 && strings.EqualFold(text[:4], "sep=") {
		return text[4]
	}
	best, bestScore := byte(','), 0
	for _, separator := range []byte("\t;,|") {
		s, rowsOfWidth := textScanner{text: text[:min(len(text), 1<<20)], separator: separator}, map[int]int{}
		weight := 3
		if separator == ',' || separator == '|' {
			weight = 2
		}
		for row := (Row{}); row.Number < 300; row.Cells = row.Cells[:0] {
			if more, err := s.scan(&row); !more || err != nil {
				break
			}
			width := len(row.Cells)
			rowsOfWidth[width]++
			if score := rowsOfWidth[width] * min(width-1, 2) * weight; score > bestScore {
				best, bestScore = separator, score
			}
		}
	}
	return best
}

// textScanner cuts cells out of the text without copying them. encoding/csv refuses a file for a typed
// 55" TV or, with LazyQuotes, takes every row after "Deluxe" Double for one cell; and a Mac's CSV is one line to it.
type textScanner struct {
	text      string
	at        int
	separator byte
}

func (s *textScanner) offset() int64 { return int64(s.at) }

func (s *textScanner) scan(row *Row) (bool, error) {
	if s.at >= len(s.text) {
		return false, nil
	}
	if row.Number++; row.Number > MaxRows {
		return false, errTooManyRows
	}
	for len(row.Cells) < MaxColumns {
		text, closed := s.cell()
		if !closed {
			return false, fault.New(fault.Invalid, "cell %s opens a quotation mark that is never closed", row.Address(len(row.Cells)))
		}
		row.Cells = append(row.Cells, Cell{Text: text})
		rest := s.text[s.at:]
		if strings.HasPrefix(rest, "\r\n") {
			s.at++
		}
		if s.at++; rest == "" || rest[0] != s.separator {
			return true, nil
		}
	}
	return false, errTooManyColumns
}

// cell reads up to the next separator or line end.
func (s *textScanner) cell() (text string, closed bool) {
	start, first := s.at, s.at
	for first < len(s.text) && s.text[first] == ' ' {
		first++
	}
	if first == len(s.text) || s.text[first] != '"' {
		s.at = s.endOfCell(first)
		return s.text[start:s.at], true
	}
	for end := first + 1; ; end += 2 {
		next := strings.IndexByte(s.text[end:], '"')
		if next < 0 {
			return "", false
		}
		if end += next; !strings.HasPrefix(s.text[end:], `""`) {
			s.at = s.endOfCell(end + 1)
			return strings.ReplaceAll(s.text[first+1:end], `""`, `"`) + strings.TrimRight(s.text[end+1:s.at], " "), true
		}
	}
}

func (s *textScanner) endOfCell(at int) int {
	for text, separator := s.text, s.separator; at < len(text); at++ {
		if c := text[at]; c == separator || c == '\n' || c == '\r' {
			break
		}
	}
	return at
}
