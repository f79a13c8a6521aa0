package finding

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// Sort is an order of findings.
type Sort string

// The orders of findings. The zero value is Newest.
const (
	Newest  Sort = "newest"
	ByNight Sort = "night" // nearest first
	ByGap   Sort = "gap"   // widest first, in percent
)

func (s Sort) order() (store.Order, error) {
	switch s {
	case "", Newest:
		return store.Order{}, nil
	case ByNight:
		return store.Order{By: "stay_date", Ascending: true}, nil
	case ByGap:
		return store.Order{By: "gap_pct"}, nil
	default:
		return store.Order{}, fault.Field("sort", "must be newest, night or gap")
	}
}

// Filter narrows a list of findings. A zero field does not.
type Filter struct {
	Status   parity.Status
	Trust    parity.Trust
	Seller   parity.Channel
	From, To chrono.Date // arrivals
	Case     ident.ID
	Sort     Sort

	// These go by the finding's case.
	Cause cause.Cause
	Owner ident.ID
}

// List pages through the findings of one of the actor's hotels.
func (s *Service) List(
	ctx context.Context, actor account.Actor, hotelID ident.ID, filter Filter, page store.Page,
) (store.List[Finding], error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return store.List[Finding]{}, err
	}
	return List(ctx, s.DB, h.Scope(), filter, page)
}

// List pages through the findings of any number of hotels.
func List(
	ctx context.Context, q store.Querier, scope store.Scope, filter Filter, page store.Page,
) (store.List[Finding], error) {
	order, err := filter.Sort.order()
	if err != nil {
		return store.List[Finding]{}, err
	}

	var where store.Where
	if filter.Case != 0 {
		where.And("case_id = ? AND "+inScope, filter.Case)
	} else {
		where.And("hotel_id IN ($hotels)")
	}

	// The status is spelt out, so that the planner can use the index of open findings.
	where.AndIf(filter.Status != 0, "status = '"+filter.Status.String()+"'")
	where.AndIf(filter.Trust != 0, "trust = ?", filter.Trust)
	where.AndIf(filter.Seller != "", "seller = ?", filter.Seller)
	where.AndIf(filter.From != 0, "stay_date >= ?", filter.From)
	where.AndIf(filter.To != 0, "stay_date <= ?", filter.To)
	where.AndIf(filter.Cause != "", "(SELECT cause FROM cases WHERE cases.id = case_id) = ?", filter.Cause)
	where.AndIf(filter.Owner != 0, "case_id IN (SELECT id FROM cases WHERE owner_id = ?)", filter.Owner)

	// Sorting ids alone, and then loading one page, spares the database the evidence of all the others.
	ids, err := findingIDs.List(ctx, q, scope, where, order, page)
	if err != nil {
		return store.List[Finding]{}, err
	}
	findings, err := ByIDs(ctx, q, scope, ids.Items)
	if err != nil {
		return store.List[Finding]{}, err
	}

	position := make(map[ident.ID]int, len(ids.Items))
	for i, id := range ids.Items {
		position[id] = i
	}
	slices.SortFunc(findings, func(a, b Finding) int { return position[a.ID] - position[b.ID] })
	return store.List[Finding]{Items: findings, Next: ids.Next}, nil
}

var findingIDs = store.Table[ident.ID]{
	Name:    "findings",
	Select:  "id",
	Columns: func(id *ident.ID) []any { return []any{id} },
	ID:      func(id *ident.ID) ident.ID { return *id },
}
