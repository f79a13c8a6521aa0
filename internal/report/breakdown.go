package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/store"
)

// StayCount is one bar of a breakdown. The largest comes first.
type StayCount struct {
	Key      string        `json:"key" doc:"The slug of a seller, a cause or a reason."`
	Label    string        `json:"label"`
	Stays    int           `json:"stays"`
	SharePct money.Percent `json:"sharePct" doc:"Of the stays in this breakdown."`
}

// LeadTime is the stays that lie some days ahead.
type LeadTime struct {
	Label    string `json:"label" example:"4 to 7 days ahead"`
	FromDays int    `json:"fromDays"`
	Rated
}

var leadTimes = []LeadTime{
	{Label: "Up to 3 days ahead"}, {Label: "4 to 7 days ahead", FromDays: 4}, {Label: "8 to 14 days ahead", FromDays: 8},
	{Label: "15 to 30 days ahead", FromDays: 15}, {Label: "31 to 60 days ahead", FromDays: 31},
	{Label: "61 to 90 days ahead", FromDays: 61}, {Label: "Over 90 days ahead", FromDays: 91},
}

var reasons = map[parity.ObstacleKind]string{
	parity.NoTaxRule:         "A price excludes taxes, and no tax rule says what to add",
	parity.NoExchangeRate:    "An exchange rate is missing",
	parity.NoLikeOffer:       "Sellers offer only other rooms or terms",
	parity.DirectOtherGuests: "The hotel's price is for another number of guests",
	parity.HotelSoldOut:      "The hotel is sold out",
	parity.NoDirectPrice:     "The hotel's own price was not read at the same time",
	parity.SellersSoldOut:    "The sellers are sold out",
	parity.NoLongerListed:    "Google no longer lists the sellers",
	parity.NoSellerPrice:     "No seller's public price was read",
}

type stayStanding struct {
	parity.Stay
	parity.Standing
}

func (s *Service) standings(ctx context.Context, hotelID ident.ID, today chrono.Date) ([]stayStanding, error) {
	return store.All(ctx, s.DB, store.Unscoped, func(s *stayStanding) []any { return []any{&s.Date, &s.Occupancy, &s.Result, &s.Why, &s.LostTo} },
		`SELECT stay_date, occupancy, result, why, lost_to FROM stays WHERE hotel_id = $1 AND stay_date >= $2`, hotelID, today)
}

// addStandings takes the score and its breakdowns from one query, so that they add up while checks come in.
func (s *Service) addStandings(ctx context.Context, actor account.Actor, hotelID ident.ID, r *ParityReport) error {
	stays, err := s.standings(ctx, hotelID, r.Today)
	if err != nil {
		return err
	}
	causeOf, err := s.Cases.Causes(ctx, actor, hotelID)
	if err != nil {
		return err
	}
	whys, sellers, causes := map[parity.ObstacleKind]int{}, map[parity.Channel]int{}, map[cause.Cause]int{}
	r.ByLeadTime = slices.Clone(leadTimes)
	for _, stay := range stays {
		r.Add(stay.Result, 1)
		band := len(leadTimes) - 1
		for leadTimes[band].FromDays > int(stay.Date-r.Today) {
			band--
		}
		r.ByLeadTime[band].Add(stay.Result, 1)
		switch stay.Result {
		case parity.NotCompared:
			whys[stay.Why]++
		case parity.Loss:
			sellers[stay.LostTo]++
			causes[cmp.Or(causeOf[cases.SellerStay{Seller: stay.LostTo, Stay: stay.Stay}], cause.Unknown)]++
		}
	}
	r.Rated = rated(r.Score)
	for i := range r.ByLeadTime {
		r.ByLeadTime[i].Rated = rated(r.ByLeadTime[i].Score)
	}
	r.NotComparedWhy = bars(whys, r.NotCompared, func(why parity.ObstacleKind) string { return reasons[why] })
	r.LossesBySeller, r.LossesByCause = bars(sellers, r.Loss, seller.Name), bars(causes, r.Loss, cause.Cause.Name)
	return nil
}

func bars[K ~string](counts map[K]int, total int, label func(K) string) []StayCount {
	var all []StayCount
	for key, stays := range counts {
		all = append(all, StayCount{string(key), label(key), stays, share(stays, total)})
	}
	slices.SortFunc(all, func(a, b StayCount) int { return cmp.Or(b.Stays-a.Stays, cmp.Compare(a.Key, b.Key)) })
	return all
}
