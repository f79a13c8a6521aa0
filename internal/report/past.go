package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	day         = 24 * time.Hour
	defaultDays = 90
	maxDays     = 730
)

func (p Period) days() int { return min(max(cmp.Or(p.Days, defaultDays), 1), maxDays) }

// TrendDay is the score of the stays that were coming at the end of one day.
type TrendDay struct {
	Date chrono.Date `json:"date"`
	Rated
}

// trend leaves out the days whose newest read was from before the day before: they would show a parity that nobody saw.
func (s *Service) trend(ctx context.Context, h hotel.Hotel, period Period, today TrendDay) ([]TrendDay, error) {
	type row struct {
		TrendDay
		readAt chrono.Instant
	}
	rows, err := store.All(ctx, s.DB, store.Unscoped, func(r *row) []any { return append(monitor.ScoreColumns(&r.Score), &r.Date, &r.readAt) },
		`SELECT win, meet, loss, not_compared, day, read_at FROM scores WHERE hotel_id = $1 AND day > $2 AND day < $3 ORDER BY day`,
		h.ID, today.Date-chrono.Date(period.days()), today.Date)
	var trend []TrendDay
	for _, r := range append(rows, row{today, h.ReadAt}) {
		if r.readAt.Date(h.Zone()) >= r.Date-1 {
			trend = append(trend, TrendDay{r.Date, rated(r.Score)})
		}
	}
	return trend, err
}

// FixTime is how long findings stayed open until they were fixed.
type FixTime struct {
	Seller        parity.Channel `json:"ota,omitzero"`
	SellerName    string         `json:"otaName,omitzero"`
	Fixed         int            `json:"fixed" doc:"Findings fixed in the period."`
	MedianMinutes int            `json:"medianMinutes" doc:"From detection to the check or user that closed it."`
	MedianText    string         `json:"medianText,omitzero" example:"3 days"`
}

func (s *Service) timeToFix(ctx context.Context, hotelID ident.ID, period Period) (all FixTime, bySeller []FixTime, err error) {
	// A check opens and fixes many findings at once, so there are few distinct spans.
	spans, err := store.All(ctx, s.DB, store.Unscoped, func(s *span) []any { return []any{&s.seller, &s.minutes, &s.findings} }, `
		SELECT seller, (closed_at - detected_at) / 60000, count(*) FROM findings
		WHERE hotel_id = $1 AND status = 'fixed' AND closed_at >= $2 GROUP BY 1, 2 ORDER BY 2`, hotelID, s.Now().Add(-time.Duration(period.days())*day))
	spansOf := map[parity.Channel][]span{}
	for _, span := range spans {
		spansOf[span.seller] = append(spansOf[span.seller], span)
	}
	for slug, own := range spansOf {
		fix := median(own)
		fix.Seller, fix.SellerName = slug, seller.Name(slug)
		bySeller = append(bySeller, fix)
	}
	slices.SortFunc(bySeller, func(a, b FixTime) int { return cmp.Or(b.Fixed-a.Fixed, cmp.Compare(a.Seller, b.Seller)) })
	return median(spans), bySeller, err
}

// span is a seller's findings that took equally long to fix.
type span struct {
	seller            parity.Channel
	minutes, findings int
}

// median takes spans shortest first.
func median(spans []span) (fix FixTime) {
	for _, s := range spans {
		fix.Fixed += s.findings
	}
	passed := 0
	for _, s := range spans {
		if passed += s.findings; 2*passed > fix.Fixed {
			fix.MedianMinutes, fix.MedianText = s.minutes, inWords(time.Duration(s.minutes)*time.Minute)
			break
		}
	}
	return fix
}

func inWords(d time.Duration) string {
	switch {
	case d >= 2*day:
		return fmt.Sprintf("%d days", d.Round(day)/day)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d.Round(time.Hour)/time.Hour)
	case d >= 2*time.Minute:
		return fmt.Sprintf("%d minutes", d/time.Minute)
	}
	return "under 2 minutes"
}
