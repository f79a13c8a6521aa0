package layout

import (
	"slices"

	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// shapeDown lays out a table that has a column of dates. It reports whether the header is like one at all.
func (f *Finder) shapeDown(l *Layout, sheetName vocab.Name) bool {
	l.findDateColumn()
	l.tellCodesFromPrices()
	l.findAllInclusiveTotal()

	switch {
	case l.isOfferPerRow():
		l.Shape = OfferPerRow
	case f.priceList && !l.showsOtherChannels():
		l.Shape = DatesDown
		l.findListPrices()
	default:
		l.Shape = DatesDown
		l.findChannelPrices(sheetName)
	}
	if !f.priceList {
		l.takeLastDateForDeparture()
	}

	l.assignOwners()
	l.keepOneOfEachRole()
	l.groupPrices()
	l.Missing = l.missingRole()

	switch {
	case l.understood >= 2, l.understood == 1 && len(l.Prices) > 0:
		return true
	default:
		return l.Has(vocab.Date) && len(l.Prices) >= 2
	}
}

func (l *Layout) missingRole() vocab.Role {
	switch {
	case !l.Has(vocab.Date):
		return vocab.Date
	case len(l.Prices) > 0:
		return ""
	case l.Shape == DatesDown && slices.ContainsFunc(l.Columns, (*Column).saysPrice):
		return vocab.Channel
	}
	return vocab.Price
}

func (c *Column) saysPrice() bool { return c.Meaning.Allows(vocab.Price, vocab.Total) }

// findDateColumn falls back on the first column that holds dates, unless its heading says that they are others.
func (l *Layout) findDateColumn() {
	dates := l.With(vocab.Date)
	if slices.ContainsFunc(dates, func(c *Column) bool { return c.Chosen || !c.IsEmpty() || len(c.cells.rows) == 0 }) {
		return
	}
	for _, c := range dates {
		c.Role = ""
	}

	for _, c := range l.With("") {
		holdsDates := c.cells.mostly(isDate|isSeason) || c.Heading == "" && c.cells.mostly(isSerial)
		if holdsDates && !c.cells.mostly(isTimestamp) && !vocab.SaysWhenRead(c.Heading) {
			c.Role = vocab.Date
			return
		}
	}
}

// tellCodesFromPrices settles columns of numbers under headings such as Hotel or Site, which may be the
// hotel's own prices, a competitor's, or codes.
func (l *Layout) tellCodesFromPrices() {
	hasPrices := l.Has(vocab.Price, vocab.PriceMinor, vocab.Total)
	hasChannels := slices.ContainsFunc(l.Columns, func(c *Column) bool { return c.cells.mostly(isChannel) })

	for _, c := range l.Columns {
		if c.Chosen || c.Owned || !c.cells.isNumeric() {
			continue
		}
		leadsRow := c.Index < l.At(vocab.Date)
		isCode := c.cells.count(isWhole) == c.cells.count(isNumber) && (hasPrices && hasChannels || leadsRow)

		switch {
		case c.Meaning.Allows(vocab.Hotel) && isCode:
			c.Role = vocab.Hotel
		case c.Name.Kind == vocab.OwnChannel && !leadsRow && !l.listsOwnChannel():
			// Website, beside a list of sellers, holds the prices that they are held against.
		case c.Meaning.Allows(vocab.Channel) && isCode:
			c.Role = ""
		case c.Role == vocab.Hotel && (!c.Meaning.Vague || vocab.MentionsCompetitors(c.Heading)):
			c.Role = ""
		}
	}
}

// findAllInclusiveTotal takes an all-inclusive price for a total, and not for a board's, beside charges that are
// said to be excluded from another price or that have no other price to be about.
func (l *Layout) findAllInclusiveTotal() {
	charges := l.With(vocab.TaxAmount)
	anyExcluded := slices.ContainsFunc(charges, func(c *Column) bool { return c.Meaning.Excluded })
	if len(charges) == 0 || l.Has(vocab.Total) || l.Has(vocab.Price) && !anyExcluded {
		return
	}

	for _, c := range l.With("") {
		if !c.Owned && c.cells.isNumeric() && vocab.SaysAllInclusive(c.Heading) {
			c.Role = vocab.Total
		}
	}
}

func (l *Layout) listsOwnChannel() bool {
	isOwn := func(text string) bool { return vocab.ReadName(text).Kind == vocab.OwnChannel }
	return slices.ContainsFunc(l.Columns, func(c *Column) bool {
		return c.cells.mostly(isChannel) && slices.ContainsFunc(c.cells.texts(), isOwn)
	})
}

// isOfferPerRow looks for a column that names channels beside a column of prices, and marks the first.
func (l *Layout) isOfferPerRow() bool {
	named := l.With(vocab.Seller, vocab.Direct)
	hasPrices := l.Has(vocab.Price, vocab.PriceMinor, vocab.Total)

	// Beside a list of channels, "Booking price" and "Site price" are just the price.
	listsChannels := slices.ContainsFunc(l.With(vocab.Channel), func(c *Column) bool { return c.cells.some(isChannel) })
	if listsChannels && !hasPrices && len(named) == 1 && !named[0].Chosen && named[0].saysPrice() {
		named[0].Role, named[0].Name, named[0].Owned = vocab.Price, vocab.Name{}, false
		named, hasPrices = nil, true
	}

	if l.showsSellerColumns() {
		return false
	}
	if listsChannels && !hasPrices && len(named) == 0 {
		hasPrices = l.findPriceByCells()
	}
	if hasPrices {
		l.findChannelColumn()
	}
	return l.Has(vocab.Channel) && (hasPrices || len(named) == 0)
}

// findPriceByCells takes a table's only amounts of money for its prices, whatever their heading.
func (l *Layout) findPriceByCells() bool {
	hasCurrencies := slices.ContainsFunc(l.Columns, func(c *Column) bool { return c.cells.all(isCurrency) })

	var amounts []*Column
	for _, c := range l.With("") {
		isAmount := c.cells.some(isMoney) || c.Sign != "" || hasCurrencies && !c.cells.mostly(isGuestCount)
		if isAmount && c.cells.isNumeric() && c.Heading != "" && c.Name.Kind != vocab.Figure {
			amounts = append(amounts, c)
		}
	}
	if len(amounts) != 1 {
		return false
	}
	amounts[0].Role = vocab.Price
	return true
}

func (l *Layout) showsSellerColumns() bool {
	return slices.ContainsFunc(l.With(vocab.Seller), func(c *Column) bool { return c.Name.Kind != vocab.OwnChannel })
}

func (l *Layout) showsOtherChannels() bool { return l.showsSellerColumns() || l.Has(vocab.Channel) }

// findChannelColumn prefers the column in which familiar channels stand to one with the right heading.
func (l *Layout) findChannelColumn() {
	var best *Column
	for _, c := range l.Columns {
		if worth := l.worthAsChannels(c); worth > 0 && (best == nil || worth > l.worthAsChannels(best)) {
			best = c
		}
	}

	for _, c := range l.With(vocab.Channel) {
		c.Role = ""
	}
	if best != nil {
		best.Role = vocab.Channel
		best.Name = vocab.Name{}
		best.Owned = false
		l.familiar = true
	}
}

func (l *Layout) worthAsChannels(c *Column) int {
	channels := c.cells.count(isChannel)
	// With dates across, the corner's heading is often not about the labels under it.
	hasOtherRole := c.Role != "" && (l.Shape != DatesAcross || !c.cells.atLeast(33, isChannel))

	switch {
	case c.Role == vocab.Channel && c.Chosen:
		return 3 * sampleRows
	case c.Role == vocab.Channel && channels > 0:
		return sampleRows + channels
	case c.Role == vocab.Channel:
		return 1
	case c.Chosen || hasOtherRole:
		return 0
	case vocab.IsStatistic(c.Heading) && l.Shape != DatesAcross && l.Has(vocab.Seller, vocab.Direct):
		return min(channels, 1) // "Lowest OTA", beside the hotel's own prices and that seller's
	case vocab.IsStatistic(c.Heading):
		return 0
	}
	return min(2*channels, sampleRows)
}

// findChannelPrices serves a table with a column for each channel, or a sheet for each.
func (l *Layout) findChannelPrices(sheetName vocab.Name) {
	// "Booking.com total" is that channel's price, unless it has another.
	for _, c := range l.With(vocab.Total) {
		if c.Owned && l.pricesOf(c.Name) == nil {
			c.Role = vocab.Seller
		}
	}

	if !l.Has(vocab.Seller, vocab.Direct) && sheetName.IsFamiliar() {
		for _, c := range l.With(vocab.Price, vocab.Total) {
			c.Name, c.Owned = sheetName, true
			if c.Role == vocab.Price || !l.Has(vocab.Price, vocab.Seller) {
				c.Role = vocab.Seller
			}
		}
	}
	l.familiar = l.Has(vocab.Seller, vocab.Direct)

	for _, c := range l.Columns {
		switch {
		case c.Chosen && c.Role != vocab.Price, c.Owned:
		case c.Role == vocab.Availability && c.cells.isNumeric():
			c.Role = vocab.Ignore // the hotel's own count of free rooms
		case slices.Contains(needOneChannel, c.Role):
			c.Role = ""
		case c.Role == "" && l.familiar && c.Name.Kind == vocab.KnownSeller && c.cells.mostly(isText):
			c.Role = vocab.Seller // so that its words are reported
		case c.Role == "" && c.looksLikePrices():
			c.Role = vocab.Seller // whose they are is for the reader to settle
		}
	}
}

// needOneChannel is the roles that mean nothing in a row that has the prices of several channels.
var needOneChannel = []vocab.Role{
	vocab.Channel, vocab.Price, vocab.PriceMinor, vocab.Total, vocab.TaxAmount, vocab.PreTax,
}

func (c *Column) looksLikePrices() bool {
	isName := c.Heading != "" && !cell.IsAmount(c.Heading) && c.Name.Kind != vocab.Figure
	if _, namesChannel := vocab.ChannelIn(c.Heading); namesChannel && c.Name.Kind == vocab.Unfamiliar {
		return false // "Expedia taxes"
	}
	return isName && c.cells.holdsPrices() && c.cells.some(isNumber|isStrangePrice) && !c.cells.all(isAnswer)
}

// takeLastDateForDeparture serves tables that are no price list, where To and End date close a stay.
func (l *Layout) takeLastDateForDeparture() {
	for _, c := range l.With(vocab.LastDate, vocab.Days) {
		switch {
		case c.Chosen:
		case c.Role == vocab.LastDate:
			c.Role = vocab.Departure
		default:
			c.Role = ""
		}
	}
}

// assignOwners ties a column such as "Expedia taxes" to that channel's prices, if the table has them.
func (l *Layout) assignOwners() {
	for _, c := range l.Columns {
		if c.Role == vocab.Seller || c.Role == vocab.Direct || c.Role == vocab.Ignore || c.Role == vocab.Date {
			continue
		}

		bare, _ := cell.CutSigns(c.Heading)
		owner := c.Name
		if !c.Owned || !owner.IsChannel() {
			owner, _ = vocab.ChannelIn(bare)
		}
		hasOwner := owner.IsChannel() && l.pricesOf(owner) != nil

		switch {
		case hasOwner && (!c.Owned || !c.Name.IsChannel()):
			c.Name = owner
			c.Owned = true
			c.Meaning = vocab.ReadHeading(owner.Rest)
		case !hasOwner && c.Owned:
			c.Name = vocab.Name{}
			c.Owned = false
			c.Meaning = vocab.ReadHeading(bare)
		}
		if c.Owned && !c.Chosen {
			c.Role = c.firstFitting(c.Meaning.Roles)
			if !slices.Contains(ownable, c.Role) {
				c.Role = ""
			}
		}
	}
}

// ownable is the roles that a column can have for one channel alone.
var ownable = []vocab.Role{
	vocab.Total, vocab.TaxAmount, vocab.Taxes, vocab.Room, vocab.RoomRef, vocab.RatePlan, vocab.Board,
	vocab.Cancellation, vocab.MixedTerms, vocab.Audience, vocab.Availability, vocab.SoldOut, vocab.MinNights,
	vocab.PriceGuests, vocab.Link,
}

// pricesOf is the columns of a channel's prices.
func (l *Layout) pricesOf(channel vocab.Name) []*Column {
	var columns []*Column
	for _, c := range l.With(vocab.Seller, vocab.Direct) {
		if c.Name.IsSameChannel(channel) {
			columns = append(columns, c)
		}
	}
	return columns
}
