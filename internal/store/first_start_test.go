package store_test

import (
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestFirstStartSideBySide(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		var opens errgroup.Group
		for range 4 {
			opens.Go(func() error {
				db, err := store.Open(t.Context(), at)
				if err == nil {
					db.Close()
				}
				return err
			})
		}
		if err := opens.Wait(); err != nil {
			t.Fatal(err)
		}
	})
}
