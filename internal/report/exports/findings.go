package exports

import (
	"context"
	"io"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

var findingHeadings = slices.Concat(
	[]string{"Hotel", "Night", "Guests", "Seller", "Status", "Trust", "Direct price (EUR)", "Seller price (EUR)", "Gap (EUR)", "Gap %"},
	quoteHeadings("Direct"), quoteHeadings("Seller"),
	[]string{"Detected at (UTC)", "Closed at (UTC)", "Closed by", "Reason", "Finding id"})

func findingCells(hotel string, f *finding.Finding) []export.Cell {
	s := f.Summary()
	return slices.Concat(
		[]export.Cell{
			export.Text(hotel), export.Date(s.Date), export.Int(s.Occupancy), export.Text(seller.Name(s.Seller)), export.Text(f.Status.String()), export.Text(f.Latest.Trust.String()),
			export.Money(s.DirectPrice, money.EUR), export.Money(s.SellerPrice, money.EUR), export.Money(s.Delta, money.EUR), export.Percent(s.DeltaPct),
		},
		quoteCells(&f.Latest.Direct), quoteCells(&f.Latest.Seller),
		[]export.Cell{export.Time(f.DetectedAt), export.Time(f.ClosedAt), export.Text(f.ClosedBy), export.Text(f.Reason), export.Text(f.ID.String())})
}

func quoteHeadings(side string) (headings []string) {
	for _, field := range []string{"price as stated", "currency", "room", "board", "cancellation", "source", "read at (UTC)", "link"} {
		headings = append(headings, side+" "+field)
	}
	return headings
}

func quoteCells(q *parity.Quote) []export.Cell {
	return []export.Cell{
		export.Money(q.Price, q.Currency), export.Text(string(q.Currency)), export.Text(q.RoomLabel), export.Text(q.KnownBoard().String()),
		export.Text(q.KnownCancellation().String()), export.Text(q.Source.String()), export.Time(q.ReadAt), export.Text(q.Link),
	}
}

// FindingsOf is the findings that pass a filter, with their latest evidence.
func (s *Service) FindingsOf(ctx context.Context, actor account.Actor, hotelID ident.ID, filter finding.Filter, format export.Format) (Download, error) {
	h, d, err := s.begin(ctx, actor, hotelID, "findings", filter, format)
	if err != nil {
		return d, err
	}
	list, err := s.Findings.List(ctx, actor, h.ID, filter, store.Page{Limit: store.MaxLimit})
	d.Write = func(out io.Writer) error {
		table, err := export.New(out, d.Format, "Findings", findingHeadings...)
		for ; err == nil; list, err = s.Findings.List(ctx, actor, h.ID, filter, store.Page{Limit: store.MaxLimit, Cursor: *list.Next}) {
			for i := range list.Items {
				if err := table.Row(findingCells(h.Name, &list.Items[i])...); err != nil {
					return err
				}
			}
			if list.Next == nil {
				return table.Close()
			}
		}
		return err
	}
	return d, err
}
