package connect

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/store"
)

// Hotel is a hotel with its sources, and what the planner remembers of it.
type Hotel struct {
	hotel.Hotel
	Plan   CheckPlan
	Slot   Slot
	Memory plan.Memory

	// Each is nil if it is not linked.
	Google *Link
	Engine *Link
	Page   *Link

	hasPriceList bool // one that has not expired
	keys         map[string]*key
}

// Hotel loads one of the actor's hotels, for an operation that takes a role.
func (s *Service) Hotel(ctx context.Context, actor account.Actor, role account.Role, id ident.ID) (*Hotel, error) {
	found, err := hotel.Find(ctx, s.DB, actor, role, id)
	if err != nil {
		return nil, err
	}

	loaded, err := load(ctx, s.DB, found.Scope(), []hotel.Hotel{found}, s.Now())
	if err != nil {
		return nil, err
	}
	return loaded[0], nil
}

// load adds the schedules and links to the hotels of a scope.
func load(
	ctx context.Context, q store.Querier, scope store.Scope, plain []hotel.Hotel, now chrono.Instant,
) ([]*Hotel, error) {
	accountKeys, err := loadKeys(ctx, q, scope)
	if err != nil {
		return nil, err
	}

	hotels := make([]*Hotel, len(plain))
	byID := make(map[ident.ID]*Hotel, len(plain))
	for i, h := range plain {
		hotels[i] = &Hotel{Hotel: h, Plan: defaultPlan(), Slot: Slot{Account: h.Account}, keys: accountKeys}
		byID[h.ID] = hotels[i]
	}

	if err := loadSchedules(ctx, q, scope, byID); err != nil {
		return nil, fmt.Errorf("loading the schedules: %w", err)
	}
	for _, h := range hotels {
		h.hasPriceList = now < h.Memory.PriceListAt().Add(parity.ListLifetime)
	}

	linked, err := links.All(ctx, q, scope, `WHERE hotel_id IN ($hotels)`)
	if err != nil {
		return nil, fmt.Errorf("loading the links: %w", err)
	}
	for i, link := range linked {
		// The link's hotel or key may be newer than the queries above.
		if h := byID[link.hotel]; h != nil && accountKeys[link.ProviderName] != nil {
			h.addLink(&linked[i])
		}
	}
	return hotels, nil
}

func loadSchedules(ctx context.Context, q store.Querier, scope store.Scope, byID map[ident.ID]*Hotel) error {
	columns := func(row *Hotel) []any {
		return []any{
			&row.ID, &row.Slot.Number, store.JSON(&row.Plan),
			store.Packed(&row.Memory.Routes), store.Packed(&row.Memory.Learnt),
		}
	}
	keep := func(row *Hotel) error {
		if h := byID[row.ID]; h != nil {
			h.Slot.Number = row.Slot.Number
			h.Plan = row.Plan.withDefaults()
			h.Memory = row.Memory
		}
		return nil
	}
	return store.Each(ctx, q, scope, columns, keep,
		`SELECT hotel_id, slot, plan, memory, learnt FROM schedules WHERE hotel_id IN ($hotels)`)
}

// SaveMemory stores what the planner has recorded. Only the job of the hotel's slot may call it.
func (h *Hotel) SaveMemory(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, h.Scope(), `UPDATE schedules SET memory = $1, learnt = $2 WHERE hotel_id IN ($hotels)`,
		store.Packed(&h.Memory.Routes), store.Packed(&h.Memory.Learnt))
	if err != nil {
		return fmt.Errorf("saving the planner's memory: %w", err)
	}
	return nil
}

func (h *Hotel) addLink(link *Link) {
	link.ReadsLeft = max(link.ReadsLeft, 0) // users' searches and checks may overdraw it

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
func (h *Hotel) Links() []*Link {
	return slices.DeleteFunc([]*Link{h.Google, h.Engine, h.Page}, func(link *Link) bool { return link == nil })
}
