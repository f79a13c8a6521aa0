package exports

import (
	"context"
	"io"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

var templateHeadings = []string{
	"From", "To", "Room", "Guests", "Board", "Cancellation", "Weekday price", "Weekend price", "Currency",
	"Minimum nights", "Weekend minimum nights",
}

// PriceListTemplate has a row for each of a hotel's rooms in each of the coming months, for her to fill in.
func (s *Service) PriceListTemplate(
	ctx context.Context, actor account.Actor, hotelID ident.ID, format export.Format,
) (Download, error) {
	setup, err := hotel.FindSetup(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return Download{}, err
	}
	d, err := newDownload(setup.Name, "price-list", 0, 0, format)
	if err != nil {
		return Download{}, err
	}

	d.Write = func(out io.Writer) error {
		table, err := export.New(out, d.Format, "Price list", templateHeadings...)
		if err != nil {
			return err
		}
		defer table.Discard()

		for _, row := range templateRows(setup, setup.Today(s.Now())) {
			if err := table.Row(row...); err != nil {
				return err
			}
		}
		return table.Close()
	}
	return d, nil
}

func templateRows(setup *hotel.Setup, today chrono.Date) [][]export.Cell {
	const (
		months = 6
		guests = 2
	)

	rooms := setup.Rooms.RoomTypes
	if len(rooms) == 0 {
		rooms = []parity.RoomType{{Name: "Double Room"}}
	}

	// The terms are those of her first rate plan. She copies the rows for another.
	var board, cancellation export.Cell
	if plans := setup.RatePlans.RatePlans; len(plans) > 0 {
		board = export.Text(plans[0].Board.String())
		if plans[0].Cancellation != 0 {
			cancellation = export.Text(plans[0].Cancellation.String())
		}
	}

	var rows [][]export.Cell
	first := today
	for range months {
		year, month, _ := first.Time().Date()
		next := chrono.DateOf(time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC))
		for _, room := range rooms {
			rows = append(rows, []export.Cell{
				export.Date(first),
				export.Date(next - 1),
				export.Text(room.Name),
				export.Int(guests),
				board,
				cancellation,
				{}, {}, // the prices
				export.Text(string(setup.Currency)),
				{}, {}, // the minimum stays
			})
		}
		first = next
	}
	return rows
}
