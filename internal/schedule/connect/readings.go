package connect

import (
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// OwnPrice is the hotel's cheapest price among readings that can be compared, or zero if there is none.
func OwnPrice(readings []parity.Reading) money.Minor {
	var cheapest money.Minor
	for _, r := range readings {
		isComparable := r.Channel == parity.Direct && !r.SoldOut && r.Exclusion() == ""
		if isComparable && (cheapest == 0 || r.Price < cheapest) {
			cheapest = r.Price
		}
	}
	return cheapest
}

// MinNights is the minimum stay that the hotel gives for not selling a stay, or zero.
func MinNights(readings []parity.Reading) int {
	for _, r := range readings {
		if r.Channel == parity.Direct && r.SoldOut {
			return r.MinNights
		}
	}
	return 0
}
