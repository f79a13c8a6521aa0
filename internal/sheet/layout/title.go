package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Title is what the rows above a table, or between its blocks, say about the prices.
type Title struct {
	Text     string
	Hotel    string
	Name     string // its last line, if that is a short name that we do not know: it may be the hotel's
	Terms    vocab.Terms
	Nights   int
	Per      vocab.Per
	PerGuest bool
	Signs    []cell.Sign

	Year    int
	Moments []cell.Moment
	ReadAt  *cell.Moment
}

// How much of a title is read.
const (
	titleColumns   = 50
	longestName    = 6 // words
	longestRoom    = 8 // words
	titleSeparator = " | "
)

// ReadTitle reads rows that hold no prices.
func (f *Finder) ReadTitle(rows []grid.Row) Title {
	var t Title
	for _, row := range rows {
		texts := filledTexts(row)
		t.readCells(texts)
		t.readLine(lineOf(texts))
		f.findHotel(&t, texts)

		t.Name = "" // only the last line counts
		if len(texts) == 1 {
			f.readLoneCell(&t, texts[0])
		}
	}
	return t
}

func filledTexts(row grid.Row) []string {
	var texts []string
	for i := range min(len(row.Cells), titleColumns) {
		if text := row.Text(i); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// lineOf joins a row's cells, keeping each number with the label before it: "Nights: 1 | Adults: 2".
func lineOf(texts []string) string {
	var line strings.Builder
	for _, text := range texts {
		if cell.IsAmount(text) {
			line.WriteString(": ")
		} else {
			line.WriteString(titleSeparator)
		}
		line.WriteString(text)
	}
	return line.String()
}

func (t *Title) readCells(texts []string) {
	for i, text := range texts {
		_, signs := cell.CutSigns(text)
		t.Signs = cell.AddSigns(t.Signs, signs...)

		if m, ok := cell.ParseSerial(text); ok && i > 0 && vocab.SaysWhenRead(texts[i-1]) {
			t.ReadAt = &m
		}
	}
}

var clauseBreak = regexp.MustCompile(`\s[-–—/]\s|[|,;·•()]`)

func (t *Title) readLine(line string) {
	t.Text += line
	t.Year = cmp.Or(t.Year, cell.FindYear(line))
	t.Moments = append(t.Moments, cell.FindMoments(line)...)
	t.Per = cmp.Or(vocab.PeriodIn(line), t.Per)

	for _, clause := range clauseBreak.Split(line, titleColumns) {
		t.Nights = cmp.Or(nightsInTitle(clause), t.Nights)
		t.PerGuest = t.PerGuest || vocab.SaysPerGuest(clause)
	}

	// A key to the table may explain "1 guest only".
	parts := strings.Split(line, "|")
	terms := vocab.TermsIn(strings.Join(slices.DeleteFunc(slices.Clone(parts), vocab.IsGuestLimit), "|"))
	t.Terms.Guests = cmp.Or(terms.Guests, t.Terms.Guests)
	if len(vocab.Words(terms.Room)) <= longestRoom && !vocab.IsLodging(terms.Room) {
		t.Terms.Room = cmp.Or(terms.Room, t.Terms.Room)
	}

	for i, part := range parts {
		if t.ReadAt != nil || !vocab.SaysWhenRead(part) {
			continue
		}
		// The date and the time may stand in the next two cells.
		if moments := cell.FindMoments(strings.Join(parts[i:min(len(parts), i+3)], "")); len(moments) > 0 {
			t.ReadAt = &moments[0]
		}
	}
}

// nightsInTitle reads "2 nights" or "LOS: 2". More than a week is the period that a report covers.
func nightsInTitle(clause string) int {
	const longestStay = 7

	if nights := vocab.NightsIn(clause); nights <= longestStay {
		return nights
	}
	return 0
}

// findHotel takes a name after the label Hotel, a known hotel's name, or else the first that looks like one.
func (f *Finder) findHotel(t *Title, texts []string) {
	label := ""
	for _, text := range texts {
		known := f.KnownHotel(text)
		if known != "" || isHotelLabel(label) && !cell.IsAmount(text) {
			t.Hotel, label = cmp.Or(known, text), ""
			continue
		}

		for _, segment := range vocab.Segments(text) {
			known := f.KnownHotel(segment)
			switch {
			case isHotelLabel(label) && !cell.IsAmount(segment):
				t.Hotel = cmp.Or(known, segment)
			case t.Hotel == "" && known != "":
				t.Hotel = known
			case t.Hotel == "" && vocab.IsLodging(segment) && isName(segment):
				t.Hotel = segment
			}
			label = segment
		}
	}
}

func isHotelLabel(text string) bool {
	meaning := vocab.ReadHeading(text)
	return meaning.Allows(vocab.Hotel) && !meaning.Vague && len(vocab.TellingWords(text)) <= 2 &&
		!strings.HasSuffix(text, " A") // Hotel A is a name
}

func isName(text string) bool {
	return len(vocab.TellingWords(text)) > 0 && len(strings.Fields(text)) <= longestName
}

// readLoneCell takes terms only from a clause that says nothing else, so that a key or a note sets none.
func (f *Finder) readLoneCell(t *Title, text string) {
	switch f.ChosenRole(text) {
	case vocab.Ignore:
		return
	case vocab.Room:
		t.Terms.Room = text
		return
	case vocab.Hotel:
		t.Hotel = text
		return
	}

	bare, _ := cell.CutSigns(text)
	understood := t.Hotel != "" || !vocab.TermsIn(bare).IsZero() || vocab.NightsIn(bare) != 0
	for _, clause := range clauseBreak.Split(bare, titleColumns) {
		if vocab.IsOnlyTerms(clause) && !strings.Contains(clause, "*") {
			t.Terms = vocab.TermsIn(clause).Or(t.Terms)
		}
	}

	if !understood && isName(bare) && !vocab.IsFigure(bare) && !f.Name(bare).IsFamiliar() && t.ReadAt == nil {
		t.Name = bare
	}
}
