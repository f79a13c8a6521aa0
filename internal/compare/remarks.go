//nolint:errcheck // a bufio.Writer keeps its first error for Flush
package compare

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

func (r *Report) writeSummary(out *bufio.Writer) {
	total := 0
	byTrust := map[parity.Trust]int{}
	bySeller := map[parity.Channel]int{}
	var widest *Finding
	for _, f := range r.Findings() {
		total++
		byTrust[f.Trust]++
		bySeller[f.Seller]++
		if widest == nil || f.DeltaPct > widest.DeltaPct {
			widest = f
		}
	}

	extent := prose.Count(r.Readings, "reading") + " of " + prose.Count(r.Stays, "stay")
	if r.hasSeveralHotels() {
		extent += " at " + prose.Count(len(r.Hotels), "hotel")
	}

	switch {
	case total == 0 && r.Compared == 0:
		fmt.Fprintf(out, "Nothing was compared in %s.\n", extent)
	case total == 0:
		fmt.Fprintf(out, "No undercuts in %s.\n", extent)
	default:
		fmt.Fprintf(out, "%s by %s in %s: %s.\n",
			prose.Count(total, "undercut"), prose.Count(len(bySeller), "seller"), extent, listTrusts(byTrust))
	}

	if total > 1 {
		fmt.Fprintf(out, "Widest gap: %s%% by %s on %s.\n", widest.DeltaPct, widest.Seller, widest.Stay.Date)
	}
	if total > len(bySeller) {
		fmt.Fprintf(out, "Most often: %s.\n", listSellers(bySeller))
	}
}

func listTrusts(counts map[parity.Trust]int) string {
	var parts []string
	for _, trust := range []parity.Trust{parity.Confirmed, parity.SeenTwice, parity.SeenOnce} {
		if counts[trust] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[trust], trustWords[trust]))
		}
	}
	return strings.Join(parts, ", ")
}

func listSellers(counts map[parity.Channel]int) string {
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b parity.Channel) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})

	var parts []string
	for _, seller := range ranked[:min(len(ranked), channelsShown)] {
		parts = append(parts, fmt.Sprintf("%s (%d)", seller, counts[seller]))
	}
	return strings.Join(parts, ", ")
}

// WriteRemarks writes, for a person, all that the findings alone would hide. It writes nothing if there is none.
func (r *Report) WriteRemarks(to io.Writer) error {
	out := bufio.NewWriter(to)
	r.writeRemarks(out)
	return out.Flush()
}

func (r *Report) writeRemarks(out *bufio.Writer) {
	writeReasons(out, "Seen once, not confirmed", "finding", r.SeenOnce)
	writeReasons(out, "Not compared", "price", r.NotCompared)
	writeUnknownWords(out, r.UnknownWords)

	if len(r.Notes) > 0 {
		fmt.Fprintf(out, "\nNotes:\n  %s\n", strings.Join(r.Notes, "\n  "))
	}
}

func writeReasons(out *bufio.Writer, title, unit string, reasons Reasons) {
	if len(reasons) == 0 {
		return
	}

	fmt.Fprintf(out, "\n%s:\n", title)
	for _, reason := range reasons.List() {
		nights := reason.FirstNight.String()
		if reason.LastNight != reason.FirstNight {
			nights += " to " + reason.LastNight.String()
		}

		var names []string
		for _, channel := range reason.Channels {
			names = append(names, string(channel))
		}
		channels := strings.Join(names, ", ")
		if more := len(reason.allChannels) - len(names); more > 0 {
			channels += fmt.Sprintf(" and %d more", more)
		}

		fmt.Fprintf(out, "  %s: %s\n    %s; %s\n", prose.Count(reason.Count, unit), reason.Text, nights, channels)
	}
}

func writeUnknownWords(out *bufio.Writer, words []sheet.UnknownWord) {
	const shown = 20

	if len(words) == 0 {
		return
	}

	out.WriteString("\nUnknown words, read as saying nothing:\n")
	for _, word := range words[:min(len(words), shown)] {
		place := sheet.Place(word.Sheet, strings.Join(word.Cells, ", "))
		fmt.Fprintf(out, "  %q in %s (%s)\n", printable(word.Text), prose.Count(word.Count, "cell"), place)
	}
	if len(words) > shown {
		out.WriteString("  and more\n")
	}
}

// printable keeps a file's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
