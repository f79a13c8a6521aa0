package digest

import (
	"fmt"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/report"
)

// maxSpansNamed is how many runs of nights the request for a new price list names.
const maxSpansNamed = 4

var headings = [sectionCount]string{isNew: "New", isWorse: "Worse", isStillOpen: "Still open", isFixed: "Fixed"}

// inWords is such as "2 new, 1 fixed", or empty if there is nothing.
func (c caseCounts) inWords() string {
	var parts phrases
	for section, count := range c {
		parts.addIf(count > 0, "%d %s", count, strings.ToLower(headings[section]))
	}
	return strings.Join(parts, ", ")
}

func timeInWords(at chrono.Instant, zone *time.Location) string {
	return at.Time().In(zone).Format("2 Jan, 15:04")
}

// freshness warns of prices that are old, absent or not compared. It has a flag if nothing can be said at all.
func (n *hotelNews) freshness() (flag, warning string) {
	const cannotTell = "so this digest cannot tell whether sellers undercut you."
	coming, hours := n.coming, int(report.StaleAfter.Hours())

	switch {
	case coming.Nights == 0:
		return "No prices", "No prices have been read for any coming night, " + cannotTell
	case coming.FreshNights == 0:
		return "Stale prices", fmt.Sprintf("Prices are stale: no coming night has been read in the last %d hours. "+
			"Undercuts may have begun or ended since.", hours)
	case coming.Compared == 0 && n.Open.Total() == 0:
		return "Nothing compared", "Prices were read, but none could be compared with a seller’s, " + cannotTell
	case coming.FreshNights < coming.Nights:
		return "", fmt.Sprintf("Prices for %d of %d coming nights are more than %d hours old.",
			coming.Nights-coming.FreshNights, coming.Nights, hours)
	}
	return "", ""
}

// listRequest names the nights that need a new price list, or is empty if none does.
func (n *hotelNews) listRequest() string {
	nights := n.coming.NeedList
	if len(nights) == 0 {
		return ""
	}

	var spans []string
	for first := 0; first < len(nights); {
		last := first
		for last+1 < len(nights) && nights[last+1] == nights[last]+1 {
			last++
		}
		spans = append(spans, spanInWords(nights[first], nights[last]))
		first = last + 1
	}
	if len(spans) > maxSpansNamed {
		spans = append(spans[:maxSpansNamed], "and later ones")
	}

	return fmt.Sprintf("Your price list is out of date for %s: %s. It raises no alarm there until you bring a new one.",
		prose.Count(len(nights), "night"), strings.Join(spans, ", "))
}

// leaksInWords has a line for each kind of other leak that the coming stays show.
func (n *hotelNews) leaksInWords() []string {
	var lines phrases
	for _, leak := range n.coming.Leaks {
		lines.addIf(leak.Stays > 0, "%s: %s", leak.Label, prose.Count(leak.Stays, "stay"))
	}
	return lines
}

// remarks is what the cases leave unsaid.
func (n *hotelNews) remarks() []string {
	openCases := n.cases[isNew] + n.cases[isWorse] + n.cases[isStillOpen]

	var remarks phrases
	remarks.addIf(!n.isBlind() && openCases == 0,
		"No open undercut to report. That speaks only for the prices that were read and could be compared.")
	remarks.addIf(n.withdrawn > 0,
		"Withdrawn: %s from the last digest. Its evidence no longer holds, as after a corrected setting or an "+
			"undone import. That is no fix by a seller.", prose.Count(n.withdrawn, "finding"))
	remarks.addIf(n.unresolved > 0,
		"%s from the last digest closed without being seen fixed: the night passed, or it was dismissed, "+
			"not reproduced or no longer listed.", prose.Count(n.unresolved, "finding"))
	remarks.addIf(n.leftOut > 0,
		"Left out: %s under your thresholds or from sellers that you do not watch.",
		prose.Count(n.leftOut, "open finding"))
	remarks.addIf(n.coming.Nights > 0,
		"%d of %s could be compared. Last read %s (%s).",
		n.coming.Compared, prose.Count(n.coming.Stays, "coming stay"), timeInWords(n.ReadAt, n.Zone()), n.Timezone)
	return remarks
}
