package source

import "github.com/stayparity/stayparity/internal/base/money"

// Rates are published exchange rates.
type Rates map[money.RateKey]money.Rate

// Add skips what is not a real currency's rate against the euro on some day.
func (r Rates) Add(day, currency, unitsPerEuro string) {
	key := money.RateKey{Currency: money.Currency(currency), Day: DateIn(day)}
	if key.Day == 0 || !key.Currency.Valid() || key.Currency == money.EUR {
		return
	}

	if rate, err := money.ParseRate(unitsPerEuro); err == nil {
		r[key] = rate
	}
}
