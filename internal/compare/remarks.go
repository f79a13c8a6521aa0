//nolint:errcheck // a bufio.Writer keeps its first error for Flush
package compare

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/sheet"
)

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
