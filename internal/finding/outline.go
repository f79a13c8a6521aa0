package finding

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// outline is what the columns of a finding say of it, without its evidence.
type outline struct {
	id     ident.ID
	caseID ident.ID
	stay   parity.Stay
	status parity.Status
	trust  parity.Trust
	gapPct money.Percent
	readAt chrono.Instant
}

func outlineOf(f *parity.Finding) outline {
	return outline{
		id:     f.ID,
		stay:   f.Stay,
		status: f.Status,
		trust:  f.Latest.Trust,
		gapPct: f.Latest.DeltaPct(),
		readAt: f.Latest.At,
	}
}

// loadOutlines reads, for each case, the findings that may be among its current ones. Of an open case, those
// are only the open ones, so a long history costs it nothing.
func loadOutlines(
	ctx context.Context, q store.Querier, scope store.Scope, cases []*Case,
) (map[ident.ID][]outline, error) {
	idsWhere := map[string][]ident.ID{}
	for _, c := range cases {
		condition := "TRUE"
		if c.Status() == CaseOpen {
			condition = "status = 'open'"
		}
		idsWhere[condition] = append(idsWhere[condition], c.ID)
	}

	columns := func(o *outline) []any {
		return []any{
			&o.id, &o.caseID, &o.stay.Date, &o.stay.Nights, &o.stay.Occupancy,
			store.Named(&o.status), &o.trust, &o.gapPct, &o.readAt,
		}
	}
	byCase := map[ident.ID][]outline{}
	keep := func(o *outline) error {
		byCase[o.caseID] = append(byCase[o.caseID], *o)
		return nil
	}

	for condition, ids := range idsWhere {
		err := store.Each(ctx, q, scope, columns, keep, `
			SELECT id, case_id, stay_date, nights, occupancy, status, trust, gap_pct, read_at FROM findings
			WHERE case_id = ANY($1) AND `+condition+` AND `+inScope, store.AnyOf(ids))
		if err != nil {
			return nil, fmt.Errorf("loading the findings of cases: %w", err)
		}
	}
	return byCase, nil
}

// currentOf picks a case's current findings, as CaseSummary defines them, in order of stay.
// It reorders and overwrites the given ones.
func currentOf(c *Case, findings []outline, today chrono.Date) []outline {
	isWithdrawn := func(f outline) bool { return f.status == parity.Withdrawn }
	allWithdrawn := !slices.ContainsFunc(findings, func(f outline) bool { return !isWithdrawn(f) })

	findings = slices.DeleteFunc(findings, func(f outline) bool {
		switch c.Status() {
		case CaseOpen:
			return f.status != parity.Open
		case CaseDismissed:
			return f.status != parity.Dismissed || f.stay.Date < today
		default:
			return isWithdrawn(f) && !allWithdrawn
		}
	})

	// Of the findings on one stay, the newest comes first and is kept.
	slices.SortFunc(findings, func(a, b outline) int {
		return cmp.Or(a.stay.Compare(b.stay), cmp.Compare(b.id, a.id))
	})
	return slices.CompactFunc(findings, func(a, b outline) bool { return a.stay == b.stay })
}

// CurrentOfCase loads a case's current findings, as CaseSummary defines them: the nearest stays, up to a limit.
func CurrentOfCase(
	ctx context.Context, q store.Querier, scope store.Scope, c *Case, today chrono.Date, limit int,
) ([]Finding, error) {
	outlines, err := loadOutlines(ctx, q, scope, []*Case{c})
	if err != nil {
		return nil, err
	}

	current := currentOf(c, outlines[c.ID], today)
	var ids []ident.ID
	for _, f := range current[:min(len(current), limit)] {
		ids = append(ids, f.id)
	}

	findings, err := ByIDs(ctx, q, scope, ids)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(findings, func(a, b Finding) int { return a.Stay.Compare(b.Stay) })
	return findings, nil
}
