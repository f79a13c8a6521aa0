//nolint:errcheck // a bufio.Writer keeps its first error for Flush
package compare

import (
	"bufio"
	"io"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

func (r *Report) severalHotels() bool { return len(r.Hotels) > 1 }

// WriteJSON writes one object, with a finding on each line. Keys with nothing to say are left out, but for findings.
func (r *Report) WriteJSON(to io.Writer) error {
	rest, err := json.Marshal(struct {
		NotCompared  []*Reason           `json:"notCompared,omitempty"`
		SeenOnce     []*Reason           `json:"seenOnce,omitempty"`
		UnknownWords []sheet.UnknownWord `json:"unknownWords,omitempty"`
		Notes        []string            `json:"notes,omitempty"`
	}{r.NotCompared.List(), r.SeenOnce.List(), r.printableWords(), r.Notes}, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	out, separator := bufio.NewWriterSize(to, 64<<10), "\n"
	out.WriteString(`{"findings": [`)
	for hotel, f := range r.Findings() { // by hand, as there may be millions
		line := append(append(out.AvailableBuffer(), separator...), `  {`...)
		if separator = ",\n"; r.severalHotels() {
			line, _ = jsontext.AppendQuote(append(line, `"hotel": `...), printable(hotel))
			line = append(line, `, `...)
		}
		line = append(append(line, `"ota": "`...), f.Seller...) // a slug has nothing to escape
		line = append(append(line, `", "stayDate": "`...), f.Night.String()...)
		line = strconv.AppendInt(append(line, `", "occupancy": `...), int64(f.Guests), 10)
		line = append(append(line, `, "trust": "`...), f.Trust.String()...)
		line = append(append(line, `", "currency": "`...), f.Currency...)
		line = strconv.AppendInt(append(line, `", "directPriceMinor": `...), int64(f.DirectPrice), 10)
		line = strconv.AppendInt(append(line, `, "otaPriceMinor": `...), int64(f.SellerPrice), 10)
		out.Write(append(append(append(line, `, "deltaPct": `...), f.DeltaPct().String()...), '}'))
	}
	if out.WriteString(separator[1:] + "]"); len(rest) > len("{}") {
		out.WriteString(",\n")
	}
	out.Write(append(rest[1:], '\n'))
	return out.Flush()
}

// WriteCSV writes the findings, with the fields that they have in JSON.
func (r *Report) WriteCSV(to io.Writer) error {
	first := 1
	if r.severalHotels() {
		first = 0
	}
	table, err := export.NewPlainCSV(to, []string{"hotel", "ota", "stayDate", "occupancy", "trust", "currency", "directPriceMinor", "otaPriceMinor", "deltaPct"}[first:]...)
	if err != nil {
		return err
	}
	var cells []export.Cell
	for hotel, f := range r.Findings() {
		cells = append(cells[:0], export.Text(printable(hotel)), export.Text(string(f.Seller)), export.Date(f.Night), export.Int(int(f.Guests)), export.Text(f.Trust.String()),
			export.Text(string(f.Currency)), export.Int(int(f.DirectPrice)), export.Int(int(f.SellerPrice)), export.Percent(f.DeltaPct()))
		if err := table.Row(cells[first:]...); err != nil {
			return err
		}
	}
	return table.Close()
}

func (r *Report) printableWords() (words []sheet.UnknownWord) {
	for _, word := range r.UnknownWords {
		word.Text, word.Sheet = printable(word.Text), printable(word.Sheet)
		words = append(words, word)
	}
	return words
}
