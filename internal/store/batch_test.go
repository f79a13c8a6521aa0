package store_test

import (
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestBatchesOfAnyLengthKeepTheirRowsApart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)
		for _, upsert := range []string{"rate = excluded.rate", "rate = $2"} {
			for _, length := range []int{1, 25, 60} {
				var batch store.Batch
				var want []string
				for day := range length {
					want = append(want, upsert+string(rune('A'+day+length)))
					batch.Add(day, want[day])
				}
				err := db.Write(t.Context(), func(tx *store.Tx) error {
					return tx.ExecBatch(t.Context(),
						`INSERT INTO published_rates (currency, day, rate) VALUES (upper('czk'), $1, $2)
						ON CONFLICT (currency, day) DO UPDATE SET `+upsert, batch)
				})
				if err != nil {
					t.Fatal(err)
				}
				got, err := store.Values[string](t.Context(), db, store.Unscoped,
					`SELECT rate FROM published_rates WHERE day < $1 ORDER BY day`, length)
				if err != nil || !slices.Equal(got, want) {
					t.Errorf("%d rows with %s: got %q, %v", length, upsert, got, err)
				}
			}
		}
	})
}
