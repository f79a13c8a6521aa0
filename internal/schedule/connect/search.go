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

	var listings []source.Listing
	err = s.request(ctx, h, provider, 1, func(connection *source.Connection) (err error) {
		listings, err = connection.Hotels(ctx, search)
		return err
	})
	return listings, err
}
