package portal

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/report"
	"github.com/stayparity/stayparity/internal/store"
)

// caseTable is a page of one hotel's cases.
type caseTable struct {
	Tab     tab
	Bundles []caseBundle
	Next    *string
}

// caseBundle is a group's cases, where its first one would stand, or else a case by itself.
type caseBundle struct {
	Group *cause.Group
	Rows  []caseRow
}

type caseRow struct {
	report.CaseView
	Trusts []trustCount // left out where the tab says it all
}

type trustCount struct {
	Trust    parity.Trust
	Findings int
}

// trustsOf lists the trusts that have findings, surest first.
func trustsOf(counts hotel.OpenCounts) []trustCount {
	var present []trustCount
	for _, t := range trustTabs(counts) {
		if t.Count > 0 {
			present = append(present, trustCount{Trust: t.Trust, Findings: t.Count})
		}
	}
	return present
}

func caseRowOf(c *report.CaseView) caseRow {
	return caseRow{CaseView: *c, Trusts: trustsOf(c.Summary.ByTrust)}
}

// caseTableOf puts cases that belong together side by side, except in an order that this would break.
func caseTableOf(list store.List[report.CaseView], section tab, sort finding.CaseSort) caseTable {
	table := caseTable{Tab: section, Next: list.Next}
	bundleOf := map[*cause.Group]int{}

	for _, c := range list.Items {
		row := caseRowOf(&c)
		if len(row.Trusts) == 1 && row.Trusts[0].Trust == section.Trust {
			row.Trusts = nil
		}

		if c.Group == nil || sort != finding.CasesBySize {
			table.Bundles = append(table.Bundles, caseBundle{Rows: []caseRow{row}})
			continue
		}

		i, placed := bundleOf[c.Group]
		if !placed {
			i = len(table.Bundles)
			bundleOf[c.Group] = i
			table.Bundles = append(table.Bundles, caseBundle{Group: c.Group})
		}
		table.Bundles[i].Rows = append(table.Bundles[i].Rows, row)
	}
	return table
}

const leastHorizon = 28

// Horizon is how many nights each row's strip spans: enough for every case on the page.
func (p queuePage) Horizon() int {
	nights := leastHorizon
	for _, table := range p.Cases {
		for _, bundle := range table.Bundles {
			for _, row := range bundle.Rows {
				nights = max(nights, int(row.Summary.LastNight()-row.Today)+1)
			}
		}
	}
	return nights
}

// Strip is an SVG path through the case's coming nights, one unit each.
func (r caseRow) Strip() string {
	var path strings.Builder
	for _, night := range r.Summary.Nights {
		if night >= r.Today {
			fmt.Fprintf(&path, "M%d .5h1", int(night-r.Today))
		}
	}
	return path.String()
}
