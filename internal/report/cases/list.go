package cases

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Query narrows a list of cases, as a URL spells it. The zero value is the open ones, newest first.
type Query struct {
	Status Status `query:"status" enum:"open,dismissed,closed,all" doc:"Open unless given."`
	Mine   bool   `query:"mine" doc:"Only those that the token's user owns."`
	Due    bool   `query:"due" doc:"Only those whose follow-up date is today or past."`
	Trust  string `query:"trust" enum:"seen_once,seen_twice,confirmed" doc:"Only those with a finding of this trust."`
	Seller string `query:"ota" doc:"A seller's name."`
	Sort   string `query:"sort" enum:"newest,size,gap" doc:"Newest first unless given; size is most open findings first."`
}

var (
	statuses = map[Status]string{
		"": isOpen, Open: isOpen, Dismissed: finding.IsLive + " AND open_findings = 0", Closed: "NOT " + finding.IsLive, "all": "TRUE",
	}
	orders = map[string]store.Order{"": {}, "newest": {}, "size": {By: "open_findings"}, "gap": {By: "gap_pct"}}
)

const (
	isOpen = finding.IsLive + " AND open_findings > 0"
	isDue  = "follow_up BETWEEN 1 AND ?"
)

// List pages through a hotel's cases.
func (s *Service) List(ctx context.Context, actor account.Actor, hotelID ident.ID, query Query, page store.Page) (list store.List[Case], err error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID)
	if err != nil {
		return list, err
	}
	status, known := statuses[query.Status]
	if !known {
		return list, fault.Field("status", "must be open, dismissed, closed or all")
	}
	order, known := orders[query.Sort]
	if !known {
		return list, fault.Field("sort", "must be newest, size or gap")
	}
	filter, err := finding.Query{Trust: query.Trust, Seller: query.Seller}.Filter()
	if err != nil {
		return list, err
	}
	ofTrust := "SELECT case_id FROM findings WHERE hotel_id = ? AND trust = ?"
	if status == isOpen {
		ofTrust += " AND status = 'open'"
	}
	var where store.Where
	where.And("hotel_id = ? AND "+status, hotelID)
	where.AndIf(query.Mine, "owner_id = ?", actor.User)
	where.AndIf(query.Due, isDue, h.Today(s.Now()))
	where.AndIf(filter.Seller != "", "seller = ?", filter.Seller)
	where.AndIf(filter.Trust != 0, "id IN ("+ofTrust+")", hotelID, filter.Trust)
	if list, err = table.List(ctx, s.DB, store.Unscoped, where, order, page); err == nil {
		_, err = s.sumUp(ctx, h, list.Items)
	}
	return list, err
}

// CountDue counts a hotel's open cases whose follow-up date is today or past.
func (s *Service) CountDue(ctx context.Context, actor account.Actor, hotelID ident.ID) (int, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID)
	if err != nil {
		return 0, err
	}
	var where store.Where
	where.And("hotel_id = ? AND "+isOpen+" AND "+isDue, hotelID, h.Today(s.Now()))
	return store.Value[int](ctx, s.DB, store.Unscoped, "SELECT count(*) FROM cases"+where.SQL(), where.Args...)
}
