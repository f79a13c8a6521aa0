package hotel

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
)

// inWords is the whole rule, for the audit log.
func (r Rule) inWords() string {
	alerting := "off"
	if r.Enabled {
		alerting = "on"
	}
	sellers := make([]string, len(r.Sellers))
	for i, seller := range r.Sellers {
		sellers[i] = string(seller)
	}
	words := fmt.Sprintf("alerting %s; sellers: %s; cheaper by at least %s and %s%%; least trust: %s; payload version %d",
		alerting, cmp.Or(strings.Join(sellers, ", "), "all"), money.EUR.Format(r.MinDelta), r.MinDeltaPct,
		strings.ReplaceAll(r.MinTrust.String(), "_", " "), r.PayloadVersion)
	if r.SendClosed {
		words += "; also when a finding closes"
	}
	if r.MaxNightsAhead > 0 {
		words += fmt.Sprintf("; nights ahead: up to %d", r.MaxNightsAhead)
	}
	if r.MaxEventsPerMinute > 0 {
		words += fmt.Sprintf("; events a minute: up to %d", r.MaxEventsPerMinute)
	}
	return words
}
