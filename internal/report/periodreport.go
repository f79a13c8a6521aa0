package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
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

// figures is all that a report reads of one period.
type figures struct {
	scores    map[ident.ID]parity.Score
	losses    []loss
	fixes     []fix
	estimates periodEstimates
}

func (s *Service) reportOn(ctx context.Context, set hotelSet, period Period, daysBack int) (Report, error) {
	var now, before figures

	queries, ctx := errgroup.WithContext(ctx)
	queries.Go(func() error { return s.readFigures(ctx, set, period, daysBack, &now) })
	if period.IsBounded() {
		queries.Go(func() error { return s.readFigures(ctx, set, period.Before(), daysBack, &before) })
	}
	if err := queries.Wait(); err != nil {
		return Report{}, err
	}

	report := Report{
		Period:            period,
		Score:             totalScore(now.scores),
		Hotels:            rankHotels(set.hotels, now, before),
		LossesBySeller:    breakdown(lossesBySeller(now.losses), lossesBySeller(before.losses), parity.Channel.Name),
		LossesByCause:     breakdown(lossesByCause(now.losses), lossesByCause(before.losses), cause.Cause.Name),
		TimeToFix:         medianFixTime(now.fixes),
		TimeToFixBySeller: fixTimesBySeller(now.fixes),
		Estimate:          now.estimates.total,
		EstimateBySeller:  now.estimates.sellers(),
	}
	if period.IsBounded() {
		report.Before = &Earlier{
			Period:    period.Before(),
			Score:     totalScore(before.scores),
			TimeToFix: medianFixTime(before.fixes),
			Estimate:  before.estimates.total,
		}
	}
	return report, nil
}

// readFigures reads the period's stays and its findings side by side, since a large group has many of both.
func (s *Service) readFigures(ctx context.Context, set hotelSet, period Period, daysBack int, into *figures) error {
	spans := set.spans(period, s.Now())
	queries, ctx := errgroup.WithContext(ctx)

	queries.Go(func() (err error) {
		if into.scores, err = s.scoresIn(ctx, set, period); err != nil {
			return err
		}
		into.losses, err = s.lossesIn(ctx, spans)
		return err
	})

	queries.Go(func() (err error) {
		if into.estimates, err = s.estimatesIn(ctx, set, spans); err != nil {
			return err
		}
		if period == (Period{}) {
			into.fixes, err = s.recentFixes(ctx, set.scope, daysBack)
		} else {
			into.fixes, err = s.fixesIn(ctx, spans)
		}
		return err
	})

	return queries.Wait()
}

func rankHotels(hotels []hotel.Hotel, now, before figures) []HotelScore {
	rows := make([]HotelScore, len(hotels))
	for i, h := range hotels {
		rows[i] = HotelScore{Hotel: h, Score: Score{now.scores[h.ID]}, Before: Score{before.scores[h.ID]}}
		if estimate := now.estimates.byHotel[h.ID]; estimate != nil {
			rows[i].Estimate = *estimate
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
