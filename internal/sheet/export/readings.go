package export

import (
	"io"
	"iter"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// HotelReading is a reading and the name of its hotel.
type HotelReading struct {
	Hotel string
	parity.Reading
}

// Column is one column of exported readings, and the role in which it is read again.
type Column struct {
	Heading string
	Role    vocab.Role
	cell    func(r *HotelReading) Cell
}

// ReadingColumns holds every field of a reading.
var ReadingColumns = []Column{
	{"Hotel", vocab.Hotel, func(r *HotelReading) Cell { return Text(r.Hotel) }},
	{"Night", vocab.Date, func(r *HotelReading) Cell { return Date(r.Date) }},
	{"Guests", vocab.Guests, func(r *HotelReading) Cell { return Int(r.Occupancy) }},
	{"Channel", vocab.Channel, func(r *HotelReading) Cell { return Text(string(r.Channel)) }},
	{"Price", vocab.Price, func(r *HotelReading) Cell { return price(r.Price, r.Currency) }},
	{"Currency", vocab.Currency, func(r *HotelReading) Cell { return Text(string(r.Currency)) }},
	{"Sold out", vocab.SoldOut, func(r *HotelReading) Cell { return only(r.SoldOut, Text("yes")) }},
	{"Room", vocab.Room, func(r *HotelReading) Cell { return Text(r.RoomLabel) }},
	{"Board", vocab.Board, func(r *HotelReading) Cell { return Text(r.Board.String()) }},
	{"Cancellation", vocab.Cancellation, func(r *HotelReading) Cell { return only(r.Cancellation != 0, Text(r.Cancellation.String())) }},
	{"Free cancellation until", vocab.FreeUntil, func(r *HotelReading) Cell { return Date(r.FreeCancellationUntil) }},
	{"Source", vocab.Source, func(r *HotelReading) Cell { return Text(r.Source.String()) }},
	{"Read at (UTC)", vocab.ReadAt, func(r *HotelReading) Cell { return Time(r.ReadAt) }},
	{"Taxes included", vocab.Taxes, func(r *HotelReading) Cell { return Text(taxAnswers[r.Taxes]) }},
	{"Price before tax", vocab.PreTax, func(r *HotelReading) Cell { return price(r.PreTaxPrice, r.Currency) }},
	{"Price for guests", vocab.PriceGuests, func(r *HotelReading) Cell { return only(r.Guests != 0, Int(r.Guests)) }},
	{"Audience", vocab.Audience, func(r *HotelReading) Cell { return Text(r.Audience.String()) }},
	{"Placement", vocab.Placement, func(r *HotelReading) Cell { return only(r.Source == parity.Google, Text(r.Placement.String())) }},
	{"Deal", vocab.Deal, func(r *HotelReading) Cell { return Text(r.Deal.String()) }},
	{"Room ref", vocab.RoomRef, func(r *HotelReading) Cell { return Text(r.RoomRef) }},
	{"Rate plan ref", vocab.RatePlan, func(r *HotelReading) Cell { return Text(r.RatePlanRef) }},
	{"Link", vocab.Link, func(r *HotelReading) Cell { return Text(r.Link) }},
}

var taxAnswers = map[parity.Taxes]string{parity.TaxesIncluded: "yes", parity.TaxesExcluded: "no"}

func only(stated bool, c Cell) Cell {
	if stated {
		return c
	}
	return Cell{}
}

func price(amount money.Minor, currency money.Currency) Cell {
	if amount <= 0 || currency == "" {
		return Cell{}
	}
	return Money(amount, currency)
}

// Readings writes a file that package sheet reads again as the same readings.
func Readings(out io.Writer, format Format, readings iter.Seq2[HotelReading, error]) error {
	headings, cells := make([]string, len(ReadingColumns)), make([]Cell, len(ReadingColumns))
	for i, column := range ReadingColumns {
		headings[i] = column.Heading
	}
	table, err := New(out, format, "Readings", headings...)
	if err != nil {
		return err
	}
	defer table.Discard()

	for reading, err := range readings {
		if err != nil {
			return err
		}
		for i, column := range ReadingColumns {
			cells[i] = column.cell(&reading)
		}
		if err := table.Row(cells...); err != nil {
			return err
		}
	}
	return table.Close()
}
