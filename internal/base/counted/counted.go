// Package counted keeps how often each number occurs, for sets in which a few numbers occur very often.
package counted

import (
	"maps"
	"slices"
)

// Numbers is how often each number occurs. The zero value is empty, and ready for use.
type Numbers[T ~int | ~int32 | ~int64] map[T]int

// Add counts a number in so many times or, if that is negative, out.
func (n *Numbers[T]) Add(number T, times int) {
	if *n == nil {
		*n = Numbers[T]{}
	}

	(*n)[number] += times
	if (*n)[number] == 0 {
		delete(*n, number)
	}
}

// Distinct has each number once, in order.
func (n Numbers[T]) Distinct() []T { return slices.Sorted(maps.Keys(n)) }

// Spread is the least, the middle and the most of some numbers. Of none, all are zero.
type Spread[T any] struct {
	Count       int
	Least, Most T
	Median      T // of an even count, the mean of the middle two
}

// Spread takes each number as often as it occurs.
func (n Numbers[T]) Spread() Spread[T] {
	count := 0
	for _, times := range n {
		count += times
	}

	distinct := n.Distinct()
	at := func(position int) T {
		for _, number := range distinct {
			if position < n[number] {
				return number
			}
			position -= n[number]
		}
		return 0
	}
	return Spread[T]{Count: count, Least: at(0), Most: at(count - 1), Median: (at((count-1)/2) + at(count/2)) / 2}
}
