package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// Report is how some hotels stood against their cheapest sellers in a period, and in the one before.
// It adds up the standings that the monitor keeps, and compares no price itself.
type Report struct {
	Period Period
	Score  Score
	Before *Earlier // nil unless the period has both its dates

	Hotels         []HotelScore // the highest estimate first, and then the lowest parity
	LossesBySeller []StayCount  // a loss counts against the seller with the widest gap
	LossesByCause  []StayCount

	TimeToFix         FixTime
	TimeToFixBySeller []FixTime

	Estimate         EstimateSum
	EstimateBySeller []SellerEstimate // the highest first
}

// Earlier is the headline figures of the period before a report's.
type Earlier struct {
	Period    Period
	Score     Score
	TimeToFix FixTime
	Estimate  EstimateSum
}

// Group reports on all the actor's hotels.
func (s *Service) Group(ctx context.Context, actor account.Actor, period Period) (Report, error) {
	set, err := s.allHotels(ctx, actor)
	if err != nil {
		return Report{}, err
	}
	return s.reportOn(ctx, set, period, DefaultDaysBack)
}

func (s *Service) reportOn(ctx context.Context, set hotelSet, period Period, daysBack int) (Report, error) {
	now, before, err := s.sumWithPeriodBefore(ctx, set, period, daysBack)
	if err != nil {
		return Report{}, err
	}

	report := Report{
		Period:            period,
		Score:             totalScore(now.scores),
		Hotels:            rankHotels(set.hotels, now, before),
		LossesBySeller:    breakdown(now.lossesBySeller, before.lossesBySeller, parity.Channel.Name),
		LossesByCause:     breakdown(now.lossesByCause, before.lossesByCause, cause.Cause.Name),
		TimeToFix:         now.fixes.ofAllSellers(),
		TimeToFixBySeller: now.fixes.bySeller(),
		Estimate:          now.estimate,
		EstimateBySeller:  now.sellersByEstimate(),
	}
	if period.IsBounded() {
		report.Before = &Earlier{
			Period:    period.Before(),
			Score:     totalScore(before.scores),
			TimeToFix: before.fixes.ofAllSellers(),
			Estimate:  before.estimate,
		}
	}
	return report, nil
}

func rankHotels(hotels []hotel.Hotel, now, before *periodSums) []HotelScore {
	rows := make([]HotelScore, len(hotels))
	for i, h := range hotels {
		rows[i] = HotelScore{
			Hotel:    h,
			Score:    Score{now.scores[h.ID]},
			Before:   Score{before.scores[h.ID]},
			Estimate: now.estimateByHotel[h.ID],
		}
	}

	// A hotel with nothing compared comes after all others.
	parityOf := func(row HotelScore) money.Percent {
		if pct := row.Score.ParityPct(); pct != nil {
			return *pct
		}
		return 101 * money.Point
	}

	slices.SortFunc(rows, func(a, b HotelScore) int {
		return cmp.Or(
			cmp.Compare(b.Estimate.rank, a.Estimate.rank),
			cmp.Compare(parityOf(a), parityOf(b)),
			strings.Compare(a.Name, b.Name),
			cmp.Compare(a.ID, b.ID),
		)
	})
	return rows
}
