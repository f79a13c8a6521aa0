package exports

import (
	"cmp"
	"context"
	"io"
	"iter"
	"math"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store"
)

// Readings is every stored reading of the nights from first to last. Either may be zero.
func (s *Service) Readings(ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date, format export.Format) (Download, error) {
	h, d, err := s.begin(ctx, actor, hotelID, "readings", finding.Filter{From: first, To: last}, format)
	d.Write = func(out io.Writer) error {
		// One week is asked for at a time: the history of a large import has few rows, each of thousands of readings.
		weeks, err := store.Values[chrono.Date](ctx, s.DB, store.Unscoped, `SELECT DISTINCT week * 7 FROM history WHERE hotel_id = $1 AND week BETWEEN $2 AND $3 ORDER BY 1`,
			h.ID, first/7, cmp.Or(last, math.MaxInt32)/7)
		if err != nil {
			return err
		}
		return export.Readings(out, d.Format, func(yield func(export.HotelReading, error) bool) {
			for _, start := range weeks {
				for reading, err := range s.readings(ctx, actor, h, max(first, start), min(cmp.Or(last, start+6), start+6)) {
					if !yield(reading, err) {
						return
					}
				}
			}
		})
	}
	return d, err
}

// readings gives all of a read's offers the read's time, by which an import tells it from the next one.
func (s *Service) readings(ctx context.Context, actor account.Actor, h hotel.Hotel, first, last chrono.Date) iter.Seq2[export.HotelReading, error] {
	return func(yield func(export.HotelReading, error) bool) {
		for stay, err := range s.Monitor.History(ctx, actor, h.ID, first, last) {
			if err != nil {
				yield(export.HotelReading{}, err)
				return
			}
			for _, read := range stay.Snapshots {
				for _, reading := range read.Readings(stay.Stay) {
					if reading.ReadAt = read.At; !yield(export.HotelReading{Hotel: h.Name, Reading: reading}, nil) {
						return
					}
				}
			}
		}
	}
}
