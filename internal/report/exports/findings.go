package exports

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

// FindingsOf is a hotel's findings that pass a filter, with their latest evidence.
func (s *Service) FindingsOf(
	ctx context.Context, actor account.Actor, hotelID ident.ID, filter finding.Filter, format export.Format,
) (Download, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return Download{}, err
	}
	return s.findings(ctx, h.Name, []hotel.Hotel{h}, filter, format)
}

// AllFindings is FindingsOf for all the hotels that the actor reaches, one after another.
func (s *Service) AllFindings(
	ctx context.Context, actor account.Actor, filter finding.Filter, format export.Format,
) (Download, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return Download{}, err
	}

	hotels, err := hotel.All(ctx, s.DB, actor.Scope())
	if err != nil {
		return Download{}, fmt.Errorf("loading the hotels to export: %w", err)
	}
	return s.findings(ctx, cmp.Or(actor.RegionName, "group"), hotels, filter, format)
}

func (s *Service) findings(
	ctx context.Context, owner string, hotels []hotel.Hotel, filter finding.Filter, format export.Format,
) (Download, error) {
	d, err := newDownload(owner, "findings", filter.From, filter.To, format)
	if err != nil {
		return Download{}, err
	}

	d.Write = func(out io.Writer) error {
		table, err := export.New(out, d.Format, "Findings", findingHeadings...)
		if err != nil {
			return err
		}
		defer table.Discard()

		for _, h := range hotels {
			if err := s.writeFindings(ctx, table, h, filter); err != nil {
				return err
			}
		}
		return table.Close()
	}
	return d, nil
}

// writeFindings goes page by page, so that a slow reader holds no connection to the database.
func (s *Service) writeFindings(ctx context.Context, table export.Table, h hotel.Hotel, filter finding.Filter) error {
	page := store.Page{Limit: store.MaxLimit}
	for {
		list, err := finding.List(ctx, s.DB, h.Scope(), filter, page)
		if err != nil {
			return err
		}

		for i := range list.Items {
			if err := table.Row(findingCells(h.Name, &list.Items[i])...); err != nil {
				return err
			}
		}
		if list.Next == nil {
			return nil
		}
		page.Cursor = *list.Next
	}
}

var findingHeadings = slices.Concat(
	[]string{"Hotel", "Night", "Guests", "Seller", "Status", "Trust", "Direct price", "Seller price", "Gap", "Gap %"},
	[]string{"Currency", "Nights"},
	quoteHeadings("Direct"),
	quoteHeadings("Seller"),
	[]string{"Detected at (UTC)", "Closed at (UTC)", "Closed by", "Reason", "Finding id"},
)

// findingCells gives prices a night in the hotel's currency, and then each side's as it was stated for the stay.
func findingCells(hotelName string, f *finding.Finding) []export.Cell {
	prices := f.Latest.Prices()
	return slices.Concat(
		[]export.Cell{
			export.Text(hotelName),
			export.Date(f.Stay.Date),
			export.Int(f.Stay.Occupancy),
			export.Text(f.Seller.Name()),
			export.Text(f.Status.String()),
			export.Text(f.Latest.Trust.String()),
			amountCell(prices.Direct),
			amountCell(prices.Seller),
			amountCell(prices.Gap),
			export.Percent(f.Latest.DeltaPct()),
			export.Text(string(prices.Direct.Currency)),
			export.Int(f.Stay.Nights),
		},
		quoteCells(&f.Latest.Direct),
		quoteCells(&f.Latest.Seller),
		[]export.Cell{
			export.Time(f.DetectedAt),
			export.Time(f.ClosedAt),
			export.Text(f.ClosedBy),
			export.Text(f.Reason),
			export.Text(f.ID.String()),
		},
	)
}

func amountCell(amount money.Amount) export.Cell {
	return export.Money(amount.Minor, amount.Currency)
}

func quoteHeadings(side string) []string {
	fields := []string{
		"price as stated", "currency", "charges added", "room", "board", "cancellation", "source", "origin",
		"read at (UTC)", "link",
	}

	var headings []string
	for _, field := range fields {
		headings = append(headings, side+" "+field)
	}
	return headings
}

func quoteCells(q *parity.Quote) []export.Cell {
	sum := ""
	if q.Sum != nil {
		sum = q.Sum.String()
	}

	return []export.Cell{
		export.Money(q.Price, q.Currency),
		export.Text(string(q.Currency)),
		export.Text(sum),
		export.Text(q.RoomLabel),
		export.Text(q.KnownBoard().String()),
		export.Text(q.KnownCancellation().String()),
		export.Text(q.Source.String()),
		export.Text(q.Origin.String()),
		export.Time(q.ReadAt),
		export.Text(q.Link),
	}
}
