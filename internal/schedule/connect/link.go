package connect

import (
	"cmp"
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

// Link is a hotel's way to one source. It has at most one each to Google, its engine and a seller's page.
type Link struct {
	ProviderName string
	Reads        parity.Source
	Reference    source.Values // which hotel at the provider this is
	Name         string        // what the provider calls it
	LinkedAt     chrono.Instant
	ReadsLeft    int // the hotel's part of what is left of this month's budget

	account      ident.ID
	hotel        ident.ID
	originID     ident.ID
	monthlyReads int // its part of a whole month's budget
	health
}

// Provider is who the source is read through.
func (l *Link) Provider() *source.Provider { return providers.Named(l.ProviderName) }

var links = store.Table[Link]{
	Name: "source_links",
	Select: `account_id, hotel_id, source, provider, reference, name, linked_at,
		origin_id, share, allowance,
		failures, last_failure, rest_until, without_direct`,
	Columns: func(l *Link) []any {
		return []any{
			&l.account, &l.hotel, store.Named(&l.Reads), &l.ProviderName,
			store.JSON(&l.Reference), &l.Name, &l.LinkedAt,
			&l.originID, &l.monthlyReads, &l.ReadsLeft,
			&l.failures, &l.lastFailure, &l.waitUntil, &l.withoutDirect,
		}
	},
}

// LinkChange says which hotel at a provider is this one.
type LinkChange struct {
	Reference source.Values
	Name      string // what the provider calls the hotel
}

// Link connects a hotel to a provider, in place of any other that reads the same source. If that one named
// another hotel, its prices are removed and its findings withdrawn, and tookBack says so.
func (s *Service) Link(
	ctx context.Context, actor account.Actor, hotelID ident.ID, providerName string, change LinkChange,
) (tookBack bool, err error) {
	var linked hotel.Hotel
	err = s.changeHotel(ctx, actor, hotelID, func(tx *store.Tx, h hotel.Hotel) error {
		linked = h
		provider, err := providerNamed(providerName)
		if err != nil {
			return err
		}
		if change.Reference, err = provider.Hotel.Clean(change.Reference); err != nil {
			return err
		}
		if err := fault.CheckName("name", cmp.Or(change.Name, h.Name)); err != nil {
			return err
		}
		if _, err := findKey(ctx, tx, h.Scope(), provider); err != nil {
			return err
		}

		if err := s.saveLink(ctx, tx, h, provider, change); err != nil {
			return fmt.Errorf("saving a link: %w", err)
		}
		return actor.AuditHotel(ctx, tx, s.Now(), h.ID, "source.linked", "%s: %s", h.Name, provider.Title)
	})
	if err != nil {
		return false, err
	}

	wrong, err := s.takeBackWrongLinks(ctx, linked)
	return len(wrong) > 0, err
}

// saveLink keeps the row of a link to the same hotel, so that its nights do not count as unread.
func (s *Service) saveLink(
	ctx context.Context, tx *store.Tx, h hotel.Hotel, provider *source.Provider, change LinkChange,
) error {
	originID, err := originFor(ctx, tx, h, provider, change)
	if err != nil {
		return err
	}

	_, err = tx.Exec(ctx, h.Scope(), `
		DELETE FROM source_links
		WHERE hotel_id IN ($hotels) AND source = $1 AND (provider <> $2 OR origin_id <> $3)`,
		provider.Reads.String(), provider.Name, originID)
	if err != nil {
		return err
	}

	_, err = tx.Insert(ctx, `
		INSERT INTO source_links (hotel_id, source, account_id, provider, reference, name, linked_at, origin_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (hotel_id, source) DO UPDATE SET reference = $5, name = $6, rest_until = 0`,
		h.ID, provider.Reads.String(), h.Account, provider.Name, store.JSON(&change.Reference), change.Name,
		s.Now(), originID)
	return err
}

// Unlink stops reading a hotel through a provider. Its findings stay.
func (s *Service) Unlink(ctx context.Context, actor account.Actor, hotelID ident.ID, providerName string) error {
	return s.changeHotel(ctx, actor, hotelID, func(tx *store.Tx, h hotel.Hotel) error {
		provider, err := providerNamed(providerName)
		if err != nil {
			return err
		}

		deleted, err := tx.Exec(ctx, h.Scope(),
			`DELETE FROM source_links WHERE hotel_id IN ($hotels) AND provider = $1`, provider.Name)
		if err != nil {
			return fmt.Errorf("deleting a link: %w", err)
		}
		if deleted == 0 {
			return fault.Missing("link")
		}
		return actor.AuditHotel(ctx, tx, s.Now(), h.ID, "source.unlinked", "%s: %s", h.Name, provider.Title)
	})
}
