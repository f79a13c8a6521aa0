//nolint:errcheck // a bufio.Writer keeps its first error for Flush
package compare

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

const (
	widestText  = 48
	measuredRow = 10_000 // how many findings set the columns' widths
	wordsShown  = 20
)

var (
	headings   = [...]string{"Night", "Guests", "Seller", "Direct", "Seller's", "Gap", "Trust", "Room"}
	rightAlign = [...]bool{1: true, 3: true, 4: true, 5: true, 7: false}
	trustWords = [...]string{parity.SeenOnce: "seen once", parity.SeenTwice: "seen twice", parity.Confirmed: "confirmed"}
)

type tableRow = [len(headings)]string

// WriteTable writes the report for a person at a terminal.
func (r *Report) WriteTable(to io.Writer) error {
	out := bufio.NewWriterSize(to, 64<<10)
	r.writeFindings(out)
	r.writeSummary(out)
	writeReasons(out, "Seen once, not confirmed", "finding", r.SeenOnce)
	writeReasons(out, "Not compared", "price", r.NotCompared)
	if len(r.UnknownWords) > 0 {
		out.WriteString("\nUnknown words, read as saying nothing:\n")
	}
	for _, word := range r.UnknownWords[:min(len(r.UnknownWords), wordsShown)] {
		fmt.Fprintf(out, "  %q in %s (%s)\n", printable(word.Text), prose.Count(word.Count, "cell"), sheet.Place(word.Sheet, strings.Join(word.Cells, ", ")))
	}
	if len(r.UnknownWords) > wordsShown {
		out.WriteString("  and more\n")
	}
	if len(r.Notes) > 0 {
		fmt.Fprintf(out, "\nNotes:\n  %s\n", strings.Join(r.Notes, "\n  "))
	}
	return out.Flush()
}

func (r *Report) writeFindings(out *bufio.Writer) {
	var widths [len(headings)]int
	measure := func(row tableRow) {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	measure(headings)
	count, prices := 0, priceTexts{}
	for _, f := range r.Findings() {
		if measure(prices.rowOf(f)); count == measuredRow {
			break
		}
		count++
	}
	write := func(row tableRow) {
		line := out.AvailableBuffer()
		for i, text := range row {
			padding := strings.Repeat(" ", max(0, widths[i]-utf8.RuneCountInString(text)))
			if rightAlign[i] {
				text, padding = padding, text
			}
			line = append(append(append(line, text...), padding...), "  "...)
		}
		for len(line) > 0 && line[len(line)-1] == ' ' {
			line = line[:len(line)-1]
		}
		out.Write(append(line, '\n'))
	}
	started, current := false, ""
	for hotel, f := range r.Findings() {
		if !started || hotel != current {
			if started {
				out.WriteByte('\n')
			}
			if started, current = true, hotel; r.severalHotels() {
				out.WriteString(printable(hotel) + "\n")
			}
			write(headings)
		}
		write(prices.rowOf(f))
	}
	if started {
		out.WriteByte('\n')
	}
}

// priceTexts remembers formatted prices, since formatting is slow and a hotel has few different ones.
type priceTexts map[money.Currency]map[money.Minor]string

func (p priceTexts) of(currency money.Currency, price money.Minor) string {
	if p[currency] == nil {
		p[currency] = map[money.Minor]string{}
	}
	text, known := p[currency][price]
	if !known {
		text = currency.Format(price)
		p[currency][price] = text
	}
	return text
}

func (p priceTexts) rowOf(f *Finding) tableRow {
	room := printable(f.Room)
	if len(room) > widestText {
		room = fmt.Sprintf("%.*s", widestText, room)
	}
	return tableRow{f.Night.String(), strconv.Itoa(int(f.Guests)), string(f.Seller), p.of(f.Currency, f.DirectPrice), p.of(f.Currency, f.SellerPrice),
		f.DeltaPct().String() + "%", trustWords[f.Trust], room}
}

func (r *Report) writeSummary(out *bufio.Writer) {
	total, byTrust, bySeller := 0, [len(trustWords)]int{}, map[parity.Channel]int{}
	var widest *Finding
	for _, f := range r.Findings() {
		total, byTrust[f.Trust], bySeller[f.Seller] = total+1, byTrust[f.Trust]+1, bySeller[f.Seller]+1
		if widest == nil || f.DeltaPct() > widest.DeltaPct() {
			widest = f
		}
	}
	scope := prose.Count(r.Readings, "reading") + " of " + prose.Count(r.Stays, "stay")
	if r.severalHotels() {
		scope += " at " + prose.Count(len(r.Hotels), "hotel")
	}
	if total == 0 {
		fmt.Fprintf(out, "No undercuts in %s.\n", scope)
		return
	}
	var trusts, sellers []string
	for trust := parity.Confirmed; trust >= parity.SeenOnce; trust-- {
		if byTrust[trust] > 0 {
			trusts = append(trusts, fmt.Sprint(byTrust[trust], " ", trustWords[trust]))
		}
	}
	fmt.Fprintf(out, "%s by %s in %s: %s.\n", prose.Count(total, "undercut"), prose.Count(len(bySeller), "seller"), scope, strings.Join(trusts, ", "))
	if total > 1 {
		fmt.Fprintf(out, "Widest gap: %s%% by %s on %s.\n", widest.DeltaPct(), widest.Seller, widest.Night)
	}
	if total > len(bySeller) {
		ranked := slices.SortedFunc(maps.Keys(bySeller), func(a, b parity.Channel) int { return cmp.Or(bySeller[b]-bySeller[a], cmp.Compare(a, b)) })
		for _, seller := range ranked[:min(len(ranked), channelsShown)] {
			sellers = append(sellers, fmt.Sprintf("%s (%d)", seller, bySeller[seller]))
		}
		fmt.Fprintf(out, "Most often: %s.\n", strings.Join(sellers, ", "))
	}
}

func writeReasons(out *bufio.Writer, title, unit string, reasons Reasons) {
	if len(reasons) > 0 {
		fmt.Fprintf(out, "\n%s:\n", title)
	}
	for _, reason := range reasons.List() {
		nights, channels := reason.FirstNight.String(), make([]string, len(reason.Channels))
		if reason.LastNight != reason.FirstNight {
			nights += " to " + reason.LastNight.String()
		}
		for i, channel := range reason.Channels {
			channels[i] = string(channel)
		}
		if more := len(reason.channels) - len(channels); more > 0 {
			channels[len(channels)-1] += fmt.Sprintf(" and %d more", more)
		}
		fmt.Fprintf(out, "  %s: %s\n    %s; %s\n", prose.Count(reason.Count, unit), reason.Text, nights, strings.Join(channels, ", "))
	}
}

// printable keeps a file's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
