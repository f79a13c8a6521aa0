package store_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestBatchesOfAnyLengthKeepTheirRowsApart(t *testing.T) {
	eachConnection(t, func(t *testing.T, at store.Location) {
		db := storetest.Open(t, at)
		for _, upsert := range []string{"rate = excluded.rate", "rate = $3"} {
			for _, length := range []int{1, 25, 60} {
				var batch store.Batch
				var want []string
				for day := range length {
					want = append(want, upsert+string(rune('A'+day+length)))
					batch.Add("CZK", day, want[day])
				}
				err := db.Write(t.Context(), func(tx *store.Tx) error {
					return tx.ExecBatch(t.Context(),
						`INSERT INTO published_rates (currency, day, rate) VALUES ($1, $2, $3)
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

func TestABatchOfQueriesGivesEachRunItsOwnRows(t *testing.T) {
	eachConnection(t, func(t *testing.T, at store.Location) {
		const query = `SELECT day FROM published_rates WHERE day >= $1 ORDER BY day LIMIT $2`
		columns := func(day *chrono.Date) []any { return []any{day} }

		var got [][]chrono.Date
		err := storetest.Open(t, at).Write(t.Context(), func(tx *store.Tx) error {
			// The arguments are not in the order of the columns, and must still reach the right ones.
			var rates store.Batch
			for day := range 30 {
				rates.Add(day, "CZK", "25")
			}
			err := tx.ExecBatch(t.Context(), `INSERT INTO published_rates (currency, day, rate) VALUES ($2, $1, $3)`, rates)
			if err != nil {
				return err
			}

			got, err = store.AllOfBatch(t.Context(), tx, columns, query, store.Batch{{3, 2}, {99, 2}, {29, 5}})
			return err
		})

		if want := [][]chrono.Date{{3, 4}, nil, {29}}; err != nil || !cmp.Equal(got, want) {
			t.Errorf("got %d, %v", got, err)
		}
	})
}
