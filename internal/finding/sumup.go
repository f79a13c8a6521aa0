package finding

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// sumUp gives each case a new summary, from its changed findings and from those that are only stored.
func sumUp(ctx context.Context, q store.Querier, scope store.Scope, cases []*ledgerCase, today chrono.Date) error {
	var incomplete []*Case
	for _, c := range cases {
		if !c.holdsAllCurrent() {
			incomplete = append(incomplete, &c.Case)
		}
	}
	stored, err := loadOutlines(ctx, q, scope, incomplete)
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
		var sample []*parity.Finding
		for _, f := range sampleOf(current[i]) {
			sample = append(sample, evidence[f.id])
		}
		c.Summary = summarize(current[i], sample)
	}
	return nil
}

// holdsAllCurrent reports that the case's current findings are all among its changed ones, as they are when
// a check covers all its nights. Nothing need then be read.
func (c *ledgerCase) holdsAllCurrent() bool {
	if c.isNew {
		return true
	}

	open := 0
	for _, entry := range c.changed {
		if entry.Status == parity.Open {
			open++
		}
	}
	return open > 0 && open == c.OpenFindings
}

func sampleOf(findings []outline) []outline { return findings[:min(len(findings), SampleSize)] }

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
