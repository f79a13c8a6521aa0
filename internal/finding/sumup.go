package finding

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// sumUp gives each of a ledger's changed cases its new summary.
func sumUp(ctx context.Context, q store.Querier, scope store.Scope, cases []*ledgerCase, today chrono.Date) error {
	var ended []*ledgerCase
	for _, c := range cases {
		if c.OpenFindings == 0 {
			ended = append(ended, c)
			continue
		}
		if err := c.updateSummary(ctx, q, scope); err != nil {
			return err
		}
	}
	return recount(ctx, q, scope, ended, today)
}

// updateSummary moves an open case's summary by the findings that changed.
func (c *ledgerCase) updateSummary(ctx context.Context, q store.Querier, scope store.Scope) error {
	if c.storedOpen == 0 {
		c.Summary = CaseSummary{} // it was of closed or dismissed findings
	}

	var open []*parity.Finding
	for _, entry := range c.changed {
		if !entry.IsNew() {
			c.Summary.count(entry.stored, -1)
		}
		if entry.Status == parity.Open {
			c.Summary.count(outlineOf(entry.Finding.Finding), 1)
			open = append(open, entry.Finding.Finding)
		}
	}

	if len(open) < c.OpenFindings {
		unchanged, err := c.nearestUnchanged(ctx, q, scope)
		if err != nil {
			return err
		}
		open = append(open, unchanged...)
	}

	slices.SortFunc(open, func(a, b *parity.Finding) int { return a.Stay.Compare(b.Stay) })
	c.Summary.complete(sampleOf(open))
	return nil
}

// nearestUnchanged loads as many of the case's other open findings as its sample can take.
func (c *ledgerCase) nearestUnchanged(
	ctx context.Context, q store.Querier, scope store.Scope,
) ([]*parity.Finding, error) {
	var changed []ident.ID
	for _, entry := range c.changed {
		if !entry.IsNew() {
			changed = append(changed, entry.ID)
		}
	}

	stored, err := findingTable.All(ctx, q, scope, `
		WHERE case_id = $1 AND status = 'open' AND NOT (id = ANY($2)) AND `+inScope+`
		ORDER BY stay_date, nights, occupancy LIMIT $3`, c.ID, store.AnyOf(changed), SampleSize)
	if err != nil {
		return nil, fmt.Errorf("loading a case's nearest findings: %w", err)
	}

	findings := make([]*parity.Finding, len(stored))
	for i := range stored {
		findings[i] = stored[i].Finding
	}
	return findings, nil
}

// recount sums cases up from all their findings: the changed ones, and those that are only stored.
func recount(ctx context.Context, q store.Querier, scope store.Scope, cases []*ledgerCase, today chrono.Date) error {
	var older []*Case
	for _, c := range cases {
		if !c.isNew {
			older = append(older, &c.Case)
		}
	}
	stored, err := loadOutlines(ctx, q, scope, older)
	if err != nil {
		return err
	}

	evidence := map[ident.ID]*parity.Finding{}
	current := make([][]outline, len(cases))
	for i, c := range cases {
		var findings []outline
		for _, entry := range c.changed {
			evidence[entry.ID] = entry.Finding.Finding
			findings = append(findings, outlineOf(entry.Finding.Finding))
		}
		for _, f := range stored[c.ID] {
			if unchanged := evidence[f.id] == nil; unchanged {
				findings = append(findings, f)
			}
		}
		current[i] = currentOf(&c.Case, findings, today)
	}

	if err := loadSamples(ctx, q, scope, current, evidence); err != nil {
		return err
	}

	for i, c := range cases {
		c.Summary = CaseSummary{}
		for _, f := range current[i] {
			c.Summary.count(f, 1)
		}

		var sample []*parity.Finding
		for _, f := range sampleOf(current[i]) {
			sample = append(sample, evidence[f.id])
		}
		c.Summary.complete(sample)
	}
	return nil
}

// loadSamples adds to evidence the findings of each case's sample that it lacks.
func loadSamples(
	ctx context.Context, q store.Querier, scope store.Scope, cases [][]outline, evidence map[ident.ID]*parity.Finding,
) error {
	var lacking []ident.ID
	for _, findings := range cases {
		for _, f := range sampleOf(findings) {
			if evidence[f.id] == nil {
				lacking = append(lacking, f.id)
			}
		}
	}
	if len(lacking) == 0 {
		return nil
	}

	loaded, err := ByIDs(ctx, q, scope, lacking)
	if err != nil {
		return err
	}
	if len(loaded) < len(lacking) {
		return fault.Missing("hotel") // findings only ever go with their hotel
	}

	for _, f := range loaded {
		evidence[f.ID] = f.Finding
	}
	return nil
}
