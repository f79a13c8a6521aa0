package exchange_test

import (
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/source"
)

func TestRatesAreFetchedOnlyWhenNeeded(t *testing.T) {
	scheduletest.Run(t, aRateIsNotAskedForWhileItIsKnownOrHasJustFailed)
}

func aRateIsNotAskedForWhileItIsKnownOrHasJustFailed(t *testing.T, w *scheduletest.World) {
	undercutIn := func(currency money.Currency) scheduletest.Hotel {
		h := w.NewHotel(0, 1)
		readings := h.Pair("booking", 9, 500_000, 400_000)
		for i := range readings {
			readings[i].Currency = currency
		}
		h.Check(readings...)
		return h
	}
	undercutIn("CZK").ExpectFinding(parity.Confirmed, parity.Open)

	// Only Frankfurter publishes the lek.
	w.Sandbox.Fail("frankfurter", source.Unavailable)
	waiting := undercutIn("ALL")
	waiting.OK("PUT", "/exchange-rates/"+waiting.Today.String(), `{"rates": {"USD": "1.1"}}`)

	release := w.Hold("ecb")
	for _, currency := range []money.Currency{"ALL", "CZK", "USD"} {
		undercutIn(currency)
	}
	servertest.Equal(t, "requests for a rate", w.Held(), 0)
	servertest.Equal(t, "findings without a rate", len(waiting.Findings()), 0)
	release()

	w.Sandbox.Fail("frankfurter", "")
	w.Clock.Advance(time.Hour)
	servertest.Must(t, w.Monitor.RecompareArrivedRates(t.Context()))
	waiting.ExpectFinding(parity.Confirmed, parity.Open)
}
