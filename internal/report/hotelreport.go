package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor/monthly"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// How far back the trend looks, and the time to fix in a report on all coming stays.
const (
	DefaultDaysBack = 90
	maxDaysBack     = 730
)

// HotelReport is one hotel's Report, with the details that only make sense for one.
type HotelReport struct {
	Report
	Hotel          hotel.Hotel
	Today          chrono.Date
	Plan           plan.Coverage // zero for a hotel that is not read automatically
	NotComparedWhy []StayCount
	ByLeadTime     []LeadTime // of the period's stays that are still to come
	Trend          []TrendDay // oldest first
}

// Hotel reports on one hotel. Zero days back is DefaultDaysBack.
func (s *Service) Hotel(
	ctx context.Context, actor account.Actor, hotelID ident.ID, period Period, daysBack int,
) (HotelReport, error) {
	h, err := s.findHotel(ctx, actor, hotelID)
	if err != nil {
		return HotelReport{}, err
	}
	if daysBack <= 0 {
		daysBack = DefaultDaysBack
	}
	daysBack = min(daysBack, maxDaysBack)

	report := HotelReport{Hotel: h, Today: h.Today(s.Now())}
	if report.Report, err = s.reportOn(ctx, setOf(h), period, daysBack); err != nil {
		return HotelReport{}, err
	}

	stays := period.at(h, s.Now())
	if report.Plan, err = s.planCoverage(ctx, h, stays); err != nil {
		return HotelReport{}, err
	}
	if report.NotComparedWhy, err = s.whyNotCompared(ctx, stays); err != nil {
		return HotelReport{}, err
	}
	if report.ByLeadTime, err = s.byLeadTime(ctx, stays, report.Today); err != nil {
		return HotelReport{}, err
	}
	if report.Trend, err = s.trend(ctx, h, period, daysBack); err != nil {
		return HotelReport{}, err
	}
	return report, nil
}

// planCoverage counts the planned stays of a span, and those of them that were compared. A stay that was never
// read is in no score, so only this shows that it is missing.
func (s *Service) planCoverage(ctx context.Context, h hotel.Hotel, stays span) (plan.Coverage, error) {
	plans, err := connect.Plans(ctx, s.DB, h.Scope())
	if err != nil {
		return plan.Coverage{}, err
	}
	checkPlan, isPlanned := plans[h.ID]
	if !isPlanned {
		return plan.Coverage{}, nil
	}

	compared, err := store.All(ctx, s.DB, stays.scope, (*parity.Stay).Columns,
		`SELECT stay_date, nights, occupancy FROM stays WHERE `+inSpan+` AND result IN ('win', 'meet', 'loss')`,
		stays.from, stays.to)
	if err != nil {
		return plan.Coverage{}, fmt.Errorf("listing the compared stays: %w", err)
	}
	return checkPlan.Coverage(h.Today(s.Now()), stays.from, stays.to, compared), nil
}

var obstacleLabels = map[parity.ObstacleKind]string{
	parity.NoTaxRule:         "A price excludes taxes, and no tax rule says what to add",
	parity.NoExchangeRate:    "An exchange rate is missing",
	parity.NoLikeOffer:       "Sellers offer only other rooms or terms",
	parity.DirectOtherGuests: "The hotel's price is for another number of guests",
	parity.HotelSoldOut:      "The hotel is sold out",
	parity.NoDirectPrice:     "The hotel's own price was not read at the same time",
	parity.SellersSoldOut:    "The sellers are sold out",
	parity.NoLongerListed:    "Google no longer lists the sellers",
	parity.MinimumStay:       "The hotel sells these arrivals only for a longer stay",
	parity.ListOutdated:      "Google shows that the price list is out of date",
	parity.ListExpired:       "The price list is more than a week old",
	parity.OlderThanList:     "The sellers were last read well before the price list came",
	parity.PriceTooLarge:     "A price is too large to compare",
	parity.NoSellerPrice:     "No seller's public price was read",
}

func (s *Service) whyNotCompared(ctx context.Context, stays span) ([]StayCount, error) {
	counts, err := countBy[parity.ObstacleKind](ctx, s.DB, stays.scope,
		`SELECT why, count(*) FROM stays WHERE `+inSpan+` AND result = 'not_compared' GROUP BY why`,
		stays.from, stays.to)
	if err != nil {
		return nil, fmt.Errorf("counting the stays that were not compared: %w", err)
	}
	return breakdown(counts, nil, func(why parity.ObstacleKind) string { return obstacleLabels[why] }), nil
}

// LeadTime is the stays that lie some days ahead.
type LeadTime struct {
	Label    string
	FromDays int
	Score    Score
}

var leadTimes = []LeadTime{
	{Label: "Up to 3 days ahead"},
	{Label: "4 to 7 days ahead", FromDays: 4},
	{Label: "8 to 14 days ahead", FromDays: 8},
	{Label: "15 to 30 days ahead", FromDays: 15},
	{Label: "31 to 60 days ahead", FromDays: 31},
	{Label: "61 to 90 days ahead", FromDays: 61},
	{Label: "Over 90 days ahead", FromDays: 91},
}

func (s *Service) byLeadTime(ctx context.Context, stays span, today chrono.Date) ([]LeadTime, error) {
	if stays.to < today {
		return nil, nil
	}

	bands := slices.Clone(leadTimes)
	bandOf := func(arrival chrono.Date) *LeadTime {
		band := len(bands) - 1
		for bands[band].FromDays > int(arrival-today) {
			band--
		}
		return &bands[band]
	}

	from := max(stays.from, today)
	err := monthly.Each(ctx, s.DB, stays.scope, from, stays.to, func(month *monthly.Month) {
		for fact, arrivals := range month.Facts(monthly.Stay, from, stays.to) {
			for _, arrival := range arrivals {
				bandOf(arrival).Score.Add(fact.Result, 1)
			}
		}
	})
	if err != nil {
		return nil, fmt.Errorf("counting stays by lead time: %w", err)
	}
	return bands, nil
}
