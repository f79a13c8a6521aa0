// Package leak lists the ways in which a hotel loses bookings to sellers that are no undercut. They come
// from current reads, and never become findings or events.
package leak

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/offer"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations on leaks.
type Service struct {
	DB      *store.DB
	Monitor *monitor.Service
	Now     chrono.Clock
}

// Leak is one seller's widest leak of one kind on a stay.
type Leak struct {
	Kind       parity.LeakKind `json:"kind" enum:"better_room,better_terms,hotel_sold_out,member_price,mobile_price"`
	Label      string          `json:"label"`
	Seller     parity.Channel  `json:"ota"`
	SellerName string          `json:"otaName"`
	parity.Stay
	Delta    money.Minor      `json:"deltaEurMinor,omitzero"`
	DeltaPct money.Percent    `json:"deltaPct,omitzero"`
	Offer    offer.Described  `json:"seller"`
	Direct   *offer.Described `json:"direct,omitzero" doc:"Absent while the hotel is sold out."`
}

// LeakCount is how many coming stays have a kind of leak.
type LeakCount struct {
	Kind     parity.LeakKind `json:"kind"`
	Label    string          `json:"label"`
	NextStep string          `json:"nextStep"`
	Stays    int             `json:"stays"`
}

// Leaks is a page of leaks, and the counts of all.
type Leaks struct {
	store.List[Leak]
	Kinds []LeakCount `json:"kinds" doc:"Every kind, whatever the filter."`
}

var words = map[parity.LeakKind]struct{ label, nextStep string }{
	parity.BetterRoom:       {"A better room for less", "Check which of your rates the seller's room is linked to, and whether you meant to offer that room there only."},
	parity.BetterTerms:      {"Better terms for less", "Check the meals and cancellation terms of the seller's rate plan, or offer the same plan on your own site."},
	parity.SellsWhenSoldOut: {"Still on sale while you are sold out", "Close the night at the seller before you are overbooked, or open it again on your own site."},
	parity.MemberPrice:      {"A member price below yours", "Offer your own members as much, or leave the seller's loyalty programme."},
	parity.MobilePrice:      {"A mobile price below yours", "Offer as much on your own site, or end the seller's mobile rate."},
}

// Query narrows a list of leaks, as a URL spells it.
type Query struct {
	Kind parity.LeakKind `query:"kind" enum:"better_room,better_terms,hotel_sold_out,member_price,mobile_price"`
}

// List pages through the leaks of a hotel's coming stays, nearest first. It reads only the stays that were
// marked as leaking when they were written.
func (s *Service) List(ctx context.Context, actor account.Actor, hotelID ident.ID, query Query, page store.Page) (Leaks, error) {
	h, err := s.Monitor.Hotels.Get(ctx, actor, hotelID)
	if err != nil {
		return Leaks{}, err
	}
	if query.Kind != "" && !slices.Contains(parity.LeakKinds, query.Kind) {
		return Leaks{}, fault.Field("kind", "is not a kind of leak")
	}
	from, err := parseCursor(page.Cursor)
	if err != nil {
		return Leaks{}, err
	}
	marks, err := store.All(ctx, s.DB, store.Unscoped, func(m *mark) []any { return []any{&m.night, &m.kinds} },
		`SELECT stay_date, leaks FROM stays WHERE hotel_id = $1 AND stay_date >= $2 AND leaks > 0 ORDER BY stay_date`, hotelID, h.Today(s.Now()))
	if err != nil {
		return Leaks{}, err
	}
	var nights []chrono.Date
	for _, m := range marks {
		if m.night >= from.night && (query.Kind == "" || m.has(query.Kind)) {
			nights = append(nights, m.night)
		}
	}
	list, err := s.page(ctx, actor, hotelID, slices.Compact(nights), query, from, page.Size())
	return Leaks{list, countsOf(marks)}, err
}

// mark is the kinds of leak on one stay.
type mark struct {
	night chrono.Date
	kinds parity.LeakSet
}

func (m mark) has(kind parity.LeakKind) bool { return m.kinds&kind.Set() != 0 }

func countsOf(marks []mark) []LeakCount {
	counts := make([]LeakCount, len(parity.LeakKinds))
	for i, kind := range parity.LeakKinds {
		counts[i] = LeakCount{Kind: kind, Label: words[kind].label, NextStep: words[kind].nextStep}
		for _, m := range marks {
			if m.has(kind) {
				counts[i].Stays++
			}
		}
	}
	return counts
}

const nightsAtATime = 20

func (s *Service) page(ctx context.Context, actor account.Actor, hotelID ident.ID, nights []chrono.Date, query Query, from cursor, size int) (list store.List[Leak], err error) {
	var at cursor
	for some := range slices.Chunk(nights, nightsAtATime) {
		current, err := s.Monitor.CurrentOn(ctx, actor, hotelID, some)
		if err != nil {
			return list, err
		}
		for _, state := range current.Stays {
			if state.Stay.Date != at.night {
				at = cursor{night: state.Stay.Date}
			}
			for _, leak := range current.Rules.Leaks(state) {
				switch {
				case query.Kind != "" && leak.Kind != query.Kind:
					continue
				case len(list.Items) == size:
					list.Next = new(at.String())
					return list, nil
				case at.night > from.night || at.skip >= from.skip:
					list.Items = append(list.Items, show(state.Stay, leak))
				}
				at.skip++
			}
		}
	}
	return list, nil
}

func show(stay parity.Stay, l parity.Leak) Leak {
	shown := Leak{Kind: l.Kind, Label: words[l.Kind].label, Seller: l.Seller, SellerName: seller.Name(l.Seller), Stay: stay, Offer: offer.Describe(l.Offer)}
	if l.Direct != nil {
		shown.Delta, shown.DeltaPct, shown.Direct = l.Delta(), money.Share(l.Delta(), l.Direct.Cents), new(offer.Describe(l.Direct))
	}
	return shown
}

// cursor is where a page starts: leaks have no ids, so it counts those of its night.
type cursor struct {
	night chrono.Date
	skip  int
}

func (c cursor) String() string { return c.night.String() + "." + strconv.Itoa(c.skip) }

func parseCursor(text string) (c cursor, err error) {
	if text == "" {
		return c, nil
	}
	night, skip, _ := strings.Cut(text, ".")
	if c.night, err = chrono.ParseDate(night); err == nil {
		c.skip, err = strconv.Atoi(skip)
	}
	if err != nil {
		return c, fault.Field("cursor", "is not one that this list gave out")
	}
	return c, nil
}
