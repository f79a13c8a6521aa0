package siteminder

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// nonRefundableDays is how hotels write "always": a penalty that starts a year or more before arrival.
const nonRefundableDays = 365

// policies are the cancellation terms of a rate or a property: a default, and others for certain dates.
type policies []policy

type policy struct {
	IsDefault bool      `json:"isDefault"`
	Start     string    `json:"startDate"`
	End       string    `json:"endDate"`
	Penalties []penalty `json:"penaltyRules"`
}

type penalty struct {
	DaysBefore source.Number `json:"daysPriorCheckIn"`
	Type       string        `json:"penaltyType"`
	Amount     source.Number `json:"amount"`
}

// cancellation is free until the earliest penalty starts. Without any penalty it is unknown.
func (all policies) cancellation(asked source.Asked) (parity.Cancellation, chrono.Date) {
	earliest := -1
	for _, rule := range all.forArrival(asked.Stay.Date).Penalties {
		if rule.costsMoney() {
			earliest = max(earliest, rule.DaysBefore.Int())
		}
	}
	if earliest < 0 {
		return parity.CancellationUnknown, 0
	}

	daysAhead := int(asked.Stay.Date - asked.Today)
	if earliest >= nonRefundableDays || earliest > daysAhead {
		return parity.NoFreeCancellation, 0
	}
	return parity.FreeCancellation, asked.Stay.Date - chrono.Date(earliest)
}

func (all policies) forArrival(arrival chrono.Date) policy {
	var fallback policy
	for _, candidate := range all {
		start, end := source.DateIn(candidate.Start), source.DateIn(candidate.End)
		if start != 0 && start <= arrival && (end == 0 || arrival <= end) {
			return candidate
		}
		if candidate.IsDefault {
			fallback = candidate
		}
	}
	return fallback
}

func (p penalty) costsMoney() bool {
	switch p.Type {
	case "no-penalty":
		return false
	case "percentage", "fixed-amount":
		sign, stated := p.Amount.Sign()
		return !stated || sign > 0
	default:
		return true
	}
}
