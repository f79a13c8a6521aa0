package cases

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// byCase is each case's newest finding of each stay, in order of stay.
type byCase map[ident.ID][]*parity.Finding

const (
	stillOpen      = `hotel_id = $1 AND status = 'open'`
	stillDismissed = `hotel_id = $1 AND status = 'dismissed' AND stay_date >= $2`
)

func (s *Service) load(ctx context.Context, condition string, args ...any) (byCase, error) {
	rows, err := finding.Table.All(ctx, s.DB, store.Unscoped, "WHERE "+condition, args...)
	findings := byCase{}
	for _, f := range rows {
		findings[f.Case] = append(findings[f.Case], f.Finding)
	}
	for id, own := range findings {
		slices.SortFunc(own, func(a, b *parity.Finding) int { return cmp.Or(a.Stay.Compare(b.Stay), cmp.Compare(b.ID, a.ID)) })
		findings[id] = slices.CompactFunc(own, func(a, b *parity.Finding) bool { return a.Stay == b.Stay })
	}
	return findings, err
}

// findingsOf loads the findings that speak for each case. An open case needs all that are open, to find its group.
func (s *Service) findingsOf(ctx context.Context, hotelID ident.ID, cases []Case, today chrono.Date) (findings byCase, groups map[ident.ID]*CaseGroup, err error) {
	ids := map[Status][]ident.ID{}
	for i := range cases {
		ids[cases[i].Status] = append(ids[cases[i].Status], cases[i].ID)
	}
	findings = byCase{}
	for _, status := range []Status{Open, Dismissed, Closed} {
		var loaded byCase
		switch {
		case ids[status] == nil:
		case status == Open:
			loaded, err = s.load(ctx, stillOpen, hotelID)
			groups = groupsOf(loaded)
		case status == Dismissed:
			loaded, err = s.load(ctx, stillDismissed+` AND case_id = ANY($3)`, hotelID, today, store.AnyOf(ids[status]))
		default:
			loaded, err = s.load(ctx, `hotel_id = $1 AND case_id = ANY($2)`, hotelID, store.AnyOf(ids[status]))
		}
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(findings, loaded)
	}
	return findings, groups, nil
}

// SellerStay is what a finding is about.
type SellerStay struct {
	Seller parity.Channel
	parity.Stay
}

// Causes gives each of a hotel's open and dismissed findings the likely cause of its case.
func (s *Service) Causes(ctx context.Context, actor account.Actor, hotelID ident.ID) (map[SellerStay]cause.Cause, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID)
	if err != nil {
		return nil, err
	}
	dismissed, err := s.load(ctx, stillDismissed, hotelID, h.Today(s.Now()))
	if err != nil {
		return nil, err
	}
	open, err := s.load(ctx, stillOpen, hotelID)
	causes := map[SellerStay]cause.Cause{}
	for _, findings := range []byCase{dismissed, open} {
		for _, id := range slices.Sorted(maps.Keys(findings)) { // the newest has the last word
			guess := cause.Of(findings[id])
			for _, f := range findings[id] {
				causes[SellerStay{f.Seller, f.Stay}] = guess.Cause
			}
		}
	}
	return causes, err
}
