package ident

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestIDsGrowAsNumbersAndAsText(t *testing.T) {
	source, last := NewSource(7), ID(0)
	for range 5000 {
		id := source.New()
		if id <= last || id.String() <= last.String() || Parse(id.String()) != id {
			t.Fatalf("%s (%d) after %s (%d)", id, id, last, last)
		}
		last = id
	}
}

func TestNoIDIsHandedOutTwice(t *testing.T) {
	sources, ids := []*Source{NewSource(1), NewSource(2)}, make([]ID, 8000)
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for i := worker; i < len(ids); i += 4 {
				ids[i] = sources[worker%2].New()
			}
		})
	}
	group.Wait()
	if distinct := slices.Compact(slices.Sorted(slices.Values(ids))); len(distinct) != len(ids) {
		t.Errorf("%d of %d are distinct", len(distinct), len(ids))
	}
}

func TestAClockInThePastStillGivesIDs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := NewSource(0)
		if first, second := source.New(), source.New(); first <= 0 || second <= first {
			t.Errorf("in %d: %d, then %d", time.Now().Year(), first, second)
		}
	})
}

func TestOnlyAnIDsOwnSpellingIsRead(t *testing.T) {
	text := ID(0x0abcdef012345678).String()
	for _, other := range []string{
		"", "42", strings.ToUpper(text), text + "0", text[:12] + "z", text[:5] + "\n" + text[5:],
	} {
		if id := Parse(other); id != 0 {
			t.Errorf("%q is read as %d", other, id)
		}
	}
}
