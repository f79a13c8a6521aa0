// Package report is what people read: the overview, the queue of cases, evidence and complaints, the calendar,
// other leaks and the parity report. It may join the tables of other packages, and writes none.
//
// A list or report that takes no hotel covers all that the actor reaches. For a region, narrow the actor.
package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations that read.
type Service struct {
	DB       *store.DB
	Findings *finding.Service
	Monitor  *monitor.Service
	Now      chrono.Clock
}

// hotelSet is the hotels that one list or report covers.
type hotelSet struct {
	scope  store.Scope
	hotels []hotel.Hotel // by id
}

// allHotels is how an operation on all the actor's hotels starts.
func (s *Service) allHotels(ctx context.Context, actor account.Actor) (hotelSet, error) {
	if err := actor.Require(account.Viewer); err != nil {
		return hotelSet{}, err
	}
	hotels, err := hotel.All(ctx, s.DB, actor.Scope())
	if err != nil {
		return hotelSet{}, err
	}
	return hotelSet{scope: actor.Scope(), hotels: hotels}, nil
}

// findHotel is how an operation on one hotel starts.
func (s *Service) findHotel(ctx context.Context, actor account.Actor, id ident.ID) (hotel.Hotel, error) {
	return hotel.Find(ctx, s.DB, actor, account.Viewer, id)
}

func setOf(h hotel.Hotel) hotelSet {
	return hotelSet{scope: h.Scope(), hotels: []hotel.Hotel{h}}
}

// find is false for a hotel that was added after the set was read.
func (set hotelSet) find(id ident.ID) (hotel.Hotel, bool) {
	i, found := slices.BinarySearchFunc(set.hotels, id, func(h hotel.Hotel, id ident.ID) int {
		return cmp.Compare(h.ID, id)
	})
	if !found {
		return hotel.Hotel{}, false
	}
	return set.hotels[i], true
}

const (
	minHotelsInPart = 32 // so that a small group takes one query
	maxParts        = 4  // each holds a connection
)

// parts divides a large set, so that it can be read on several cores.
func (set hotelSet) parts() []hotelSet {
	size := max(minHotelsInPart, (len(set.hotels)+maxParts-1)/maxParts)

	var parts []hotelSet
	for hotels := range slices.Chunk(set.hotels, size) {
		parts = append(parts, hotelSet{scope: store.HotelsScope(set.scope.Account(), idsOf(hotels)...), hotels: hotels})
	}
	return parts
}

func (set hotelSet) hasOneCurrency() bool {
	return !slices.ContainsFunc(set.hotels, func(h hotel.Hotel) bool { return h.Currency != set.hotels[0].Currency })
}

func idsOf(hotels []hotel.Hotel) []ident.ID {
	ids := make([]ident.ID, len(hotels))
	for i, h := range hotels {
		ids[i] = h.ID
	}
	return ids
}
