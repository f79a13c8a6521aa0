package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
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

// loss is the stays lost to one seller for one likely cause.
type loss struct {
	seller parity.Channel
	cause  cause.Cause
	stays  int
}

// lossesIn gives a lost stay the likely cause of its finding's case.
func (s *Service) lossesIn(ctx context.Context, spans []span) ([]loss, error) {
	columns := func(l *loss) []any { return []any{&l.seller, &l.cause, &l.stays} }

	losses, err := allIn(ctx, s.DB, spans, columns, `
		SELECT lost_to, coalesce((SELECT cause FROM cases WHERE cases.id = lost_case), 'unknown'), sum(lost_stays)
		FROM (
			SELECT lost_case, lost_to, count(*) AS lost_stays FROM stays
			WHERE `+inSpan+` AND result = 'loss'
			GROUP BY lost_case, lost_to
		) AS by_case
		GROUP BY 1, 2`)
	if err != nil {
		return nil, fmt.Errorf("counting a period's losses: %w", err)
	}
	return losses, nil
}

func lossesBySeller(losses []loss) map[parity.Channel]int {
	stays := map[parity.Channel]int{}
	for _, l := range losses {
		stays[l.seller] += l.stays
	}
	return stays
}

func lossesByCause(losses []loss) map[cause.Cause]int {
	stays := map[cause.Cause]int{}
	for _, l := range losses {
		stays[l.cause] += l.stays
	}
	return stays
}
