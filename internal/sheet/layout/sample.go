package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// kind is a set of the things that a cell could be.
type kind uint32

const (
	isFilled kind = 1 << iota
	isNumber
	isWhole        // a number with no decimals and no currency
	isMoney        // a number with a currency
	isGuestCount   // 2, "2 adults"
	isNightCount   // 2, "2 nights", LOS2
	isStrangePrice // a number beside a sign that we do not know
	isPriceWord    // "Sold out", a dash
	isPercent
	isNegative
	isDate
	isSerial    // a number that could be a date
	isTimestamp // a date with a time of day
	isSeason
	isClock
	isWeekday
	isDays // "Weekend", "Sun–Thu"
	isAnswer
	isText // words that are no remark about a missing price
	isChannel
	isKnownHotel
	isLodging
	isSource
	isRoom
	isTerms
	isAvailability
	isCurrency
	isLink
)

func (k kind) with(other kind, holds bool) kind {
	if holds {
		return k | other
	}
	return k
}

func (f *Finder) kindOf(text string) kind {
	if text == "" {
		return 0
	}
	_, answers := vocab.Answer(text)
	k := isFilled.with(isAnswer, answers)

	moment, isMoment := cell.ParseMoment(text)
	if cell.IsAmount(text) && (!isMoment || !strings.HasSuffix(text, ".")) { // 11.3. is a date
		return k | numberKind(text)
	}
	if isMoment {
		return (k | isDate).with(isTimestamp, moment.HasTime())
	}
	if _, ok := cell.ParseSeason(text); ok {
		return k | isSeason
	}
	return k | f.textKind(text)
}

func numberKind(text string) kind {
	amount, _ := cell.ParseAmount(text)
	count, isCount := cell.ParseCount(text)
	_, couldBeDate := cell.ParseSerial(text)

	return isNumber.
		with(isWhole, amount.Sign == "" && !strings.ContainsAny(strings.TrimSuffix(text, ".0"), ".,")).
		with(isMoney, amount.Sign != "").
		with(isGuestCount, isCount && count >= 1 && count <= parity.MaxGuests).
		with(isNightCount, isCount).
		with(isSerial, couldBeDate)
}

func (f *Finder) textKind(text string) kind {
	k := isText
	if vocab.IsSoldOut(text) || vocab.IsNoPrice(text) || vocab.MinNightsIn(text) != 0 || text[0] == '#' {
		k = isPriceWord
	}
	_, _, strange := cell.ParseStrangeAmount(text)
	_, saysAvailability := vocab.AvailabilityOf(text)

	return k.
		with(isStrangePrice, strange).
		with(isNegative, cell.IsAmount(strings.TrimLeft(text, "+-−(")) || cell.IsAmount(strings.Trim(text, "()"))).
		with(isPercent, strings.HasSuffix(text, "%")).
		with(isGuestCount, vocab.GuestCount(text) != 0 || vocab.MentionsChildren(text)).
		with(isNightCount, vocab.NightsIn(text) != 0 || vocab.MinNightsIn(text) != 0).
		with(isClock, cell.IsClock(text)).
		with(isWeekday, vocab.Weekday(vocab.Key(text)) != 0).
		with(isDays, vocab.WeekdaysOf(text) != 0).
		with(isChannel, f.Name(text).IsFamiliar()).
		with(isKnownHotel, len(f.hotels) > 0 && f.hotels[vocab.Key(text)] != "").
		with(isLodging, f.Name(text).Kind == vocab.Lodging).
		with(isSource, vocab.SourceOf(text) != 0).
		with(isRoom, vocab.TermsIn(text).Room != "").
		with(isTerms, vocab.IsUnmistakableTerms(text)).
		with(isAvailability, saysAvailability).
		with(isCurrency, cell.ParseSign(text) != "" && !vocab.IsBlank(text)).
		with(isLink, parity.IsWebLink(text))
}

// sampledRow is a row with the kinds of its cells.
type sampledRow struct {
	grid.Row
	kinds []kind
}

// Reading words is slow, so the sample of a very wide sheet has fewer rows.
const (
	maxSampledWords  = 20_000 // cells that differ
	fewestSampleRows = 5
)

func (f *Finder) sample(rows []grid.Row) []sampledRow {
	known := map[string]kind{}
	words := 0
	sample := make([]sampledRow, len(rows))

	for i, row := range rows {
		if words > maxSampledWords && i >= fewestSampleRows {
			return sample[:i]
		}

		sample[i] = sampledRow{Row: row, kinds: make([]kind, len(row.Cells))}
		for column := range row.Cells {
			text := row.Text(column)
			if _, seen := known[text]; !seen {
				known[text] = f.kindOf(text)
				if known[text]&(isText|isPriceWord) != 0 {
					words++
				}
			}
			sample[i].kinds[column] = known[text]
		}
	}
	return sample
}

// is reports a cell that is any of the kinds.
func (r sampledRow) is(column int, k kind) bool {
	return column >= 0 && column < len(r.kinds) && r.kinds[column]&k != 0
}

// sampledColumn is one column of the first rows under a header.
type sampledColumn struct {
	rows  []sampledRow
	index int
}

// count is how many cells are any of the kinds.
func (c sampledColumn) count(k kind) int {
	count := 0
	for _, row := range c.rows {
		if row.is(c.index, k) {
			count++
		}
	}
	return count
}

func (c sampledColumn) some(k kind) bool { return c.count(k) > 0 }

func (c sampledColumn) isEmpty() bool { return !c.some(isFilled) }

// atLeast reports that so many per cent of the filled cells, and one at least, are any of the kinds.
func (c sampledColumn) atLeast(percent int, k kind) bool {
	count := c.count(k)
	return count > 0 && 100*count >= percent*c.count(isFilled)
}

func (c sampledColumn) mostly(k kind) bool { return c.atLeast(50, k) }

func (c sampledColumn) all(k kind) bool { return c.atLeast(100, k) }

func (c sampledColumn) isNumeric() bool { return c.some(isNumber) && c.mostly(isNumber|isPriceWord) }

// holdsPrices allows for many words, since some sellers have a price on few nights.
func (c sampledColumn) holdsPrices() bool {
	return c.mostly(isNumber|isPriceWord|isStrangePrice) || c.atLeast(25, isNumber)
}

// holdsDates allows for totals and the titles of short blocks among them.
func (c sampledColumn) holdsDates() bool { return c.atLeast(25, isDate|isSerial) }

func (c sampledColumn) texts() []string {
	var texts []string
	for _, row := range c.rows {
		if text := row.Text(c.index); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// isDistinct reports that no two cells are the same.
func (c sampledColumn) isDistinct() bool {
	texts := c.texts()
	slices.Sort(texts)
	return len(slices.Compact(texts)) == c.count(isFilled)
}

// countsUp reports 1, 2, 3 and so on, for long enough to be no code of a package or a floor.
func (c sampledColumn) countsUp() bool {
	const fewest = 4 // rows

	texts := c.texts()
	for i, text := range texts {
		if strings.TrimSuffix(text, ".") != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(texts) >= fewest
}
