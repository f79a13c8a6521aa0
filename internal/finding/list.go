package finding

import (
	"cmp"
	"context"
	"encoding"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Sort is an order of findings.
type Sort string

// The orders. The zero value is Newest.
const (
	Newest  Sort = "newest"
	ByNight Sort = "night" // nearest first
	ByGap   Sort = "gap"   // widest first, in percent
)

var orders = map[Sort]store.Order{"": {}, Newest: {}, ByNight: {By: "stay_date", Ascending: true}, ByGap: {By: "gap_pct"}}

// Filter narrows a list of findings. A zero field does not.
type Filter struct {
	Status   parity.Status
	Trust    parity.Trust
	Seller   parity.Channel
	From, To chrono.Date // nights
	Case     ident.ID
	Sort     Sort
}

// Query is a Filter as a URL spells it.
type Query struct {
	Status string `query:"status" enum:"open,fixed,not_reproduced,lapsed,expired,dismissed"`
	Trust  string `query:"trust" enum:"seen_once,seen_twice,confirmed"`
	Seller string `query:"ota" doc:"A seller's name."`
	From   string `query:"from" format:"date" doc:"The first night."`
	To     string `query:"to" format:"date" doc:"The last night."`
	Case   string `query:"caseId"`
	Sort   Sort   `query:"sort" enum:"newest,night,gap" doc:"Newest first unless given."`
}

// Filter reads the query.
func (q Query) Filter() (Filter, error) {
	f := Filter{Sort: q.Sort}
	read := func(field, text string, into encoding.TextUnmarshaler) error {
		if err := into.UnmarshalText([]byte(text)); err != nil && text != "" {
			return fault.Field(field, "%v", err)
		}
		return nil
	}
	if f.Case = ident.Parse(q.Case); f.Case == 0 && q.Case != "" {
		return f, fault.Field("caseId", "is not a case's id")
	}
	err := cmp.Or(read("status", q.Status, &f.Status), read("trust", q.Trust, &f.Trust), read("ota", q.Seller, &f.Seller),
		read("from", q.From, &f.From), read("to", q.To, &f.To))
	return f, err
}

// List pages through a hotel's findings.
func (s *Service) List(ctx context.Context, actor account.Actor, hotelID ident.ID, filter Filter, page store.Page) (store.List[Finding], error) {
	if _, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID); err != nil {
		return store.List[Finding]{}, err
	}
	order, known := orders[filter.Sort]
	if !known {
		return store.List[Finding]{}, fault.Field("sort", "must be newest, night or gap")
	}
	var where store.Where
	where.And("hotel_id = ?", hotelID)
	// Spelt out, so that the planner can use the index of open findings.
	where.AndIf(filter.Status != 0, "status = '"+filter.Status.String()+"'")
	where.AndIf(filter.Trust != 0, "trust = ?", filter.Trust)
	where.AndIf(filter.Seller != "", "seller = ?", filter.Seller)
	where.AndIf(filter.From != 0, "stay_date >= ?", filter.From)
	where.AndIf(filter.To != 0, "stay_date <= ?", filter.To)
	where.AndIf(filter.Case != 0, "case_id = ?", filter.Case)
	return Table.List(ctx, s.DB, store.Unscoped, where, order, page)
}
