package sheet

import "strings"

// maxCached keeps a cache from growing with the file.
const maxCached = 100_000

// cache holds what is slow to work out from a cell's text, which comes again and again.
type cache[V any] map[string]V

func (c cache[V]) put(text string, value V) {
	if len(c) >= maxCached {
		clear(c)
	}
	c[strings.Clone(text)] = value
}
