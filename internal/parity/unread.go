package parity

import (
	"maps"
	"slices"
	"strings"
)

// UnreadCells is a row's cells in the columns that the importer did not understand. They may hide a difference
// between two offers. It is one string, so that offers can be compared with ==.
type UnreadCells string

// These are ASCII's own separators, which the constructor removes from headings and cells.
const (
	columnSeparator  = "\x1e"
	headingSeparator = "\x1f"
)

var withoutSeparators = strings.NewReplacer(columnSeparator, " ", headingSeparator, " ")

// NewUnreadCells takes one cell for each heading. Empty cells count too.
func NewUnreadCells(headings, cells []string) UnreadCells {
	var text strings.Builder
	for i, heading := range headings {
		text.WriteString(withoutSeparators.Replace(heading))
		text.WriteString(headingSeparator)
		text.WriteString(withoutSeparators.Replace(cells[i]))
		text.WriteString(columnSeparator)
	}
	return UnreadCells(text.String())
}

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

// Differing lists the headings under which two offers differ. A column that one lacks counts as empty, also if it
// is no row of a file: nothing says that a provider's price has the "Package" that a file's has.
func (c UnreadCells) Differing(other UnreadCells) []string {
	if c == other {
		return nil
	}

	ours, theirs := c.byHeading(), other.byHeading()
	var headings []string
	for _, cells := range []map[string]string{ours, theirs} {
		for heading := range cells {
			if ours[heading] != theirs[heading] {
				headings = append(headings, heading)
			}
		}
	}

	slices.Sort(headings)
	return slices.Compact(headings)
}

// mergedWith is the cells of a price that two rows add up to. Where they differ, it differs from both.
func (c UnreadCells) mergedWith(other UnreadCells) UnreadCells {
	differing := c.Differing(other)
	if len(differing) == 0 {
		return c
	}

	ours, theirs := c.byHeading(), other.byHeading()
	for _, heading := range differing {
		ours[heading] += " / " + theirs[heading]
	}

	headings := slices.Sorted(maps.Keys(ours))
	cells := make([]string, len(headings))
	for i, heading := range headings {
		cells[i] = ours[heading]
	}
	return NewUnreadCells(headings, cells)
}

func (c UnreadCells) byHeading() map[string]string {
	cells := map[string]string{}
	for column := range strings.SplitSeq(string(c), columnSeparator) {
		heading, cell, _ := strings.Cut(column, headingSeparator)
		if earlier := cells[heading]; earlier != "" { // two columns can have one heading
			cell = earlier + headingSeparator + cell
		}
		cells[heading] = cell
	}
	return cells
}
