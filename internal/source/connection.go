package source

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
)

// Connection is one provider with one key, safe for concurrent use. Its errors are an *Error, a fault in what
// it was asked (before any request), the database's, or the context's, after which a read may have been billed.
type Connection struct {
	provider    *Provider
	credentials Values
	connector   Connector
	log         *slog.Logger
}

// Read gives at least one valid reading, or an error. It costs at most one paid read.
func (c *Connection) Read(ctx context.Context, query Query) ([]parity.Reading, error) {
	query, err := c.cleanQuery(query)
	if err != nil {
		return nil, err
	}

	readings, err := c.connector.Read(ctx, query)
	return readings, c.report(err)
}

// ReadCalendar gives the lowest price of each night in a range of at most a year, with the offers for
// the query's stay. It costs CalendarCost paid reads.
func (c *Connection) ReadCalendar(
	ctx context.Context, query Query, firstNight, lastNight chrono.Date,
) (Calendar, error) {
	reader, ok := c.connector.(CalendarReader)
	if !ok {
		return Calendar{}, fault.New(fault.Invalid, "%s has no price calendar", c.provider.Title)
	}
	query, err := c.cleanQuery(query)
	if err != nil {
		return Calendar{}, err
	}

	calendar, err := reader.ReadCalendar(ctx, query, firstNight, lastNight)
	return calendar, c.report(err)
}

// Test proves the key at no cost. The hotel may be empty, unless the provider has TestNeedsHotel.
func (c *Connection) Test(ctx context.Context, hotel Values) error {
	if c.provider.TestNeedsHotel {
		var err error
		if hotel, err = c.provider.Hotel.Clean(hotel); err != nil {
			return err
		}
	}
	return c.report(c.connector.Test(ctx, hotel))
}

// Hotels searches or lists, as the provider's Lookup says. A search costs one paid read.
func (c *Connection) Hotels(ctx context.Context, search Search) ([]Listing, error) {
	finder, ok := c.connector.(Finder)
	if !ok {
		return nil, fault.New(fault.Invalid, "%s has no list of hotels", c.provider.Title)
	}

	search.Name = strings.TrimSpace(search.Name)
	if c.provider.Lookup == Searched {
		if err := fault.CheckName("name", search.Name); err != nil {
			return nil, err
		}
	}

	listings, err := finder.Hotels(ctx, search)
	if CauseOf(err) == NoPrices {
		return nil, nil
	}
	return listings, c.report(err)
}

func (c *Connection) cleanQuery(query Query) (Query, error) {
	if err := c.provider.CheckStay(query.Stay); err != nil {
		return Query{}, err
	}

	hotel, err := c.provider.Hotel.Clean(query.Hotel)
	if err != nil {
		return Query{}, err
	}
	query.Hotel = hotel

	query.Stay.Nights = max(query.Stay.Nights, 1)
	if query.Zone == nil {
		query.Zone = time.UTC
	}
	return query, nil
}

// report readies an error for users, and logs the provider's own words on it.
func (c *Connection) report(err error) error {
	err = c.provider.CleanError(err, c.credentials)

	if failure, ok := errors.AsType[*Error](err); ok && failure.ProviderWords != "" {
		c.log.Warn("a provider failed",
			"provider", c.provider.Name, "cause", failure.Cause, "said", failure.ProviderWords)
	}
	return err
}
