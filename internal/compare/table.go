//nolint:errcheck // a bufio.Writer keeps its first error for Flush
package compare

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

var tableColumns = [...]struct {
	heading    string
	alignRight bool
}{
	{heading: "Arrival"},
	{heading: "Nights", alignRight: true},
	{heading: "Guests", alignRight: true},
	{heading: "Seller"},
	{heading: "Direct", alignRight: true},
	{heading: "Seller's", alignRight: true},
	{heading: "Gap", alignRight: true},
	{heading: "Trust"},
	{heading: "Room"},
}

type tableRow [len(tableColumns)]string

var trustWords = map[parity.Trust]string{
	parity.SeenOnce:  "seen once",
	parity.SeenTwice: "seen twice",
	parity.Confirmed: "confirmed",
}

// WriteTable writes the report for a person at a terminal.
func (r *Report) WriteTable(to io.Writer) error {
	out := bufio.NewWriter(to)
	r.writeFindings(out)
	r.writeSummary(out)
	r.writeRemarks(out)
	return out.Flush()
}

// table lines up its columns by the first rows. text/tabwriter would hold a million in memory.
type table struct {
	out    *bufio.Writer
	widths [len(tableColumns)]int
	prices map[money.Amount]string // formatting is slow, and a hotel has few different prices
}

func (r *Report) writeFindings(out *bufio.Writer) {
	const measuredRows = 10_000

	var headings tableRow
	for i, column := range tableColumns {
		headings[i] = column.heading
	}

	t := table{out: out, prices: map[money.Amount]string{}}
	t.measure(headings)
	measured := 0
	for _, f := range r.Findings() {
		t.measure(t.rowOf(f))
		if measured++; measured == measuredRows {
			break
		}
	}
	if measured == 0 {
		return
	}

	started, current := false, ""
	for hotel, f := range r.Findings() {
		if !started || hotel != current {
			if started {
				out.WriteString("\n")
			}
			if r.hasSeveralHotels() {
				out.WriteString(printable(hotel) + "\n")
			}
			t.write(headings)
			started, current = true, hotel
		}
		t.write(t.rowOf(f))
	}
	out.WriteString("\n")
}

func (t *table) measure(row tableRow) {
	for i, text := range row {
		t.widths[i] = max(t.widths[i], utf8.RuneCountInString(text))
	}
}

func (t *table) write(row tableRow) {
	for i, text := range row {
		padding := strings.Repeat(" ", max(0, t.widths[i]-utf8.RuneCountInString(text)))
		if tableColumns[i].alignRight {
			row[i] = padding + text
		} else {
			row[i] = text + padding
		}
	}
	t.out.WriteString(strings.TrimRight(strings.Join(row[:], "  "), " ") + "\n")
}

func (t *table) rowOf(f *Finding) tableRow {
	return tableRow{
		f.Stay.Date.String(),
		strconv.Itoa(f.Stay.Nights),
		strconv.Itoa(f.Stay.Occupancy),
		string(f.Seller),
		t.price(f.Currency.Amount(f.DirectPrice)),
		t.price(f.Currency.Amount(f.SellerPrice)),
		f.DeltaPct.String() + "%",
		trustWords[f.Trust],
		fmt.Sprintf("%.48s", printable(f.Room)),
	}
}

func (t *table) price(amount money.Amount) string {
	text, known := t.prices[amount]
	if !known {
		text = amount.String()
		t.prices[amount] = text
	}
	return text
}
