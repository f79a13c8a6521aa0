package importer

import (
	"maps"
	"strings"

	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// layout is what tells the files of one report from those of another.
type layout struct {
	fingerprint string
	headings    map[string]string // of the first table, by the letter of their column
}

func layoutOf(fingerprint string, tables []*sheet.Table) layout {
	l := layout{fingerprint: fingerprint, headings: map[string]string{}}
	if len(tables) == 0 {
		return l
	}

	for _, column := range tables[0].Columns {
		isNight := tables[0].Shape == sheet.DatesAcross && column.Role == vocab.Price
		if column.Text != "" && !isNight {
			l.headings[column.Letter] = column.Text
		}
	}
	return l
}

// resembles reports a report that has gained or lost a column or two: most headings of either are in both.
func (l layout) resembles(other layout) bool {
	keys := map[string]bool{}
	for _, heading := range l.headings {
		keys[vocab.Key(heading)] = true
	}

	shared := 0
	for _, heading := range other.headings {
		if keys[vocab.Key(heading)] {
			shared++
		}
	}

	widest := max(len(l.headings), len(other.headings))
	return shared > 0 && 2*shared >= widest && widest-shared <= max(1, widest/3)
}

// byHeadings names columns by their headings in this layout, for another in which their letters may differ.
func (l layout) byHeadings(options sheet.Options) sheet.Options {
	if heading, isLetter := l.headings[strings.ToUpper(options.Direct)]; isLetter {
		options.Direct = heading
	}

	given := options.Columns
	options.Columns = maps.Clone(given)
	for name, role := range given {
		heading, hasHeading := l.headings[strings.ToUpper(name)]
		if hasHeading || isColumnLetter(name) {
			delete(options.Columns, name)
		}
		if hasHeading {
			options.Columns[heading] = role
		}
	}
	return options
}

func isColumnLetter(name string) bool {
	return len(name) == 1 || len(name) == 2 && strings.EqualFold(name[:1], "A")
}
