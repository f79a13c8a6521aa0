package connect

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// linkOrigin is a hotel at a provider that has been linked, now or earlier. Its id marks what was read of it.
type linkOrigin struct {
	id           ident.ID
	providerName string
	LinkChange
}

var linkOrigins = store.Table[linkOrigin]{
	Name:    "link_origins",
	Select:  "id, provider, reference, name",
	Columns: func(o *linkOrigin) []any { return []any{&o.id, &o.providerName, store.JSON(&o.Reference), &o.Name} },
}

// isSameHotel reports that a new link names the hotel that this one named.
func (o *linkOrigin) isSameHotel(provider *source.Provider, change LinkChange) bool {
	sameID := o.Reference[source.HotelIDField] == change.Reference[source.HotelIDField]
	if provider.Name == o.providerName {
		return sameID
	}

	// Another provider of Google may have ids of its own, but it has Google's names.
	return provider.Reads == parity.Google && (sameID || o.Name != "" && o.Name == change.Name)
}

// isCorrectedBy reports that a new link shows this one to have named the wrong hotel.
// A hotel that moves to another booking engine was linked rightly before.
func (o *linkOrigin) isCorrectedBy(provider *source.Provider, change LinkChange) bool {
	movedEngines := provider.Reads == parity.BookingEngine && provider.Name != o.providerName
	return !movedEngines && !o.isSameHotel(provider, change)
}

// originFor gives the id to mark a new link's readings with, and flags the earlier links that it corrects.
func originFor(
	ctx context.Context, tx *store.Tx, h hotel.Hotel, provider *source.Provider, change LinkChange,
) (ident.ID, error) {
	earlier, err := linkOrigins.All(ctx, tx, h.Scope(),
		`WHERE hotel_id IN ($hotels) AND source = $1 AND NOT wrong`, provider.Reads.String())
	if err != nil {
		return 0, err
	}

	id := tx.NewID()
	var wrong []ident.ID
	for _, origin := range earlier {
		if origin.isSameHotel(provider, change) {
			id = origin.id
		} else if origin.isCorrectedBy(provider, change) {
			wrong = append(wrong, origin.id)
		}
	}

	_, err = tx.Exec(ctx, h.Scope(),
		`UPDATE link_origins SET wrong = TRUE WHERE hotel_id IN ($hotels) AND id = ANY($1)`, store.AnyOf(wrong))
	if err != nil {
		return 0, err
	}

	_, err = tx.Insert(ctx, `
		INSERT INTO link_origins (hotel_id, id, source, provider, reference, name) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (hotel_id, id) DO UPDATE SET provider = $4, reference = $5, name = $6`,
		h.ID, id, provider.Reads.String(), provider.Name, store.JSON(&change.Reference), change.Name)
	return id, err
}

// takeBackWrongLinks removes what was read of wrong hotels, and withdraws the findings that rest on it.
// It lists the origins that it dealt with.
func (s *Service) takeBackWrongLinks(ctx context.Context, h hotel.Hotel) ([]ident.ID, error) {
	wrong, err := store.Values[ident.ID](ctx, s.DB, h.Scope(),
		`SELECT id FROM link_origins WHERE hotel_id IN ($hotels) AND wrong`)
	if err != nil {
		return nil, fmt.Errorf("finding the wrong links: %w", err)
	}

	for _, id := range wrong {
		origin := parity.Origin{Kind: parity.FromLink, ID: id}
		if _, err := s.Monitor.TakeBack(ctx, account.System(h.Account), h.ID, origin); err != nil {
			return nil, fmt.Errorf("taking back a wrong link's prices: %w", err)
		}
	}
	return wrong, nil
}

// ForgetWrongLinks ends what Link began, in the job of the hotel's slot. A read of the wrong hotel may have been
// under way then, or the server may have stopped.
func (s *Service) ForgetWrongLinks(ctx context.Context, h *Hotel) error {
	wrong, err := s.takeBackWrongLinks(ctx, h.Hotel)
	if err != nil || len(wrong) == 0 {
		return err
	}

	h.Memory.ForgetLearnt()
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := h.SaveMemory(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, h.Scope(),
			`DELETE FROM link_origins WHERE hotel_id IN ($hotels) AND id = ANY($1)`, store.AnyOf(wrong))
		if err != nil {
			return fmt.Errorf("forgetting the wrong links: %w", err)
		}
		return nil
	})
}
