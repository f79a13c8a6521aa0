package exports

import (
	"cmp"
	"context"
	"io"
	"iter"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet/export"
)

// Readings is every stored reading of the nights from first to last. Either may be zero.
func (s *Service) Readings(
	ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date, format export.Format,
) (Download, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return Download{}, err
	}
	d, err := newDownload(h.Name, "readings", first, last, format)
	if err != nil {
		return Download{}, err
	}

	d.Write = func(out io.Writer) error {
		return export.Readings(out, d.Format, s.readings(ctx, actor, h, first, cmp.Or(last, chrono.LastDate)))
	}
	return d, nil
}

// readings gives all of a snapshot's offers the snapshot's time, by which an import tells it from the next one.
func (s *Service) readings(
	ctx context.Context, actor account.Actor, h hotel.Hotel, first, last chrono.Date,
) iter.Seq2[export.HotelReading, error] {
	return func(yield func(export.HotelReading, error) bool) {
		for stay, err := range s.Monitor.History(ctx, actor, h.ID, first, last) {
			if err != nil {
				yield(export.HotelReading{}, err)
				return
			}

			for _, snapshot := range stay.Snapshots {
				for _, reading := range snapshot.Readings(stay.Stay) {
					reading.ReadAt = snapshot.At
					if !yield(export.HotelReading{Hotel: h.Name, Reading: reading}, nil) {
						return
					}
				}
			}
		}
	}
}
