package store_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestSQLiteTakesTheIndexThatWalksTheLeastHistory(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	hotel, group := store.HotelsScope(1, 2), store.AccountScope(1)

	queries := []struct {
		scope       store.Scope
		rows, index string
	}{
		{hotel, `findings WHERE status = 'open'`, "one_open_finding"},
		{group, `findings WHERE status = 'open'`, "one_open_finding"},
		{hotel, `findings WHERE status = 'open' AND stay_date = ANY($1)`, "one_open_finding"},
		{hotel, `findings WHERE status = 'open' AND stay_date BETWEEN 1 AND 2`, "one_open_finding"},
		{group, `findings WHERE stay_date BETWEEN 1 AND 2`, "findings_by_night"},
		{hotel, `findings WHERE closed_at > 0 AND closed_at > 1`, "findings_by_closing"},
		{group, `findings WHERE TRUE`, "findings_of_hotel"},
		{group, `cases WHERE open_findings > 0`, "open_cases"},
		{hotel, `cases WHERE (open_findings > 0 OR dismissed_until > 0)`, "live_cases"},
	}
	step := func(detail *string) []any { return []any{new(int), new(int), new(int), detail} }

	for _, query := range queries {
		plan, err := store.All(t.Context(), db, query.scope, step,
			`EXPLAIN QUERY PLAN SELECT * FROM `+query.rows+` AND hotel_id IN ($hotels)`, store.AnyOf([]int{1, 2}))
		if err != nil || !strings.Contains(plan[0], "INDEX "+query.index) {
			t.Errorf("%s: %q, %v", query.rows, plan, err)
		}
	}
}

func TestAWriteWaitsForOnlyOneOfACrowd(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	servertest.Eventually(t, "an idle writer", func() bool { return db.Pool().Stats().InUse == 0 })

	const crowd = 8
	writing := make(chan string)
	var writers sync.WaitGroup
	write := func(name string, how func(context.Context, func(*store.Tx) error) error) {
		work := func(*store.Tx) error {
			writing <- name // it holds the writer until the test has looked
			writing <- name
			return nil
		}
		writers.Go(func() { _ = how(t.Context(), work) }) // a failure leaves the order short
	}

	for range crowd {
		write("crowd", db.WriteInTurn)
	}
	<-writing

	waits := db.Pool().Stats().WaitCount
	write("other", db.Write)
	servertest.Eventually(t, "the other write waiting", func() bool { return db.Pool().Stats().WaitCount > waits })

	<-writing
	servertest.Equal(t, "the next to write", <-writing, "other")

	go func() { writers.Wait(); close(writing) }()
	for range writing { //nolint:revive // it lets the rest finish
	}
}
