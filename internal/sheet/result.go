package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// How much a result lists.
const (
	maxUnknownWords = 100
	maxWordLength   = 200
	maxCellsOfWord  = 3
	maxChannelNames = 100
	maxNotes        = 50
)

// Result is a file's readings and how it was understood.
type Result struct {
	Hotels       []*Hotel      `json:"-"`
	Sheets       []string      `json:"sheets" doc:"All of a workbook's sheets."`
	Tables       []*Table      `json:"tables" doc:"Those that hold prices."`
	UnknownWords []UnknownWord `json:"unknownWords" doc:"The first 100."`
	Notes        []string      `json:"notes" doc:"What was assumed or left out."`
}

// Shape is how a table is laid out.
type Shape = layout.Shape

// The shapes.
const (
	OfferPerRow = layout.OfferPerRow
	DatesDown   = layout.DatesDown
	DatesAcross = layout.DatesAcross
)

// Table is how one sheet was understood.
type Table struct {
	Sheet           string           `json:"sheet,omitzero"`
	Shape           Shape            `json:"shape"`
	HeaderRow       int              `json:"headerRow"`
	Columns         []Column         `json:"columns"`
	Channels        []Label          `json:"channels,omitzero" doc:"The names in the channel column."`
	Currencies      []money.Currency `json:"currencies"`
	DateOrder       cell.Order       `json:"dateOrder,omitzero" doc:"Absent if no date needed one."`
	Guests          int              `json:"guests" doc:"Where no column says."`
	ReadAt          chrono.Instant   `json:"readAt,omitzero" doc:"Where no column says."`
	ReadAtFromSheet bool             `json:"readAtFromSheet" doc:"The read time came from a title or a column."`
	Readings        int              `json:"readings"`
	Exported        bool             `json:"exported,omitzero" doc:"It is an export of readings."`
}

// Column is what one column was taken for.
type Column struct {
	Letter string `json:"letter"`
	Label
}

// Label is what a heading or a name was taken for.
type Label struct {
	Text    string         `json:"text"`
	Role    vocab.Role     `json:"role" doc:"unknown if it was not understood, or is no seller that we know."`
	Channel parity.Channel `json:"channel,omitzero"`
}

// UnknownWord is a text that stands where a price, a date or a term belongs, and was not understood.
type UnknownWord struct {
	Text  string   `json:"text"`
	Count int      `json:"count"`
	Sheet string   `json:"sheet,omitzero" doc:"The first that has it."`
	Cells []string `json:"cells" doc:"The first few there."`
}

func (r *Result) addUnknownWord(text, sheet, cell string) {
	text = strings.ToValidUTF8(text[:min(len(text), maxWordLength)], "")

	at := slices.IndexFunc(r.UnknownWords, func(word UnknownWord) bool { return word.Text == text })
	if at < 0 {
		if len(r.UnknownWords) == maxUnknownWords {
			return
		}
		at = len(r.UnknownWords)
		r.UnknownWords = append(r.UnknownWords, UnknownWord{Text: strings.Clone(text), Sheet: sheet})
	}

	word := &r.UnknownWords[at]
	if word.Sheet == sheet && slices.Contains(word.Cells, cell) {
		return // a label is read for each price in its row
	}
	word.Count++
	if len(word.Cells) < maxCellsOfWord && word.Sheet == sheet {
		word.Cells = append(word.Cells, cell)
	}
}

// note adds a sentence, unless the result has it already.
func (r *Result) note(format string, args ...any) {
	if len(r.Notes) == maxNotes {
		return
	}
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// noPrices refuses a table that gave nothing, with the likeliest reason.
func (r *Result) noPrices() error {
	reason := ""
	switch {
	case len(r.UnknownWords) > 0:
		word := r.UnknownWords[0]
		reason = fmt.Sprintf("; %s has %s", Place(word.Sheet, word.Cells[0]), quote(word.Text))
	case len(r.Notes) > 0:
		reason = ". " + strings.TrimSuffix(r.Notes[0], ".")
	}
	return fault.New(fault.Invalid, "the table has no prices%s", reason)
}
