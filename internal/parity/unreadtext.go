package parity

import (
	"maps"
	"slices"
	"strings"
)

// String lists the cells that are not empty, as in "Bundle: Spa; Tier: 2". Rows that do not differ have the same text.
func (c UnreadCells) String() string {
	if c == "" {
		return ""
	}

	cells := c.byHeading()
	var parts []string
	for _, heading := range slices.Sorted(maps.Keys(cells)) {
		if cell := cells[heading]; cell != "" {
			parts = append(parts, heading+": "+withoutSeparators.Replace(cell))
		}
	}
	return strings.Join(parts, "; ")
}
