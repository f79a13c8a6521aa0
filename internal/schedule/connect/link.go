package connect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/language"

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

// LinkChange says which hotel at a provider is this one.
type LinkChange struct {
	Reference source.Values `json:"reference" doc:"From a search, or by the names in referenceFields."`
	Name      string        `json:"name,omitzero" doc:"What the provider calls the hotel."`
}

// SourceLink is a hotel's way to one source. It has at most one each to Google, its engine and a seller's page.
type SourceLink struct {
	Provider string        `json:"provider"`
	Title    string        `json:"title"`
	Reads    parity.Source `json:"reads"`
	LinkChange
	LinkedAt  chrono.Instant `json:"linkedAt"`
	Allowance int            `json:"readsLeft" doc:"The hotel's part of what is left of this month's budget. Zero at a free provider."`

	hotel  ident.ID
	share  int
	health `json:"-"`
}

func (l *SourceLink) provider() *source.Provider { return providers.Named(l.Provider) }

var links = store.Table[SourceLink]{
	Name: "source_links", Select: "hotel_id, source, provider, reference, name, linked_at, share, allowance, failures, last_failure, rest_until, without_direct",
	Columns: func(l *SourceLink) []any {
		return []any{&l.hotel, store.Named(&l.Reads), &l.Provider, store.JSON(&l.Reference), &l.Name, &l.LinkedAt, &l.share, &l.Allowance,
			&l.failures, &l.lastFailure, &l.restUntil, &l.withoutDirect}
	},
}

// Link connects a hotel to a provider, in place of any other that reads the same source.
func (s *Service) Link(ctx context.Context, actor account.Actor, hotelID ident.ID, providerName string, change LinkChange) error {
	return s.changeHotel(ctx, actor, hotelID, func(tx *store.Tx, h hotel.Hotel) error {
		provider, err := providerNamed(providerName)
		if err != nil {
			return err
		}
		reference, err := provider.Hotel.Clean(change.Reference)
		if err != nil {
			return err
		}
		if err := fault.CheckName("name", cmp.Or(change.Name, h.Name)); err != nil {
			return err
		}
		if _, err := findKey(ctx, tx, actor.Account, provider); err != nil {
			return err
		}
		// Saving the same link again must not make its nights count as unread.
		_, err = tx.Exec(ctx, store.Unscoped, `DELETE FROM source_links WHERE hotel_id = $1 AND source = $2 AND (provider <> $3 OR reference <> $4)`,
			hotelID, provider.Reads.String(), provider.Name, spell(reference))
		if err != nil {
			return err
		}
		_, err = tx.Insert(ctx, `
			INSERT INTO source_links (hotel_id, source, account_id, provider, reference, name, linked_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (hotel_id, source) DO UPDATE SET name = $6, rest_until = 0`,
			hotelID, provider.Reads.String(), actor.Account, provider.Name, spell(reference), change.Name, s.Now())
		if err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "source.linked", "%s: %s", h.Name, provider.Title)
	})
}

// spell gives equal references equal text.
func spell(reference source.Values) string {
	text, _ := json.Marshal(reference, json.Deterministic(true)) // its values were checked to be UTF-8
	return string(text)
}

// Unlink stops reading a hotel through a provider. Its findings stay.
func (s *Service) Unlink(ctx context.Context, actor account.Actor, hotelID ident.ID, providerName string) error {
	return s.changeHotel(ctx, actor, hotelID, func(tx *store.Tx, h hotel.Hotel) error {
		provider, err := providerNamed(providerName)
		if err != nil {
			return err
		}
		deleted, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM source_links WHERE hotel_id = $1 AND provider = $2`, hotelID, provider.Name)
		if err != nil || deleted == 0 {
			return cmp.Or(err, fault.Missing("link"))
		}
		return actor.Audit(ctx, tx, s.Now(), "source.unlinked", "%s: %s", h.Name, provider.Title)
	})
}

// MaxNights is how far ahead a plan can reach.
const MaxNights = 365

// CheckPlan is which stays a hotel has read.
type CheckPlan struct {
	Nights     int    `json:"nightsAhead" minimum:"1" maximum:"365" doc:"From tonight on. At first 90."`
	PartySizes []int  `json:"partySizes" doc:"Numbers of guests. At first 2 alone."`
	Country    string `json:"country,omitzero" example:"DE" doc:"Where to shop from on Google, as in ISO 3166. Without one, Germany, where prices are shown with taxes."`
}

func defaultPlan() CheckPlan { return CheckPlan{Nights: 90, PartySizes: []int{2}, Country: "DE"} }

func (p CheckPlan) clean() (CheckPlan, error) {
	if p.Nights < 1 || p.Nights > MaxNights {
		return p, fault.Field("nightsAhead", "must be from 1 to %d", MaxNights)
	}
	p.PartySizes = slices.Compact(slices.Sorted(slices.Values(p.PartySizes)))
	if len(p.PartySizes) == 0 || p.PartySizes[0] < 1 || slices.Max(p.PartySizes) > parity.MaxGuests {
		return p, fault.Field("partySizes", "must list at least one number of guests, each from 1 to %d", parity.MaxGuests)
	}
	region, err := language.ParseRegion(cmp.Or(strings.TrimSpace(p.Country), defaultPlan().Country))
	if region = region.Canonicalize(); err != nil || !region.IsCountry() {
		return p, fault.Field("country", "must be a country's ISO 3166 code, such as DE")
	}
	p.Country = region.String()
	return p, nil
}

// SetPlan changes which stays are read.
func (s *Service) SetPlan(ctx context.Context, actor account.Actor, hotelID ident.ID, typed CheckPlan) error {
	return s.changeHotel(ctx, actor, hotelID, func(tx *store.Tx, _ hotel.Hotel) error {
		plan, err := typed.clean()
		if err == nil {
			_, err = tx.Exec(ctx, store.Unscoped, `UPDATE schedules SET plan = $2 WHERE hotel_id = $1`, hotelID, store.JSON(&plan))
		}
		return err
	})
}

// changeHotel also makes the hotel due, so that it is planned anew.
func (s *Service) changeHotel(ctx context.Context, actor account.Actor, hotelID ident.ID, work func(*store.Tx, hotel.Hotel) error) error {
	return s.change(ctx, actor.Account, func(tx *store.Tx) error {
		h, err := hotel.Find(ctx, tx, actor, account.Member, hotelID)
		if err != nil {
			return err
		}
		_, err = tx.Insert(ctx, `INSERT INTO schedules (hotel_id, account_id, plan, due_at) VALUES ($1, $2, $3, $4) ON CONFLICT (hotel_id) DO UPDATE SET due_at = $4`,
			hotelID, actor.Account, store.JSON(new(defaultPlan())), s.Now())
		if err != nil {
			return err
		}
		return work(tx, h)
	})
}
