package digest

import (
	"fmt"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/overview"
)

var (
	headings   = [kindsOfNews]string{"New", "Worse", "Still open", "Fixed"}
	trustNames = [...]string{parity.SeenOnce: "Seen once", parity.SeenTwice: "Cheaper on Google", parity.Confirmed: "Rate disparity"}
	trustNotes = [...]string{
		parity.SeenOnce:  "one sighting, or terms that may differ. Not confirmed.",
		parity.SeenTwice: "seen twice on Google Hotels. Not confirmed on the seller’s page.",
		parity.Confirmed: "confirmed on the seller’s own page, for the same room and terms.",
	}
)

// phrases joins the parts of a sentence that apply.
type phrases []string

func (p *phrases) addIf(applies bool, format string, args ...any) {
	if applies {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

func dayInWords(day chrono.Date) string { return day.Time().Format("Mon 2 Jan") }

func timeInWords(at chrono.Instant, zone *time.Location) string {
	return at.Time().In(zone).Format("2 Jan, 15:04")
}

// tally is such as "2 new, 1 fixed"; empty if there is nothing.
func tally(cases [kindsOfNews]int) string {
	var p phrases
	for kind, n := range cases {
		p.addIf(n > 0, "%d %s", n, strings.ToLower(headings[kind]))
	}
	return strings.Join(p, ", ")
}

func (it *item) gapInWords() string { return prose.Span(it.leastGap, it.widestGap) }

func (it *item) headline() string {
	nights := prose.Count(len(it.nights), "night")
	switch {
	case it.news != isFixed:
		return fmt.Sprintf("%s cheaper on %s", it.gapInWords(), nights)
	case it.byAPerson == it.findings:
		return fmt.Sprintf("marked as fixed on %s", nights)
	}
	return "fixed on " + nights
}

func (it *item) nightsInWords() string {
	first, last := it.nights[0], it.nights[len(it.nights)-1]
	if first == last {
		return dayInWords(first)
	}
	return dayInWords(first) + " to " + dayInWords(last)
}

func (it *item) exampleInWords() string {
	f := it.example
	prices := fmt.Sprintf("%s against your %s", money.EUR.Format(f.Latest.Seller.Cents), money.EUR.Format(f.Latest.Direct.Cents))
	stay := prose.Count(f.Stay.Occupancy, "guest")
	if len(it.nights) > 1 {
		stay = dayInWords(f.Stay.Date) + ", " + stay
	}
	if room := strings.Fields(f.Latest.Seller.RoomLabel); len(room) > 0 {
		stay += fmt.Sprintf(", %.60s", strings.Join(room, " "))
	}
	return stay + ": " + prices
}

// change says why a case is worse, or on whose word it is fixed.
func (it *item) change() string {
	var p phrases
	switch it.news {
	case isWorse:
		p.addIf(it.joined > 0, "%s joined", prose.Count(it.joined, "stay"))
		p.addIf(it.wider > 0, "the gap grew on %s", prose.Count(it.wider, "stay"))
		p.addIf(it.surer > 0, "the evidence is firmer on %s", prose.Count(it.surer, "stay"))
		return "Since the last digest, " + strings.Join(p, " and ") + "."
	case isFixed:
		p = phrases{"It was " + it.gapInWords() + " cheaper."}
		p.addIf(it.byAPerson < it.findings, "A later reading no longer showed it on %s.", prose.Count(it.findings-it.byAPerson, "stay"))
		p.addIf(it.byAPerson > 0, "A user marked %s as fixed, with no reading to show it.", prose.Count(it.byAPerson, "stay"))
	}
	return strings.Join(p, " ")
}

// freshness warns of prices that are old, absent or not compared. Its label is for lists.
func (r *report) freshness() (label, warning string) {
	switch {
	case r.nights == 0:
		return "No prices", "No prices have been read for any coming night, so this digest cannot tell whether sellers undercut you."
	case r.freshNights == 0:
		return "Stale prices", fmt.Sprintf("Prices are stale: no coming night has been read in the last %.0f hours. Undercuts may have begun or ended since.", overview.StaleAfter.Hours())
	case r.compared == 0 && r.Open.Total() == 0:
		return "Nothing compared", "Prices were read, but none could be compared with a seller’s, so this digest cannot tell whether sellers undercut you."
	case r.freshNights < r.nights:
		return "", fmt.Sprintf("Prices for %d of %d coming nights are more than %.0f hours old.", r.nights-r.freshNights, r.nights, overview.StaleAfter.Hours())
	}
	return "", ""
}

// remarks is what the cases leave unsaid.
func (r *report) remarks() []string {
	var p phrases
	p.addIf(r.freshNights > 0 && r.compared > 0 && r.cases[isNew]+r.cases[isWorse]+r.cases[isStillOpen] == 0,
		"No open undercut to report. That speaks only for the prices that were read and could be compared.")
	p.addIf(r.unresolved > 0, "%s from the last digest closed without being seen fixed: the night passed, or it was dismissed, not reproduced or no longer listed.",
		prose.Count(r.unresolved, "finding"))
	p.addIf(r.leftOut > 0, "Left out: %s under your thresholds or from sellers that you do not watch.", prose.Count(r.leftOut, "open finding"))
	p.addIf(r.nights > 0, "%d of %s could be compared. Last read %s (%s).", r.compared, prose.Count(r.stays, "coming stay"), timeInWords(r.ReadAt, r.Zone()), r.Timezone)
	return p
}
