package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// MaxCalendarNights is how many arrival dates one calendar may span.
const MaxCalendarNights = 366

// Calendar is the stays of some arrival dates. It has been allowed, and not yet read.
type Calendar struct {
	service     *Service
	actor       account.Actor
	hotel       ident.ID
	first, last chrono.Date
}

// Calendar refuses all that can be refused, so that a reply need not be cut short.
func (s *Service) Calendar(
	ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date,
) (Calendar, error) {
	if _, err := s.findHotel(ctx, actor, hotelID); err != nil {
		return Calendar{}, err
	}
	if last < first || last-first >= MaxCalendarNights {
		return Calendar{}, fault.Field("to", "must be from 0 to %d days after from", MaxCalendarNights-1)
	}
	return Calendar{service: s, actor: actor, hotel: hotelID, first: first, last: last}, nil
}

// Each hands over the stays that have prices, in order. Only a few are in memory at a time.
func (c Calendar) Each(ctx context.Context, use func(*Night) error) error {
	return c.service.eachStay(ctx, c.actor, c.hotel, c.first, c.last, func(stay nightBuilder) error {
		return use(new(stay.build()))
	})
}

// Night is the prices of one stay. It has none if none was read.
func (s *Service) Night(ctx context.Context, actor account.Actor, hotelID ident.ID, wanted parity.Stay) (Night, error) {
	night := Night{Stay: wanted}
	err := s.eachStay(ctx, actor, hotelID, wanted.Date, wanted.Date, func(stay nightBuilder) error {
		if stay.state.Stay == wanted {
			night = stay.build()
		}
		return nil
	})
	return night, err
}

func (s *Service) eachStay(
	ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date, use func(nightBuilder) error,
) error {
	return s.Monitor.EachCurrent(ctx, actor, hotelID, first, last, func(current monitor.Current) error {
		for _, state := range current.Stays {
			if err := use(nightBuilder{state: state, rules: current.Rules, now: s.Now()}); err != nil {
				return err
			}
		}
		return nil
	})
}

// GridQuery asks for some weeks of a hotel's calendar. A zero field takes the usual value.
type GridQuery struct {
	First  chrono.Date // or else the start of the first page from today that has prices
	Days   int
	Guests int
	Nights int // or else, for each date, the shortest stay that the hotel sells
}

// Grid is one stay for each of some arrival dates.
type Grid struct {
	First, Last chrono.Date
	Guests      int
	Nights      []Night // one for each date; empty if none has prices

	// What these dates have prices for.
	Parties []int
	Lengths []int
}

const usualGuests = 2

// Grid reads a page of a hotel's calendar.
func (s *Service) Grid(ctx context.Context, actor account.Actor, h hotel.Hotel, query GridQuery) (Grid, error) {
	first, err := s.firstOfGrid(ctx, h, query)
	if err != nil {
		return Grid{}, err
	}
	grid := Grid{First: first, Last: first + chrono.Date(query.Days) - 1}
	if err := s.chooseParty(ctx, h, query.Guests, &grid); err != nil || len(grid.Parties) == 0 {
		return grid, err
	}

	for date := grid.First; date <= grid.Last; date++ {
		grid.Nights = append(grid.Nights, Night{Stay: parity.NewStay(date, query.Nights, grid.Guests)})
	}

	// The stays of a date come shortest first.
	err = s.eachStay(ctx, actor, h.ID, grid.First, grid.Last, func(stay nightBuilder) error {
		key := stay.state.Stay
		shown := &grid.Nights[key.Date-grid.First]
		if key.Occupancy != grid.Guests || (query.Nights != 0 && key.Nights != query.Nights) || shown.isOnSale() {
			return nil
		}

		if night := stay.build(); night.isOnSale() || (shown.Direct == nil && shown.Sellers == nil) {
			*shown = night
		}
		return nil
	})
	return grid, err
}

// isOnSale reports that the hotel has a price for a stay of this length.
func (n Night) isOnSale() bool {
	return n.Deciding != nil && slices.ContainsFunc(n.Deciding.Offers, func(offer ShownOffer) bool {
		return offer.MinNights <= n.Stay.Nights
	})
}

func (s *Service) firstOfGrid(ctx context.Context, h hotel.Hotel, query GridQuery) (chrono.Date, error) {
	if query.First != 0 {
		return query.First, nil
	}

	today := h.Today(s.Now())
	nearest, err := store.Value[chrono.Date](ctx, s.DB, h.Scope(),
		`SELECT coalesce(min(stay_date), $1) FROM stays WHERE hotel_id IN ($hotels) AND stay_date >= $1`, today)
	if err != nil {
		return 0, fmt.Errorf("finding the first night with prices: %w", err)
	}
	return nearest - (nearest-today)%chrono.Date(query.Days), nil
}

// chooseParty takes the guests asked for if they have prices, or else the usual number, or else the smallest.
func (s *Service) chooseParty(ctx context.Context, h hotel.Hotel, asked int, grid *Grid) error {
	columns := func(stay *parity.Stay) []any { return []any{&stay.Occupancy, &stay.Nights} }
	kinds, err := store.All(ctx, s.DB, h.Scope(), columns,
		`SELECT DISTINCT occupancy, nights FROM stays WHERE `+inSpan+` ORDER BY occupancy, nights`,
		grid.First, grid.Last)
	if err != nil {
		return fmt.Errorf("listing the kinds of stay with prices: %w", err)
	}
	if len(kinds) == 0 {
		return nil
	}

	for _, kind := range kinds {
		grid.Parties = append(grid.Parties, kind.Occupancy)
	}
	grid.Parties = slices.Compact(grid.Parties)

	switch {
	case slices.Contains(grid.Parties, asked):
		grid.Guests = asked
	case slices.Contains(grid.Parties, usualGuests):
		grid.Guests = usualGuests
	default:
		grid.Guests = grid.Parties[0]
	}

	for _, kind := range kinds {
		if kind.Occupancy == grid.Guests {
			grid.Lengths = append(grid.Lengths, kind.Nights)
		}
	}
	return nil
}
