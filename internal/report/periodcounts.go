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
	period     Period
	fixedSince chrono.Date // if set, the fixes from that day on are counted, whenever their stays are

	scores map[ident.ID]parity.Score // by hotel
	losses map[sellerCase]int        // stays
	nights map[sellerCase]int        // arrival dates that were undercut
	fixes  fixMinutes
}

// sellerCase is a seller and one of its cases. The id is zero for stays that were lost without a finding.
type sellerCase struct {
	seller parity.Channel
	id     ident.ID
}

func newPeriodCounts(period Period) periodCounts {
	return periodCounts{
		period: period,
		scores: map[ident.ID]parity.Score{},
		losses: map[sellerCase]int{},
		nights: map[sellerCase]int{},
		fixes:  fixMinutes{},
	}
}

// count adds the facts of some hotels to periods that are given in order. It reads each month once.
func (s *Service) count(ctx context.Context, set hotelSet, periods ...periodCounts) error {
	now := s.Now()
	first, last := periods[0], periods[len(periods)-1]

	// No hotel's date is more than a day behind UTC's, and a finding is fixed before its night has passed.
	from := cmp.Or(first.period.From, cmp.Or(first.fixedSince, now.Date(time.UTC))-1)

	return monthly.Each(ctx, s.DB, set.scope, from, cmp.Or(last.period.To, chrono.LastDate), func(month *monthly.Month) {
		h, known := set.find(month.Hotel)
		if !known {
			return
		}

		for _, counts := range periods {
			stays := counts.period.at(h, now)
			counts.addStays(month, stays)
			counts.addUndercutNights(month, stays)
			counts.addFixes(month, stays)
		}
	})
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

func (c periodCounts) addFixes(month *monthly.Month, stays span) {
	if c.fixedSince != 0 {
		stays.from = 0
	}

	for fact, arrivals := range month.Facts(monthly.Fix, stays.from, stays.to) {
		if fact.FixedOn >= c.fixedSince {
			c.fixes.add(fact.Seller, fact.Minutes, len(arrivals))
		}
	}
}
