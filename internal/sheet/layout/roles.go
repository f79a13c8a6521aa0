package layout

import (
	"cmp"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// fittingRole is the likeliest of the heading's roles that the cells bear out: Occupancy may count guests or
// be a percentage, and Website may list channels or hold one's prices. It is empty if there is none.
func (c *Column) fittingRole() vocab.Role {
	if c.holdsChannelsPrices() {
		return vocab.Seller
	}
	return c.firstFitting(c.Meaning.Roles)
}

func (c *Column) firstFitting(roles []vocab.Role) vocab.Role {
	for _, role := range roles {
		if c.cells.isEmpty() || c.fits(role) {
			return role
		}
	}
	return ""
}

func (c *Column) holdsChannelsPrices() bool {
	if !c.Name.IsChannel() || c.cells.all(isAnswer) {
		return false
	}

	saysPrices := c.Meaning.Roles == nil || c.Meaning.Allows(vocab.Price) && !c.Meaning.Allows(vocab.Total)
	if saysPrices {
		return c.cells.holdsPrices() || c.cells.isEmpty()
	}
	// "Booking non-refundable" over numbers holds prices, but "Booking taxes" does not.
	return c.cells.isNumeric() && (!c.Owned || vocab.IsOnlyTerms(c.Name.Rest) || c.Terms.Guests != 0)
}

// fits reports whether cells that are not all empty could have the role.
func (c *Column) fits(role vocab.Role) bool {
	cells := c.cells
	isWords := !cells.some(isNumber) || cells.all(isAnswer)

	switch role {
	case vocab.Date:
		return cells.holdsDates() || cells.mostly(isSeason)
	case vocab.Departure, vocab.LastDate, vocab.FreeUntil, vocab.ReadAt:
		return cells.holdsDates()
	case vocab.ReadTime:
		return cells.mostly(isClock)
	case vocab.Days:
		return cells.mostly(isDays | isWeekday)
	case vocab.Guests, vocab.PriceGuests:
		return cells.some(isGuestCount) && (!vocab.IsFigure(c.Heading) || cells.atLeast(80, isGuestCount))
	case vocab.Nights, vocab.MinNights, vocab.Children:
		return cells.some(isNightCount) && cells.mostly(isNightCount|isPriceWord)
	case vocab.Price, vocab.PriceMinor, vocab.Total:
		return (cells.holdsPrices() || cells.some(isNumber)) && !cells.all(isAnswer)
	case vocab.TaxAmount:
		return cells.some(isNumber) && !cells.some(isPercent)
	case vocab.Taxes:
		asks := c.Meaning.Included || c.Meaning.Excluded
		return !cells.some(isNumber|isPercent) || asks && cells.all(isAnswer)
	case vocab.Source:
		return cells.all(isSource)
	case vocab.Hotel:
		return !cells.all(isAnswer) || cells.all(isWhole)
	case vocab.Room:
		return !cells.isNumeric() && (!c.Meaning.Vague || cells.some(isRoom))
	case vocab.RatePlan:
		return !c.Meaning.Allows(vocab.Price) || isWords && !cells.all(isAnswer)
	case vocab.Channel, vocab.Currency:
		return !cells.isNumeric()
	case vocab.Board, vocab.Cancellation, vocab.SoldOut, vocab.MixedTerms:
		return isWords
	case vocab.Audience:
		return isWords || cells.all(isGuestCount|isAnswer)
	case vocab.Availability:
		return cells.some(isAvailability | isAnswer | isWhole)
	case vocab.Link:
		return !cells.mostly(isChannel | isNumber)
	}
	return true
}

// IsNumeric reports a column that mostly holds numbers.
func (c *Column) IsNumeric() bool { return c.cells.isNumeric() }

// IsTicked reports a column of answers, in which a blank may stand for no.
func (c *Column) IsTicked() bool { return c.cells.all(isAnswer) }

// repeatable is the roles that several columns of one table may have.
var repeatable = []vocab.Role{
	"", vocab.Ignore, vocab.Unknown,
	vocab.Direct, vocab.Seller, vocab.Price, vocab.PriceMinor, vocab.Total, vocab.TaxAmount, vocab.PreTax,
	vocab.MixedTerms, vocab.Audience, vocab.Availability, vocab.SoldOut, vocab.MinNights, vocab.Link,
}

// keepOneOfEachRole lets the user's choice, or else the first exact heading, have each role. The other
// columns are undecided again.
func (l *Layout) keepOneOfEachRole() {
	holders := map[vocab.Role]*Column{}
	for _, c := range l.Columns {
		if slices.Contains(repeatable, c.Role) || c.Owned || slices.Contains(l.DayTicks, c) {
			continue
		}

		holder := holders[c.Role]
		switch {
		case holder == nil:
			holders[c.Role] = c
		case c.precedence() > holder.precedence():
			holders[c.Role] = c
			holder.Role = ""
		default:
			c.Role = ""
		}
	}
}

func (c *Column) precedence() int {
	switch {
	case c.Chosen:
		return 4
	case c.cells.isEmpty():
		return 0
	case c.Meaning.Vague:
		return 1
	case c.Role == vocab.Room && c.cells.some(isRoom):
		return 3
	}
	return 2
}

// settleLeftovers gives each undecided column a role by its cells alone, or else marks it as not understood.
func (l *Layout) settleLeftovers() {
	if at := l.At(vocab.ReadTime); at >= 0 && !l.Has(vocab.ReadAt) {
		l.Columns[at].Role = vocab.Unknown
	}

	for _, c := range l.Columns {
		if c.Role == "" {
			c.Role = l.roleByCells(c)
		}
	}
	for _, c := range l.With(vocab.Link) {
		if l.linksToHotels(c) {
			c.Role = vocab.Unknown
		}
	}
}

func (l *Layout) roleByCells(c *Column) vocab.Role {
	cells := c.cells
	switch {
	case l.PriceList && cells.mostly(isDays) && !l.Has(vocab.Days):
		return vocab.Days
	case l.PriceList && c.Meaning.Allows(vocab.Date): // the seasons' names
		return vocab.Ignore
	case l.PriceList && cells.isNumeric() && vocab.IsSupplement(c.Heading):
		return vocab.Ignore
	case cells.all(isWeekday), c.Meaning.Allows(vocab.Ignore), c.isStatistic(), l.numbersRows(c):
		return vocab.Ignore
	case cells.all(isAnswer) && vocab.IsVerdict(c.Heading):
		return vocab.Ignore
	case l.namesHotels(c):
		return vocab.Hotel
	case cells.all(isLink):
		return vocab.Link
	case cells.all(isCurrency) && !l.Has(vocab.Currency):
		return vocab.Currency
	case cells.all(isAvailability) && l.Shape == OfferPerRow:
		return vocab.Availability
	case cells.mostly(isTerms):
		return vocab.MixedTerms
	case l.holdsReadTimes(c):
		return vocab.ReadAt
	}
	return vocab.Unknown
}

// namesHotels reports the account's hotels under any heading, or hotels' names under one such as "name".
func (l *Layout) namesHotels(c *Column) bool {
	areLodgings := vocab.IsJustName(c.Heading) && c.cells.mostly(isLodging) && !c.cells.some(isRoom|isChannel)
	return !l.Has(vocab.Hotel) && (c.cells.mostly(isKnownHotel) || areLodgings)
}

// linksToHotels reports addresses that are not each one channel's, in a table that names no hotel: they may be all
// that tells its hotels apart.
func (l *Layout) linksToHotels(c *Column) bool {
	if c.Chosen || c.Owned || l.Has(vocab.Hotel) || !vocab.MentionsHotel(c.Heading) {
		return false
	}

	channelOf := map[string]string{}
	for _, row := range c.cells.rows {
		link, channel := row.Text(c.Index), row.Text(l.At(vocab.Channel))
		if earlier, seen := channelOf[link]; link != "" && seen && earlier != channel {
			return true
		}
		channelOf[link] = channel
	}
	return l.Shape == DatesDown
}

func (c *Column) isStatistic() bool {
	if c.Owned && vocab.Key(c.Name.Rest) == "" {
		return true // "Booking.com %"
	}
	isVerdict := c.cells.mostly(isChannel) || slices.Contains(vocab.Words(c.Heading), "parity")
	isFigures := c.cells.mostly(isNumber|isPercent|isNegative) || !c.cells.mostly(isText)
	return vocab.IsStatistic(c.Heading) && (isVerdict || isFigures)
}

// numbersRows reports a column that only counts the offers. Where a row has all channels, it may count hotels.
func (l *Layout) numbersRows(c *Column) bool {
	counts := vocab.Key(c.Heading) != "" || c.cells.all(isWhole)
	isNamed := counts && vocab.IsRowNumber(c.Heading) && c.cells.isDistinct()
	return l.Shape == OfferPerRow && (isNamed || c.Index == 0 && c.cells.countsUp())
}

// holdsReadTimes reports dates that are never after the night, and that are no deadlines either.
func (l *Layout) holdsReadTimes(c *Column) bool {
	dateColumn := l.At(vocab.Date)
	if dateColumn < 0 || !c.cells.all(isDate) || l.Has(vocab.ReadAt) || vocab.IsDeadline(c.Heading) {
		return false
	}

	var anyEarlier, anyOffTheHour bool
	for _, row := range c.cells.rows {
		at, isFilled := cell.ParseMoment(row.Text(c.Index))
		night, isDated := cell.ParseDate(row.Text(dateColumn))
		if !isFilled || !isDated {
			continue
		}

		canPrecede := func(order cell.Order, byDays chrono.Date) bool {
			day := at.Date(order, cmp.Or(night.Year, cell.LeapYear))
			return day != 0 && day+byDays <= night.Date(order, cmp.Or(at.Year, cell.LeapYear))
		}
		if !canPrecede(cell.DayFirst, 0) && !canPrecede(cell.MonthFirst, 0) {
			return false
		}
		anyEarlier = anyEarlier || canPrecede(cell.DayFirst, 1) || canPrecede(cell.MonthFirst, 1)

		_, minute, second := at.Instant(1, time.UTC).Time().Clock()
		anyOffTheHour = anyOffTheHour || minute+second != 0 && minute != 59
	}

	// A plain Date beside Check-in is the day of reading. Deadlines fall on the hour, and a machine's reads seldom do.
	return vocab.MentionsReading(c.Heading) || c.Meaning.Allows(vocab.Date) && anyEarlier || anyOffTheHour
}
