package report

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
)

// StayCount is one bar of a breakdown. The largest comes first.
type StayCount struct {
	Key         string // the slug of a seller, a cause or a reason
	Label       string
	Stays       int
	SharePct    money.Percent // of the stays in this breakdown
	StaysBefore int           // in the period before, where that is reported
}

// breakdown keeps a bar for what had stays only in the period before, so that its end is seen.
func breakdown[Key ~string](now, before map[Key]int, label func(Key) string) []StayCount {
	total := 0
	keys := map[Key]bool{}
	for key, stays := range now {
		total += stays
		keys[key] = true
	}
	for key := range before {
		keys[key] = true
	}

	var bars []StayCount
	for key := range keys {
		bars = append(bars, StayCount{
			Key:         string(key),
			Label:       label(key),
			Stays:       now[key],
			SharePct:    share(now[key], max(total, 1)),
			StaysBefore: before[key],
		})
	}
	slices.SortFunc(bars, func(a, b StayCount) int { return cmp.Or(b.Stays-a.Stays, cmp.Compare(a.Key, b.Key)) })
	return bars
}
