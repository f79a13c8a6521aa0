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

func column(heading string, role vocab.Role, cell func(r *HotelReading) Cell) Column {
	return Column{Heading: heading, Role: role, cell: cell}
}

// ReadingColumns holds every field of a reading but its origin. Prices are for the whole stay.
// A new column goes last, for programs that count them.
var ReadingColumns = []Column{
	column("Hotel", vocab.Hotel, func(r *HotelReading) Cell { return Text(r.Hotel) }),
	column("Night", vocab.Date, func(r *HotelReading) Cell { return Date(r.Date) }),
	column("Guests", vocab.Guests, func(r *HotelReading) Cell { return Int(r.Occupancy) }),
	column("Channel", vocab.Channel, func(r *HotelReading) Cell { return Text(string(r.Channel)) }),
	column("Price", vocab.Price, func(r *HotelReading) Cell { return price(r.Price, r.Currency) }),
	column("Currency", vocab.Currency, func(r *HotelReading) Cell { return Text(string(r.Currency)) }),
	column("Sold out", vocab.SoldOut, func(r *HotelReading) Cell { return onlyIf(r.SoldOut, Text("yes")) }),
	column("Room", vocab.Room, func(r *HotelReading) Cell { return Text(r.RoomLabel) }),
	column("Board", vocab.Board, func(r *HotelReading) Cell { return Text(r.Board.String()) }),
	column("Cancellation", vocab.Cancellation, func(r *HotelReading) Cell {
		return onlyIf(r.Cancellation != 0, Text(r.Cancellation.String()))
	}),
	column("Free cancellation until", vocab.FreeUntil, func(r *HotelReading) Cell {
		return Date(r.FreeCancellationUntil)
	}),
	column("Source", vocab.Source, func(r *HotelReading) Cell { return Text(r.Source.String()) }),
	column("Read at (UTC)", vocab.ReadAt, func(r *HotelReading) Cell { return Time(r.ReadAt) }),
	column("Taxes included", vocab.Taxes, func(r *HotelReading) Cell { return Text(taxAnswers[r.Taxes]) }),
	column("Price before tax", vocab.PreTax, func(r *HotelReading) Cell { return price(r.PreTaxPrice, r.Currency) }),
	column("Price for guests", vocab.PriceGuests, func(r *HotelReading) Cell {
		return onlyIf(r.Guests != 0, Int(r.Guests))
	}),
	column("Audience", vocab.Audience, func(r *HotelReading) Cell { return Text(r.Audience.String()) }),
	column("Placement", vocab.Placement, func(r *HotelReading) Cell {
		return onlyIf(r.Source == parity.Google, Text(r.Placement.String()))
	}),
	column("Deal", vocab.Deal, func(r *HotelReading) Cell { return Text(r.Deal.String()) }),
	column("Room ref", vocab.RoomRef, func(r *HotelReading) Cell { return Text(r.RoomRef) }),
	column("Rate plan ref", vocab.RatePlan, func(r *HotelReading) Cell { return Text(r.RatePlanRef) }),
	column("Link", vocab.Link, func(r *HotelReading) Cell { return Text(r.Link) }),
	column("Nights", vocab.Nights, func(r *HotelReading) Cell { return Int(max(r.Nights, 1)) }),
	column("Minimum nights", vocab.MinNights, func(r *HotelReading) Cell {
		return onlyIf(r.MinNights != 0, Int(r.MinNights))
	}),
	column("Not understood", vocab.OtherTerms, func(r *HotelReading) Cell { return Text(r.Unread.String()) }),
}

var taxAnswers = map[parity.Taxes]string{parity.TaxesIncluded: "yes", parity.TaxesExcluded: "no"}

func onlyIf(stated bool, cell Cell) Cell {
	if !stated {
		return Cell{}
	}
	return cell
}

func price(amount money.Minor, currency money.Currency) Cell {
	if amount <= 0 || currency == "" {
		return Cell{}
	}
	return Money(amount, currency)
}

// Readings writes a file that package sheet reads again as the same readings.
func Readings(out io.Writer, format Format, readings iter.Seq2[HotelReading, error]) error {
	headings := make([]string, len(ReadingColumns))
	for i, column := range ReadingColumns {
		headings[i] = column.Heading
	}

	table, err := New(out, format, "Readings", headings...)
	if err != nil {
		return err
	}
	defer table.Discard()

	cells := make([]Cell, len(ReadingColumns))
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
