package importer

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
)

// corrections is what is remembered of a layout. Hotels of one group share layouts but not currencies or time
// zones, so those are kept by the hotel's own.
type corrections struct {
	Choices    Choices                           `json:"choices"`
	Currencies map[money.Currency]money.Currency `json:"currencies,omitempty"`
	Zones      map[string]string                 `json:"zones,omitempty"`
}

func (c corrections) empty() bool {
	return len(c.Currencies)+len(c.Zones) == 0 && reflect.ValueOf(c.Choices).IsZero()
}

func (c corrections) home(h *hotel.Hotel) sheet.Locale {
	home := sheet.Locale{Zone: h.Zone(), Currency: cmp.Or(c.Currencies[h.Currency], h.Currency)}
	if name := c.Zones[h.Timezone]; name != "" {
		home.Zone, _ = time.LoadLocation(name) // a file has been read with it
	}
	return home
}

func (r *run) recall(ctx context.Context, layout string) (corrections, error) {
	found, err := store.All(ctx, r.DB, store.Unscoped, func(c *corrections) []any { return []any{store.JSON(c)} },
		`SELECT corrections FROM layout_corrections WHERE account_id = $1 AND fingerprint = $2`, r.actor.Account, layout)
	if len(found) == 0 {
		return corrections{}, err
	}
	return found[0], err
}

// remember never keeps a read time or a year, which belong to one file. Nor does it keep whose a file of one
// hotel is: tomorrow's rates.xlsx may be another's.
func (r *run) remember(ctx context.Context, f *readFile) error {
	said := f.choices
	if !r.Remember || f.Layout == "" || reflect.ValueOf(said).IsZero() {
		return nil
	}
	earlier, err := r.recall(ctx, f.Layout)
	if err != nil {
		return err
	}
	if said.Forget {
		earlier = corrections{}
	}
	kept := corrections{Choices{}.withLayoutOf(said.withLayoutOf(earlier.Choices)), map[money.Currency]money.Currency{}, map[string]string{}}
	kept.Choices.Guests, kept.Choices.Match = cmp.Or(said.Guests, earlier.Choices.Guests), earlier.Choices.Match
	if len(f.Hotels) > 1 && r.Hotel == 0 {
		kept.Choices.Match = overlay(kept.Choices.Match, said.Match)
	}
	maps.Copy(kept.Currencies, earlier.Currencies)
	maps.Copy(kept.Zones, earlier.Zones)
	for _, p := range f.parts {
		if said.Currency != "" {
			kept.Currencies[p.hotel.Currency] = said.Currency
		}
		if said.TimeZone != "" {
			kept.Zones[p.hotel.Timezone] = said.TimeZone
		}
	}
	_, err = r.DB.Insert(ctx, `
		INSERT INTO layout_corrections (account_id, fingerprint, corrections) VALUES ($1, $2, $3)
		ON CONFLICT (account_id, fingerprint) DO UPDATE SET corrections = excluded.corrections`, r.actor.Account, f.Layout, store.JSON(&kept))
	return err
}
