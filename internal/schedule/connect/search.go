package connect

import (
	"cmp"
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/source"
)

// Search looks for a hotel at a provider, by default under its own name. At a paid one it costs a read.
func (s *Service) Search(
	ctx context.Context, actor account.Actor, hotelID ident.ID, providerName, name string,
) ([]source.Listing, error) {
	h, err := s.Hotel(ctx, actor, account.Member, hotelID)
	if err != nil {
		return nil, err
	}
	provider, err := providerNamed(providerName)
	if err != nil {
		return nil, err
	}
	if provider.Lookup == source.Typed {
		return nil, fault.New(fault.Invalid, "%s has no list of hotels; fill in its fields instead", provider.Title)
	}

	search := source.Search{Name: cmp.Or(name, h.Name), Country: h.shopping().Country}
	if err := fault.CheckName("name", search.Name); err != nil {
		return nil, err
	}

	if provider.Lookup == source.Listed {
		return s.listHotels(ctx, h, provider, search)
	}

	var listings []source.Listing
	err = s.request(ctx, h, provider, 1, func(connection *source.Connection) (err error) {
		listings, err = connection.Hotels(ctx, search)
		return err
	})
	return listings, err
}

// listHotels asks a booking engine, which is free. A refusal pauses nothing: a key that may not list hotels can still
// read the prices of those that are linked.
func (s *Service) listHotels(
	ctx context.Context, h *Hotel, provider *source.Provider, search source.Search,
) ([]source.Listing, error) {
	k, err := findKey(ctx, s.DB, h.Scope(), provider)
	if err != nil {
		return nil, err
	}
	connection, err := s.connect(k)
	if err != nil {
		return nil, err
	}
	return connection.Hotels(ctx, search)
}
