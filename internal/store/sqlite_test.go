package store_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/sync/errgroup"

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
		{group, `cases WHERE open_findings > 0 AND seller = 'booking'`, "open_cases"},
		{group, `cases WHERE seller <> '' AND seller = 'booking'`, "cases_by_seller"},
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

func TestAWriteGoesAheadOfAWaitingCrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := storetest.Open(t, storetest.SQLite(t))
		synctest.Wait()

		var order []string
		letGo := make(chan struct{})
		holding := func(name string) func(*store.Tx) error {
			return func(*store.Tx) error {
				order = append(order, name)
				<-letGo
				return nil
			}
		}

		var writers errgroup.Group
		for range 8 {
			writers.Go(func() error { return db.WriteInTurn(t.Context(), holding("crowd")) })
		}
		synctest.Wait()
		writers.Go(func() error { return db.Write(t.Context(), holding("other")) })
		synctest.Wait()

		close(letGo)
		if err := writers.Wait(); err != nil || slices.Index(order, "other") != 1 {
			t.Errorf("they wrote in the order %q, %v", order, err)
		}
	})
}
