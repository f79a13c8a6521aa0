package digest

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
)

// phrases collects the parts of a text that apply.
type phrases []string

func (p *phrases) addIf(applies bool, format string, args ...any) {
	if applies {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

func dayInWords(day chrono.Date) string { return day.Time().Format("Mon 2 Jan") }

func spanInWords(first, last chrono.Date) string {
	if first == last {
		return dayInWords(first)
	}
	return dayInWords(first) + " to " + dayInWords(last)
}

func (it *item) gapInWords() string { return prose.Span(it.leastGap, it.widestGap) }

func (it *item) nightsInWords() string { return spanInWords(it.nights[0], it.nights[len(it.nights)-1]) }

func (it *item) headline() string {
	nights := prose.Count(len(it.nights), "night")

	switch {
	case it.section != isFixed:
		return fmt.Sprintf("%s cheaper on %s", it.gapInWords(), nights)
	case it.closedByUser == it.findings:
		return "marked as fixed on " + nights
	}
	return "fixed on " + nights
}

// exampleInWords is such as "Fri 5 Feb, 2 guests, Double: €180.00 against your €200.00".
func (it *item) exampleInWords() string {
	f := it.example
	room := strings.Join(strings.Fields(f.Latest.Seller.RoomLabel), " ")

	var stay phrases
	stay.addIf(len(it.nights) > 1, "%s", dayInWords(f.Stay.Date))
	stay.addIf(f.Stay.Nights > 1, "%d nights", f.Stay.Nights)
	stay.addIf(true, "%s", prose.Count(f.Stay.Occupancy, "guest"))
	stay.addIf(room != "", "%.60s", room)

	prices := f.Latest.Prices()
	words := fmt.Sprintf("%s: %s against your %s", strings.Join(stay, ", "), prices.Seller, prices.Direct)
	if f.Stay.Nights > 1 {
		words += " a night"
	}
	return words
}

// exampleNotes show the sums where the gap rests on added charges, and the hotel's own member price.
func (it *item) exampleNotes() []string {
	undercut := &it.example.Latest

	var notes phrases
	if sum := undercut.Seller.Sum; sum != nil {
		notes = append(notes, fmt.Sprintf("Their stay: %s.", sum))
	}
	if sum := undercut.Direct.Sum; sum != nil {
		notes = append(notes, fmt.Sprintf("Your stay: %s.", sum))
	}
	if member, known := undercut.MemberPrice(); known {
		notes = append(notes, fmt.Sprintf("Your members pay %s a night.", member.Nightly))
	}
	return notes
}

// change says why a case is worse, or on whose word it is fixed.
func (it *item) change() string {
	stays := func(count int) string { return prose.Count(count, "stay") }

	var parts phrases
	switch it.section {
	case isWorse:
		parts.addIf(it.joined > 0, "%s joined", stays(it.joined))
		parts.addIf(it.wider > 0, "the gap grew on %s", stays(it.wider))
		parts.addIf(it.surer > 0, "the evidence is firmer on %s", stays(it.surer))
		return "Since the last digest, " + strings.Join(parts, " and ") + "."

	case isFixed:
		seenFixed := it.findings - it.closedByUser
		parts.addIf(true, "It was %s cheaper.", it.gapInWords())
		parts.addIf(seenFixed > 0, "A later reading no longer showed it on %s.", stays(seenFixed))
		parts.addIf(it.closedByUser > 0,
			"A user marked %s as fixed, with no reading to show it.", stays(it.closedByUser))
	}
	return strings.Join(parts, " ")
}
