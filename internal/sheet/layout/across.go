package layout

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// nightsAcross is the night or season of each column that is headed by one. It is nil for a row that cannot be
// a header of dates.
func (f *Finder) nightsAcross(above, header sampledRow) map[int]string {
	nights := map[int]string{}
	groups := groupHeadings(above.Row, header.Row)

	previous := ""
	for i := range header.kinds {
		text := header.Text(i)
		switch {
		case header.is(i, isChannel) && len(nights) == 0 && vocab.Heading(text) == "":
			return nil
		case header.is(i, isDate) && above.is(i, isDate) && f.priceList:
			nights[i] = above.Text(i) + " – " + text // rows of From and To
		case header.is(i, isDate), header.is(i, isSeason) && f.priceList, header.is(i, isSerial) && text > previous:
			nights[i] = text
			previous = text
		case header.is(i, isDays) && f.priceList && f.kindOf(groups[i])&isSeason != 0:
			nights[i] = groups[i]
		case header.is(i, isNumber):
			return nil
		}
	}
	return nights
}

// shapeAcross lays out a table whose header is dates. It reports whether the rows below are like prices.
func (f *Finder) shapeAcross(l *Layout, below []sampledRow) bool {
	l.Shape = DatesAcross

	// Such a heading is about the dates or prices beside it, and not the labels under it.
	misleading := []vocab.Role{vocab.Date, vocab.LastDate, vocab.Price, vocab.Total, vocab.Seller, vocab.Ignore}
	for _, c := range l.Columns {
		c.Owned = false
		if c.When != "" {
			l.Prices = append(l.Prices, &PriceColumn{Column: c})
		} else if !c.Chosen && slices.Contains(misleading, c.Role) {
			c.Role = ""
		}
	}
	priced := func(p *PriceColumn) bool { return p.cells.some(isNumber | isPriceWord | isStrangePrice) }
	if !slices.ContainsFunc(l.Prices, priced) {
		return false
	}

	l.findChannelColumn()
	switch {
	case l.familiar:
		l.findUnheadedRooms()
	case f.priceList:
		l.findListLabels(below)
	case !l.takeLabelsForChannels():
		return false
	}

	l.keepOneOfEachRole()
	return true
}

// takeLabelsForChannels serves a table with no familiar name, so that its refusal can say what is wrong.
func (l *Layout) takeLabelsForChannels() bool {
	for _, c := range l.With("", vocab.Hotel, vocab.Room, vocab.RatePlan) {
		if c.cells.mostly(isText) && len(l.Prices) >= 2 {
			c.Role = vocab.Channel
			return true
		}
	}
	return false
}

// findUnheadedRooms serves tables of dates across, whose columns of labels often have no heading.
func (l *Layout) findUnheadedRooms() {
	for _, c := range l.With("") {
		if c.Heading == "" && c.cells.mostly(isText) && c.cells.some(isRoom) && !l.Has(vocab.Room) {
			c.Role = vocab.Room
		}
	}
}
