package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

type thing struct {
	ID   ident.ID
	Rank int
}

var things = store.Table[thing]{
	Name:    "things",
	Select:  "id, rank",
	Columns: func(row *thing) []any { return []any{&row.ID, &row.Rank} },
	ID:      func(row *thing) ident.ID { return row.ID },
}

func openWithThings(t *testing.T, at store.Location) *store.DB {
	db := storetest.Open(t, at)
	run(t, db,
		`CREATE TABLE things (id BIGINT PRIMARY KEY, rank INTEGER NOT NULL)`,
		`INSERT INTO things VALUES (1, 20), (2, 10), (3, 20), (4, 10), (5, 20), (6, 30)`,
	)
	return db
}

func TestAListAndALockMeanTheSameOnBothDatabases(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := openWithThings(t, at)

		for want, ids := range map[int][]ident.ID{0: nil, 2: {1, 6, 7}} {
			found, err := things.All(t.Context(), db, store.Unscoped,
				`WHERE id = ANY($1) FOR UPDATE SKIP LOCKED`, store.AnyOf(ids))
			servertest.Must(t, err)
			servertest.Equal(t, "rows", len(found), want)
		}
	})
}

func TestAFailedTransactionLeavesNothingAndTellsNobody(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := openWithThings(t, at)

		err := db.Write(t.Context(), func(tx *store.Tx) error {
			tx.AfterCommit(func() { t.Error("the commit was announced") })
			return tx.ExecBatch(t.Context(),
				`INSERT INTO things (id, rank) VALUES ($1, $2)`, store.Batch{{7, 0}, {1, 0}})
		})
		if !store.IsDuplicate(err) {
			t.Errorf("a duplicate gave %v", err)
		}

		_, err = things.One(t.Context(), db, store.Unscoped, `WHERE id = 7`)
		if !fault.Is(store.OrMissing(err, "thing"), fault.NotFound) {
			t.Errorf("a row that was rolled back gave %v", err)
		}
	})
}

func TestPagesHoldEachRowOnceInEveryOrder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db := openWithThings(t, at)
		var where store.Where
		where.And("rank BETWEEN ? AND ?", 0, 99)

		wants := map[store.Order]string{
			{}:                            "65 43 21",
			{By: "rank"}:                  "65 31 42",
			{By: "rank", Ascending: true}: "24 13 56",
		}
		for order, want := range wants {
			var pages []string
			for next := new(""); next != nil; {
				list, err := things.List(t.Context(), db, store.Unscoped, where, order,
					store.Page{Limit: 2, Cursor: *next})
				servertest.Must(t, err)
				pages = append(pages, fmt.Sprintf("%d%d", list.Items[0].ID, list.Items[1].ID))
				next = list.Next
			}
			servertest.Equal(t, "pages", strings.Join(pages, " "), want)
		}
	})
}
