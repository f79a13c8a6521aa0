package report

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// TrendDay is the score of the stays that were coming at the end of one day.
type TrendDay struct {
	Date  chrono.Date
	Score Score
}

// trend covers the days of a period that has begun, and otherwise the last days. It leaves out a day whose newest
// reading was from before the day before: that would show a parity that nobody saw.
func (s *Service) trend(ctx context.Context, h hotel.Hotel, period Period, daysBack int) ([]TrendDay, error) {
	today := h.Today(s.Now())
	first, last := today-chrono.Date(daysBack)+1, today
	if period.IsBounded() && period.From < today {
		first, last = period.From, min(period.To, today)
	}

	type row struct {
		TrendDay
		readAt chrono.Instant
	}
	columns := func(r *row) []any { return append(r.Score.Columns(), &r.Date, &r.readAt) }

	rows, err := store.All(ctx, s.DB, h.Scope(), columns, `
		SELECT win, meet, loss, not_compared, day, read_at FROM scores
		WHERE hotel_id IN ($hotels) AND day BETWEEN $1 AND $2
		ORDER BY day`, first, min(last, today-1))
	if err != nil {
		return nil, fmt.Errorf("loading the daily scores: %w", err)
	}

	if last == today {
		scores, err := s.Monitor.ScoresOf(ctx, []hotel.Hotel{h})
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{TrendDay: TrendDay{Date: today, Score: Score{scores[h.ID]}}, readAt: h.ReadAt})
	}

	var trend []TrendDay
	for _, r := range rows {
		if r.readAt.Date(h.Zone()) >= r.Date-1 {
			trend = append(trend, r.TrendDay)
		}
	}
	return trend, nil
}
