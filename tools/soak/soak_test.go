package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/internal/store/storetest"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "stayparity-soak-")
	if err == nil {
		binary, err = rig.Build(folder)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	storetest.Main(m)
	_ = os.RemoveAll(folder)
}

// Most of a quick soak is the wait for leases to end, so it runs on both databases at once, behind the other tests.
func TestAQuickSoakLosesNothingAndCatchesUp(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()

	databases := []database{sqlite, postgres}
	results, errs := make([]*result, len(databases)), make([]error, len(databases))
	var soaks sync.WaitGroup
	for i, on := range databases {
		soaks.Go(func() { results[i], errs[i] = soak{binary: binary, database: on, kills: 2, seed: 1}.run(ctx) })
	}
	t.Parallel()
	soaks.Wait()

	for i, on := range databases {
		t.Run(string(on), func(t *testing.T) {
			if errors.Is(errs[i], localpg.ErrNotInstalled) {
				storetest.SkipOrFail(t, errs[i].Error())
			}
			must(t, errs[i])
			t.Log(results[i])
			must(t, results[i].broken)
			if results[i].endings["delivered"] == 0 || results[i].caughtUp == 0 {
				t.Error("nothing was delivered, or nothing had to be caught up")
			}
		})
	}
}
