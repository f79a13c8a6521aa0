package source

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// CalendarCost is how many paid reads one calendar costs.
const CalendarCost = 2

// Calendar is the lowest price of many nights. It names no seller, room or terms, so it can only suggest what to read.
type Calendar struct {
	ReadAt chrono.Instant
	Nights []NightPrice // by date; a night without a price is left out

	// Readings are the offers for the stay that was asked about, which come with the calendar. There may be none.
	Readings []parity.Reading
}

// NightPrice is the lowest price that any channel asks for one night.
type NightPrice struct {
	Date     chrono.Date
	Price    money.Minor
	Currency money.Currency
}

// CalendarReader is a Connector whose provider has a calendar.
type CalendarReader interface {
	ReadCalendar(ctx context.Context, query Query, firstNight, lastNight chrono.Date) (Calendar, error)
}
