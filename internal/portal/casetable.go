package portal

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/store"
)

// caseTable is a page of cases, with those that belong together side by side.
type caseTable struct {
	Tab     tab
	Bundles []caseBundle
	Next    *string

	lastNight chrono.Date
}

// caseBundle is a group's cases, where its first one would stand, or else a case by itself.
type caseBundle struct {
	Group *cases.CaseGroup
	Rows  []caseRow
}

type caseRow struct {
	cases.Case
	Trusts []trustCount // left out where the tab says it all
	Strip  string       // an SVG path through its coming nights, one unit each
}

type trustCount struct {
	Trust    parity.Trust
	Findings int
}

// trustsOf is surest first.
func trustsOf(counts hotel.OpenCounts) (present []trustCount) {
	for _, t := range trustTabs(counts) {
		if t.Count > 0 {
			present = append(present, trustCount{t.Trust, t.Count})
		}
	}
	return present
}

const leastHorizon = 28

// Horizon is how many nights each row's strip spans: enough for every case on the page.
func (p queuePage) Horizon(today chrono.Date) int {
	nights := leastHorizon
	for _, table := range p.Cases {
		nights = max(nights, int(table.lastNight-today)+1)
	}
	return nights
}

func caseTableOf(list store.List[cases.Case], of tab, today chrono.Date) caseTable {
	table, places := caseTable{Tab: of, Next: list.Next}, map[ident.ID]int{}
	for _, c := range list.Items {
		row := caseRow{c, trustsOf(c.ByTrust), stripOf(c.EachNight, today)}
		if len(row.Trusts) == 1 && row.Trusts[0].Trust == of.Trust {
			row.Trusts = nil
		}
		table.lastNight = max(table.lastNight, c.LastNight)
		leader := c.ID
		if c.Group != nil {
			leader = c.Group.ID
		}
		if _, placed := places[leader]; !placed {
			places[leader], table.Bundles = len(table.Bundles), append(table.Bundles, caseBundle{Group: c.Group})
		}
		bundle := &table.Bundles[places[leader]]
		bundle.Rows = append(bundle.Rows, row)
	}
	return table
}

func stripOf(nights []chrono.Date, today chrono.Date) string {
	var path strings.Builder
	for _, night := range nights {
		if night >= today {
			fmt.Fprintf(&path, "M%d .5h1", int(night-today))
		}
	}
	return path.String()
}
