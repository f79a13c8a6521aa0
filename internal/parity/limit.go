package parity

import (
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Limits on a hotel's settings.
const (
	MaxDefinitions = 1000 // room types, rate plans or tax rules
	MaxMappings    = 10_000
)

func checkCount(field string, count, most int) error {
	if count > most {
		return fault.Field(field, "may have at most %d items", most)
	}
	return nil
}

func checkSum(field string, sum money.Minor) error {
	if sum < 0 || sum > money.MaxMinor {
		return fault.Field(field, "must be from 0 to %d", money.MaxMinor)
	}
	return nil
}
