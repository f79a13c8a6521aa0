package report

import (
	"cmp"
	"context"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor/monthly"
	"github.com/stayparity/stayparity/internal/parity"
)

// periodCounts is what the monthly facts of some hotels add up to in one period.
type periodCounts struct {
	scores map[ident.ID]parity.Score // by hotel
	losses map[sellerCase]int        // stays
	nights map[sellerCase]int        // arrival dates that were undercut
	fixes  map[fix]int               // findings
}

// sellerCase is a seller and one of its cases. The id is zero for stays that were lost without a finding.
type sellerCase struct {
	seller parity.Channel
	id     ident.ID
}

// countPeriod counts the fixes of the period's stays or, if it has no dates, those of the last days.
func (s *Service) countPeriod(ctx context.Context, set hotelSet, period Period, daysBack int) (periodCounts, error) {
	counts := periodCounts{
		scores: make(map[ident.ID]parity.Score, len(set.hotels)),
		losses: map[sellerCase]int{},
		nights: map[sellerCase]int{},
		fixes:  map[fix]int{},
	}

	now := s.Now()
	var fixedSince chrono.Date
	if period == (Period{}) {
		fixedSince = now.Date(time.UTC) - chrono.Date(daysBack)
	}

	// No hotel's date is more than a day behind UTC's, and a finding is fixed before its night has passed.
	earliest := cmp.Or(period.From, cmp.Or(fixedSince, now.Date(time.UTC))-1)

	err := monthly.Each(ctx, s.DB, set.scope, earliest, cmp.Or(period.To, chrono.LastDate), func(month *monthly.Month) {
		h, known := set.find(month.Hotel)
		if !known {
			return
		}

		stays := period.at(h, now)
		counts.addStays(month, stays)
		counts.addUndercutNights(month, stays)

		if fixedSince != 0 {
			stays.from = earliest
		}
		counts.addFixes(month, stays, fixedSince)
	})
	return counts, err
}

func (c periodCounts) addStays(month *monthly.Month, stays span) {
	score := c.scores[month.Hotel]
	for fact, arrivals := range month.Facts(monthly.Stay, stays.from, stays.to) {
		score.Add(fact.Result, len(arrivals))
		if fact.Result == parity.Loss {
			c.losses[sellerCase{seller: fact.Seller, id: fact.Case}] += len(arrivals)
		}
	}
	c.scores[month.Hotel] = score
}

// addUndercutNights counts an arrival date once for a seller, however often it undercut, and under its newest case.
func (c periodCounts) addUndercutNights(month *monthly.Month, stays span) {
	counted := map[parity.Channel][31]bool{} // by the day of the month

	for fact, arrivals := range month.Facts(monthly.Undercut, stays.from, stays.to) {
		isCounted, nights := counted[fact.Seller], 0
		for _, arrival := range arrivals {
			if day := arrival - month.First; !isCounted[day] {
				isCounted[day] = true
				nights++
			}
		}

		if nights > 0 {
			counted[fact.Seller] = isCounted
			c.nights[sellerCase{seller: fact.Seller, id: fact.Case}] += nights
		}
	}
}

func (c periodCounts) addFixes(month *monthly.Month, stays span, fixedSince chrono.Date) {
	for fact, arrivals := range month.Facts(monthly.Fix, stays.from, stays.to) {
		if fact.FixedOn >= fixedSince {
			c.fixes[fix{seller: fact.Seller, minutes: fact.Minutes}] += len(arrivals)
		}
	}
}
