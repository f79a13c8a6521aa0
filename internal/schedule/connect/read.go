package connect

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Read asks a linked source about a stay, never from its cache, and keeps track of the link's health.
func (s *Service) Read(ctx context.Context, h *Hotel, link *Link, stay parity.Stay) ([]parity.Reading, error) {
	return s.read(ctx, h, link, stay, 1, func(c *source.Connection, query source.Query) ([]parity.Reading, error) {
		return c.Read(ctx, query)
	})
}

// ReadWithCalendar is Read that also gives the lowest price of each night of the coming year. It may give
// those together with the cause source.NoPrices, which is about the stay alone.
func (s *Service) ReadWithCalendar(
	ctx context.Context, h *Hotel, link *Link, stay parity.Stay,
) ([]parity.Reading, map[chrono.Date]money.Minor, error) {
	today := h.Today(s.Now())
	lowest := map[chrono.Date]money.Minor{}

	ask := func(c *source.Connection, query source.Query) ([]parity.Reading, error) {
		calendar, err := c.ReadCalendar(ctx, query, today, today+MaxNightsAhead-1)
		if err != nil {
			return nil, err
		}

		for _, night := range calendar.Nights {
			lowest[night.Date] = night.Price
		}
		if len(calendar.Readings) == 0 {
			return nil, link.Provider().CleanError(source.Fail(source.NoPrices, ""), nil)
		}
		return calendar.Readings, nil
	}

	readings, err := s.read(ctx, h, link, stay, source.CalendarCost, ask)
	return readings, lowest, err
}

func (s *Service) read(
	ctx context.Context, h *Hotel, link *Link, stay parity.Stay, cost int,
	ask func(*source.Connection, source.Query) ([]parity.Reading, error),
) ([]parity.Reading, error) {
	if err := link.Provider().CheckStay(stay); err != nil {
		return nil, err
	}

	query := source.Query{
		Hotel:    link.Reference,
		Stay:     stay,
		Currency: h.Currency,
		Country:  h.shopping().Country,
		Zone:     h.Zone(),
		Fresh:    true,
	}
	var readings []parity.Reading
	readErr := s.request(ctx, h, link.Provider(), cost, func(connection *source.Connection) (err error) {
		readings, err = ask(connection, query)
		return err
	})
	if err := s.recordHealth(ctx, h, link, readings, readErr); err != nil {
		return nil, err
	}

	origin := &parity.Origin{Kind: parity.FromLink, ID: link.originID}
	for i := range readings {
		readings[i].Origin = origin
	}
	return readings, readErr
}
