package importer

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/store"
)

// remembered is the corrections that were made to one hotel's files of one layout.
type remembered struct {
	hotel   ident.ID
	layout  layout
	ofGroup bool // the file held several hotels, so the corrections are not for a file of this hotel alone
	corrections
}

// corrections is the stored part of remembered. It has no read time, year or sheet, which belong to one file.
type corrections struct {
	Choices Choices `json:"choices"`

	// What was chosen in place of the hotel's own currency and time zone, by those. So it ends if they change.
	Currencies map[money.Currency]money.Currency `json:"currencies,omitempty"`
	Zones      map[string]string                 `json:"zones,omitempty"`
}

// layoutsKept is how many of a hotel's layouts are remembered.
const layoutsKept = 20

// loadRemembered puts the newest first.
func (s *Service) loadRemembered(ctx context.Context, scope store.Scope) ([]remembered, error) {
	columns := func(r *remembered) []any {
		return []any{
			&r.hotel, &r.layout.fingerprint, store.JSON(&r.layout.headings), &r.ofGroup, store.JSON(&r.corrections),
		}
	}
	all, err := store.All(ctx, s.DB, scope, columns, `
		SELECT hotel_id, fingerprint, headings, of_group, corrections FROM import_corrections
		WHERE hotel_id IN ($hotels)
		ORDER BY saved_at DESC, hotel_id`)
	if err != nil {
		return nil, fmt.Errorf("loading the remembered corrections: %w", err)
	}
	return all, nil
}

// rememberedFor lists the corrections that may suit a layout, fitted to it. Those of that very layout come first.
func (r *run) rememberedFor(l layout) []remembered {
	var same, similar []remembered
	for _, candidate := range r.remembered {
		switch {
		case l.fingerprint != "" && candidate.layout.fingerprint == l.fingerprint:
			same = append(same, candidate)
		case candidate.layout.resembles(l):
			candidate.Choices.Options = candidate.layout.byHeadings(candidate.Choices.Options)
			if candidate.Choices.DirectSource == parity.PriceList {
				candidate.Choices.DirectSource = 0 // with one more column, such as a seller's, it may be a report
			}
			similar = append(similar, candidate)
		}
	}
	return append(same, similar...)
}

// correctionsOf picks a hotel's from a list. They are empty if it has none.
func correctionsOf(h *hotel.Hotel, list []remembered) corrections {
	for _, candidate := range list {
		if candidate.hotel == h.ID {
			return candidate.corrections
		}
	}
	return corrections{}
}

// locale is what stands in where a file of the hotel names no currency or time zone.
func (c corrections) locale(h *hotel.Hotel) sheet.Locale {
	locale := sheet.Locale{Zone: h.Zone(), Currency: cmp.Or(c.Currencies[h.Currency], h.Currency)}
	if name := c.Zones[h.Timezone]; name != "" {
		locale.Zone, _ = time.LoadLocation(name) // a file has been read with it
	}
	return locale
}

// usualCodePage is that of the country in which most of the hotels are.
func usualCodePage(hotels []*hotel.Hotel) string {
	commonest := grid.DefaultCodePage
	counts := map[string]int{}
	for _, h := range hotels {
		codePage := grid.CodePageOf(h.Country())
		counts[codePage]++
		if counts[codePage] > counts[commonest] {
			commonest = codePage
		}
	}
	return commonest
}

// rememberedCodePage is the last one chosen for any of the hotels, or empty. Unlike other corrections it cannot go
// by the layout, which is not known until the text is decoded.
func (r *run) rememberedCodePage(hotels []*hotel.Hotel) string {
	for _, candidate := range ofHotels(slices.Clone(r.remembered), hotels) {
		if candidate.Choices.Encoding != "" && (candidate.ofGroup || len(hotels) == 1) {
			return candidate.Choices.Encoding
		}
	}
	return ""
}

// remember keeps a file's choices for one of its hotels.
func (r *run) remember(ctx context.Context, f *readFile, h *hotel.Hotel) error {
	if !r.Remember || f.layout.fingerprint == "" || reflect.ValueOf(f.said).IsZero() {
		return nil
	}

	// Whose a file of one hotel is goes unremembered: tomorrow's rates.xlsx may be another's.
	ofGroup := len(f.Hotels) > 1
	kept := corrections{Choices: Choices{}.over(f.InForce)}
	if !ofGroup {
		kept.Choices.Match = nil
	}

	earlier := correctionsOf(h, f.remembered)
	kept.Choices.Guests = f.InForce.Guests
	kept.Currencies, kept.Zones = earlier.Currencies, earlier.Zones
	if f.said.Currency != "" {
		kept.Currencies = map[money.Currency]money.Currency{h.Currency: f.said.Currency}
	}
	if f.said.TimeZone != "" {
		kept.Zones = map[string]string{h.Timezone: f.said.TimeZone}
	}

	err := r.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Insert(ctx, `
			INSERT INTO import_corrections (hotel_id, fingerprint, of_group, headings, corrections, saved_at)
			VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (hotel_id, fingerprint, of_group) DO UPDATE
			SET headings = excluded.headings, corrections = excluded.corrections, saved_at = excluded.saved_at`,
			h.ID, f.layout.fingerprint, ofGroup, store.JSON(&f.layout.headings), store.JSON(&kept), r.now)
		if err != nil {
			return err
		}

		_, err = tx.Exec(ctx, h.Scope(), `
			DELETE FROM import_corrections
			WHERE hotel_id IN ($hotels) AND fingerprint NOT IN (
				SELECT fingerprint FROM import_corrections WHERE hotel_id IN ($hotels)
				ORDER BY saved_at DESC LIMIT $1)`,
			layoutsKept)
		return err
	})
	if err != nil {
		return fmt.Errorf("remembering the corrections: %w", err)
	}
	return nil
}

// isEmpty reports corrections that were forgotten, and now change nothing.
func (c corrections) isEmpty() bool {
	return len(c.Currencies) == 0 && len(c.Zones) == 0 && reflect.ValueOf(c.Choices).IsZero()
}

// sameAs picks the entries of a list that read a file as r does.
func (r remembered) sameAs(list []remembered) []remembered {
	return slices.DeleteFunc(slices.Clone(list), func(other remembered) bool { return !r.readsLike(other) })
}

func (r remembered) readsLike(other remembered) bool {
	return r.ofGroup == other.ofGroup && reflect.DeepEqual(r.Choices, other.Choices)
}
