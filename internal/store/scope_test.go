package store_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAQueryReachesOnlyTheHotelsOfItsScope(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)
		run(t, db,
			`INSERT INTO accounts (id, name) VALUES (1, ''), (2, '')`,
			`INSERT INTO hotels (id, account_id, name, currency, timezone)
			VALUES (11, 1, '', '', ''), (12, 1, '', '', ''), (13, 1, '', '', ''), (21, 2, '', '', '')`,
		)

		cases := map[string]struct {
			scope store.Scope
			want  []ident.ID
		}{
			"no scope reaches all":            {scope: store.Unscoped, want: []ident.ID{11, 12, 13, 21}},
			"an account reaches its own":      {scope: store.AccountScope(1), want: []ident.ID{11, 12, 13}},
			"some hotels reach themselves":    {scope: store.HotelsScope(1, 11, 13), want: []ident.ID{11, 13}},
			"one hotel reaches itself":        {scope: store.HotelsScope(1, 12), want: []ident.ID{12}},
			"no hotels reach nothing":         {scope: store.HotelsScope(1)},
			"a scope left unset reaches none": {},
		}
		for name, c := range cases {
			got, err := store.Values[ident.ID](t.Context(), db, c.scope,
				`SELECT id FROM hotels WHERE id IN ($hotels) AND id > $1 ORDER BY id`, 0)
			servertest.Must(t, err)
			servertest.Equal(t, name, got, c.want)
		}

		if _, err := db.Exec(t.Context(), store.AccountScope(1), `DELETE FROM hotels`); err == nil {
			t.Error("a statement that ignores its scope ran")
		}
	})
}
