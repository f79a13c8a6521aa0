package source

import "github.com/stayparity/stayparity/internal/parity"

// longestMinimumSought bounds the requests that one night can cost. Longer minimum stays are rare.
const longestMinimumSought = 7

// FindMinimumStay is for engines that say that a restriction keeps a stay from being sold, but not which.
// It asks about longer and longer stays, and gives the nights of the first that is on sale, or else zero.
func FindMinimumStay(stay parity.Stay, isOnSale func(parity.Stay) (bool, error)) (int, error) {
	for stay.Nights < longestMinimumSought {
		stay.Nights++

		onSale, err := isOnSale(stay)
		if err != nil {
			return 0, err
		}
		if onSale {
			return stay.Nights, nil
		}
	}
	return 0, nil
}
