package money

import (
	"fmt"
	"math/big"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Rate is how many units of a currency one euro buys, as the decimal number that was published.
type Rate string

// ParseRate accepts any rate that a real currency could have.
func ParseRate(text string) (Rate, error) {
	exact, err := ParseDecimal(text)
	if err != nil {
		return "", err
	}
	if exact.Cmp(big.NewRat(1, 1000)) < 0 || exact.Cmp(big.NewRat(1_000_000_000, 1)) > 0 {
		return "", fmt.Errorf("%s is not a rate from 0.001 to 1000000000 units for one euro", text)
	}
	return Rate(text), nil
}

// RateDays is how many days a rate stands in for later days that have none.
const RateDays = 7

// RateKey names one currency's rate on one day.
type RateKey struct {
	Currency Currency
	Day      chrono.Date
}

// Rates is what is known of exchange rates.
type Rates struct {
	Own       map[RateKey]Rate // entered by the account
	Published map[RateKey]Rate // by a central bank
}

// CentsPerMinor is what one minor unit of c was worth in euro cents on a day. The account's own rates
// come first; of either kind, the latest on that day or in the week before counts.
func (r Rates) CentsPerMinor(c Currency, day chrono.Date) (*big.Rat, bool) {
	if c == EUR {
		return big.NewRat(1, 1), true
	}

	rate, known := latestRate(r.Own, c, day)
	if !known {
		rate, known = latestRate(r.Published, c, day)
	}
	if !known {
		return nil, false
	}

	unitsPerEuro, _ := new(big.Rat).SetString(string(rate)) // checked by ParseRate
	worth := big.NewRat(int64(EUR.Unit()), int64(c.Unit()))
	return worth.Quo(worth, unitsPerEuro), true
}

func latestRate(rates map[RateKey]Rate, c Currency, day chrono.Date) (Rate, bool) {
	for earlier := day; earlier >= day-RateDays; earlier-- {
		if rate, known := rates[RateKey{Currency: c, Day: earlier}]; known {
			return rate, true
		}
	}
	return "", false
}
