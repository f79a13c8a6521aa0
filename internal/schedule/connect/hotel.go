package connect

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// Hotel is a hotel with its sources, and what the planner remembers of it.
type Hotel struct {
	hotel.Hotel
	Plan                 CheckPlan
	Google, Engine, Page *SourceLink // nil if not linked
	Memory               plan.Memory

	keys map[string]*key
}

// Hotel loads one of the actor's hotels.
func (s *Service) Hotel(ctx context.Context, actor account.Actor, id ident.ID) (*Hotel, error) {
	found, err := hotel.Find(ctx, s.DB, actor, account.Member, id)
	if err != nil {
		return nil, err
	}
	loaded, err := load(ctx, s.DB, actor.Account, []hotel.Hotel{found}, `WHERE hotel_id = $1`, id)
	if err != nil {
		return nil, err
	}
	return loaded[0], nil
}

// load adds to some of an account's hotels the schedules and links that pass a clause.
func load(ctx context.Context, q store.Querier, accountID ident.ID, plain []hotel.Hotel, clause string, arg ident.ID) ([]*Hotel, error) {
	accountKeys, err := keys.All(ctx, q, store.Unscoped, `WHERE account_id = $1`, accountID)
	if err != nil {
		return nil, err
	}
	byProvider := map[string]*key{}
	for i := range accountKeys {
		byProvider[accountKeys[i].provider] = &accountKeys[i]
	}
	hotels, byID := make([]*Hotel, len(plain)), make(map[ident.ID]*Hotel, len(plain))
	for i, h := range plain {
		hotels[i] = &Hotel{Hotel: h, Plan: defaultPlan(), keys: byProvider}
		byID[h.ID] = hotels[i]
	}
	schedules, err := store.All(ctx, q, store.Unscoped, func(h *Hotel) []any { return []any{&h.ID, store.JSON(&h.Plan), store.Packed(&h.Memory)} },
		`SELECT hotel_id, plan, memory FROM schedules `+clause, arg)
	if err != nil {
		return nil, err
	}
	for _, row := range schedules {
		if h := byID[row.ID]; h != nil {
			h.Plan, h.Memory = row.Plan, row.Memory
		}
	}
	linked, err := links.All(ctx, q, store.Unscoped, clause, arg)
	for i := range linked {
		// A hotel or a key can have come since they were read.
		if link := &linked[i]; byID[link.hotel] != nil && byProvider[link.Provider] != nil {
			byID[link.hotel].attach(link)
		}
	}
	return hotels, err
}

func (h *Hotel) attach(link *SourceLink) {
	link.Title, link.Allowance = link.provider().Title, max(link.Allowance, 0)
	switch link.Reads {
	case parity.Google:
		h.Google = link
	case parity.BookingEngine:
		h.Engine = link
	case parity.SellerPage:
		h.Page = link
	}
}

// Links lists those that the hotel has.
func (h *Hotel) Links() (all []*SourceLink) {
	for _, link := range []*SourceLink{h.Google, h.Engine, h.Page} {
		if link != nil {
			all = append(all, link)
		}
	}
	return all
}

// route lists the links that a route needs, the paid one first. It is empty if one is missing.
func (h *Hotel) route(route plan.Route) []*SourceLink {
	switch {
	case route == plan.Google && h.Google != nil:
		return []*SourceLink{h.Google}
	case route == plan.Pages && h.Page != nil && h.Engine != nil:
		return []*SourceLink{h.Page, h.Engine}
	}
	return nil
}

// Planner is the hotel as the planner sees it. What it notes goes into h.Memory.
func (h *Hotel) Planner(open []plan.Finding) *plan.Hotel {
	p := &plan.Hotel{Zone: h.Zone(), Nights: h.Plan.Nights, PartySizes: h.Plan.PartySizes, Findings: open, Memory: &h.Memory}
	for route := range p.Lanes {
		lane := &p.Lanes[route]
		for i, link := range h.route(plan.Route(route)) {
			if i == 0 {
				lane.Left, lane.Share = link.Allowance, link.share
			}
			lane.Since, lane.NotBefore = max(lane.Since, link.LinkedAt), max(lane.NotBefore, link.restUntil, h.keys[link.Provider].pausedUntil)
		}
	}
	if h.Page != nil {
		p.Seller = h.Page.provider().Seller
	}
	return p
}
