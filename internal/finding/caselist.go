package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// AnyStatus in a CaseFilter lists cases whether they are open, dismissed or closed.
const AnyStatus CaseStatus = "all"

// CaseSort is an order of cases.
type CaseSort string

// The orders of cases. The zero value is NewestCases.
const (
	NewestCases CaseSort = "newest"
	CasesBySize CaseSort = "size" // most open findings first
	CasesByGap  CaseSort = "gap"  // widest median first
	CasesByDue  CaseSort = "due"  // earliest follow-up first, and those without one last
	CasesByCost CaseSort = "cost" // highest estimate first
)

// CaseFilter narrows a list of cases. The zero value is the open ones, newest first.
type CaseFilter struct {
	Status  CaseStatus
	Trust   parity.Trust // of at least one of its current findings
	Seller  parity.Channel
	Cause   cause.Cause
	Owner   ident.ID
	Unowned bool
	Due     bool // its follow-up date is today or past, at its hotel
	DueBy   chrono.Date
	Sort    CaseSort
}

// ListCases pages through the cases of a scope. It takes the scope's hotels too, for their dates and currencies.
func (s *Service) ListCases(
	ctx context.Context, scope store.Scope, hotels []hotel.Hotel, filter CaseFilter, page store.Page,
) (store.List[Case], error) {
	where, err := filter.where(hotels, s.Now())
	if err != nil {
		return store.List[Case]{}, err
	}
	order, err := filter.Sort.order(hotels)
	if err != nil {
		return store.List[Case]{}, err
	}
	return caseTable.List(ctx, s.DB, scope, where, order, page)
}

// CountCases counts the cases that ListCases would list.
func (s *Service) CountCases(
	ctx context.Context, scope store.Scope, hotels []hotel.Hotel, filter CaseFilter,
) (int, error) {
	where, err := filter.where(hotels, s.Now())
	if err != nil {
		return 0, err
	}

	count, err := store.Value[int](ctx, s.DB, scope, "SELECT count(*) FROM cases"+where.SQL(), where.Args...)
	if err != nil {
		return 0, fmt.Errorf("counting cases: %w", err)
	}
	return count, nil
}

var statusConditions = map[CaseStatus]string{
	"":            isOpen,
	CaseOpen:      isOpen,
	CaseDismissed: isDismissed,
	CaseClosed:    isClosed,
	AnyStatus:     "TRUE",
}

func (f CaseFilter) where(hotels []hotel.Hotel, now chrono.Instant) (store.Where, error) {
	hasStatus, known := statusConditions[f.Status]
	if !known {
		return store.Where{}, fault.Field("status", "must be open, dismissed, closed or all")
	}

	var where store.Where
	where.And("hotel_id IN ($hotels)")
	where.And(hasStatus)
	where.AndIf(f.Trust == parity.Confirmed, "confirmed > 0")
	where.AndIf(f.Trust == parity.SeenTwice, "seen_twice > 0")
	where.AndIf(f.Trust == parity.SeenOnce, "seen_once > 0")
	where.AndIf(f.Seller != "", "seller = ?", f.Seller)
	where.AndIf(f.Cause != "", "cause = ?", f.Cause)
	where.AndIf(f.Owner != 0, "owner_id = ?", f.Owner)
	where.AndIf(f.Unowned, "owner_id IS NULL")
	where.AndIf(f.DueBy != 0, "follow_up BETWEEN 1 AND ?", f.DueBy)

	if f.Due {
		addDue(&where, hotels, now)
	}
	return where, nil
}

// addDue leaves the cases that are due today. A group's hotels can be on different dates.
func addDue(where *store.Where, hotels []hotel.Hotel, now chrono.Instant) {
	hotelsOn := map[chrono.Date][]ident.ID{}
	for _, h := range hotels {
		today := h.Today(now)
		hotelsOn[today] = append(hotelsOn[today], h.ID)
	}

	where.And("follow_up > 0")
	for today, ids := range hotelsOn {
		where.And("NOT (follow_up > ? AND hotel_id = ANY(?))", today, store.AnyOf(ids))
	}
}

func (s CaseSort) order(hotels []hotel.Hotel) (store.Order, error) {
	switch s {
	case "", NewestCases:
		return store.Order{}, nil
	case CasesBySize:
		return store.Order{By: "open_findings"}, nil
	case CasesByGap:
		return store.Order{By: "gap_pct"}, nil
	case CasesByDue:
		return store.Order{By: "CASE WHEN follow_up = 0 THEN 2147483647 ELSE follow_up END", Ascending: true}, nil
	case CasesByCost:
		return costOrder(hotels), nil
	default:
		return store.Order{}, fault.Field("sort", "must be newest, size, gap, due or cost")
	}
}

// Sellers lists, by slug, those that have ever had a case. It hops through the index from one seller to the next,
// so that its cost does not grow with the closed cases.
func Sellers(ctx context.Context, q store.Querier, scope store.Scope) ([]parity.Channel, error) {
	sellers, err := store.Values[parity.Channel](ctx, q, scope, `
		WITH RECURSIVE sellers (seller) AS (
			SELECT min(seller) FROM cases WHERE seller <> ''
			UNION ALL
			SELECT (SELECT min(seller) FROM cases WHERE seller <> '' AND seller > sellers.seller)
			FROM sellers WHERE seller IS NOT NULL
		)
		SELECT seller FROM sellers
		WHERE (SELECT TRUE FROM cases WHERE seller <> '' AND seller = sellers.seller AND hotel_id IN ($hotels) LIMIT 1)
		ORDER BY seller`)
	if err != nil {
		return nil, fmt.Errorf("listing the sellers with cases: %w", err)
	}
	return sellers, nil
}
