package hotel_test

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheAuditLogGivesAThresholdInWords(t *testing.T) {
	servertest.Run(t, aKorunaHotelsThresholdInEurosHasNoSign)
}

func aKorunaHotelsThresholdInEurosHasNoSign(t *testing.T, h *servertest.Hotel) {
	details := hotel.Details{Name: "Hotel Vltava", Currency: "CZK", Timezone: "Europe/Prague"}
	vltava := servertest.Call[hotel.Hotel](h.Account, "POST", "/hotels", details)
	h.OK("PUT", "/hotels/"+vltava.ID.String()+"/alert-rule", map[string]any{"enabled": true, "minDeltaEurMinor": 750})

	log := string(h.OK("GET", "/audit-log", nil))
	if !strings.Contains(log, "at least 7.50 EUR") || strings.Contains(log, "€7.50") {
		t.Errorf("the audit log is %s", log)
	}
}
