package grid

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// maxRowBytes bounds what encoding/csv holds at once, which is some 80 bytes for each cell of a row.
const maxRowBytes = 1 << 20

func openText(content, codePage string) ([]Sheet, error) {
	text, decodedFrom, err := decode(content, codePage)
	if err != nil {
		return nil, err
	}
	if isMarkup(text) {
		return nil, fault.New(fault.Invalid, "this is a web page or XML, whatever its name ends in; "+
			"open it in a spreadsheet program, and save it as .xlsx or as CSV")
	}

	// Excel for Mac ends lines with a carriage return alone, which encoding/csv takes for part of a cell.
	if strings.Count(text, "\r") > 2*strings.Count(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}

	separator := separatorOf(text)
	width, _ := commonestWidth(text, separator)
	sheet := Sheet{
		Separator: separator,
		Width:     width,
		CodePage:  decodedFrom,
		Size:      int64(len(text)),
		open:      func() rowReader { return newTextReader(text, separator) },
	}
	return []Sheet{sheet}, nil
}

// isMarkup reports HTML or XML, which many extranets hand out under the ending .xls.
func isMarkup(text string) bool {
	kind := http.DetectContentType([]byte(text[:min(len(text), 512)]))
	return strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/xml")
}

// separators lists the separators with their weights. The comma has to win clearly, as it is also a decimal mark.
var separators = []struct {
	character byte
	weight    int
}{
	{character: '\t', weight: 3},
	{character: ';', weight: 3},
	{character: ',', weight: 2},
	{character: '|', weight: 2},
}

// separatorOf picks the separator that cuts the most rows into the same number of cells, unless the first line
// names one, as in "sep=;".
func separatorOf(text string) byte {
	const prefix = "sep="
	if len(text) > len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		if named := text[len(prefix)]; strings.IndexByte("\t;,|:^~", named) >= 0 {
			return named
		}
	}

	best, bestScore := byte(','), 0
	for _, separator := range separators {
		_, regularity := commonestWidth(text, separator.character)
		if score := regularity * separator.weight; score > bestScore {
			best, bestScore = separator.character, score
		}
	}
	return best
}

// commonestWidth looks at the first rows. regularity counts those that have the width, and twice if it is three
// cells or more.
func commonestWidth(text string, separator byte) (width, regularity int) {
	const sampleRows = 300

	reader := newTextReader(text, separator)
	rowsOfWidth := map[int]int{}
	for range sampleRows {
		var row Row
		if reader.read(&row) != nil {
			break
		}

		rowsOfWidth[row.Width]++
		if score := rowsOfWidth[row.Width] * min(row.Width-1, 2); score > regularity {
			width, regularity = row.Width, score
		}
	}
	return width, regularity
}

// textReader reads rows with encoding/csv, and numbers them as a spreadsheet program would.
type textReader struct {
	text      string
	separator byte
	rowNumber int

	records *csv.Reader
	start   int              // where in the text records began
	budget  io.LimitedReader // what records may still take for the current row
}

func newTextReader(text string, separator byte) *textReader {
	r := &textReader{text: text, separator: separator}
	r.startAt(0)
	return r
}

func (r *textReader) startAt(position int) {
	r.start = position
	r.budget.R = strings.NewReader(r.text[position:])
	r.records = r.newCSVReader(&r.budget)
}

func (r *textReader) newCSVReader(from io.Reader) *csv.Reader {
	records := csv.NewReader(from)
	records.Comma = rune(r.separator)
	records.FieldsPerRecord = -1
	records.ReuseRecord = true
	records.TrimLeadingSpace = r.separator != '\t' // trimming would swallow the tabs around empty cells
	return records
}

func (r *textReader) offset() int64 {
	return int64(r.start) + r.records.InputOffset()
}

func (r *textReader) read(row *Row) error {
	// encoding/csv passes over empty lines, but each has a number.
	unread := r.text[r.offset():]
	rest := strings.TrimLeft(unread, "\r\n")
	if rest == "" {
		return io.EOF
	}
	r.rowNumber += 1 + strings.Count(unread[:len(unread)-len(rest)], "\n")
	row.Number = r.rowNumber
	if row.Number > MaxRows {
		return fault.New(fault.TooLarge, "a sheet may have at most 2,000,000 rows; split the file")
	}

	r.budget.N = int64(len(unread)-len(rest)) + maxRowBytes
	record, err := r.records.Read()
	if _, badQuotes := errors.AsType[*csv.ParseError](err); badQuotes {
		line, after, _ := strings.Cut(rest, "\n")
		r.startAt(len(r.text) - len(after))
		record, err = r.readTypedLine(line, *row)
	} else if r.budget.N == 0 {
		err = rowTooLong(*row)
	}
	if err != nil {
		return err
	}

	if len(record) > MaxColumns {
		return fault.New(fault.TooLarge, "a sheet may have at most 16,384 columns")
	}
	row.Width = len(record)
	for _, text := range record {
		row.Cells = append(row.Cells, Cell{Text: text})
	}
	return nil
}

func rowTooLong(row Row) error {
	return fault.New(fault.TooLarge, "row %d is longer than the limit of 1 MiB", row.Number)
}

// quotedStart matches a cell whose quotation ends before the cell does, as in: "Deluxe" Double.
var quotedStart = regexp.MustCompile(`(^|[\t;,|]) *"([^"\t;,|]*)"([^"\t;,|\r]*)`)

// textFormula matches a cell such as ="0123", by which programs keep Excel from taking text for a number.
var textFormula = regexp.MustCompile(`(^|[\t;,|])=("[^"]*")`)

// readTypedLine reads a line whose quotation marks are as a person types them, as in: 55" TV. It reads that line
// alone, because with LazyQuotes one mark that is never closed would take in all the rows after it.
func (r *textReader) readTypedLine(line string, row Row) ([]string, error) {
	if len(line) > maxRowBytes {
		return nil, rowTooLong(row)
	}

	line = textFormula.ReplaceAllString(line, "$1$2")
	line = quotedStart.ReplaceAllString(line, `$1"$2$3"`)
	records := r.newCSVReader(strings.NewReader(line + "\n"))
	records.LazyQuotes = true
	record, err := records.Read()
	if err != nil {
		return nil, fmt.Errorf("reading row %d: %w", row.Number, err)
	}

	if last := len(record) - 1; strings.HasSuffix(record[last], "\n") {
		return nil, fault.New(fault.Invalid, "cell %s opens a quotation mark that is never closed", row.Address(last))
	}
	return record, nil
}
