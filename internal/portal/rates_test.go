package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

const exchangeRatesPage = "/settings/exchange-rates"

func TestThePageOfExchangeRatesCatchesMistakes(t *testing.T) {
	servertest.Run(t, theFormOffersTheDayThatLacksARate, aRateThatIsUnclearOrFarOffIsNotSavedUnasked)
}

func theFormOffersTheDayThatLacksARate(t *testing.T, h *servertest.Hotel) {
	yesterday := h.Server.Now().Add(-24 * time.Hour)
	readings := h.Pair("booking", 3, 20000, 450000)
	readings[0].ReadAt = yesterday
	readings[1].ReadAt, readings[1].Currency = yesterday, "CZK"
	h.Check(readings...)

	form := visitorOf(t, h).openForm(exchangeRatesPage, "Save rate")
	offered := []string{form.values.Get("currency"), form.values.Get("date")}
	servertest.Equal(t, "the rate offered", offered, []string{"CZK", yesterday.Date(time.UTC).String()})

	form.fill("rate", "25,0").submit().lacks(t, "main", "No rate is known")
	servertest.Equal(t, "findings", len(h.Findings()), 1)
}

func aRateThatIsUnclearOrFarOffIsNotSavedUnasked(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", "/exchange-rates/"+(h.Today-20).String(), `{"rates": {"CZK": "25"}}`)
	form := visitorOf(t, h).openForm(exchangeRatesPage, "Save rate")

	form.fill("currency", "IDR").fill("rate", "17,500").send().want(t, http.StatusUnprocessableEntity, "write 17500")
	form.fill("currency", "CZK").fill("rate", "0.04").send().want(t, http.StatusUnprocessableEntity, "looks inverted")
	form.fill("rate", "250").send().want(t, http.StatusUnprocessableEntity, "far from your last rate, 25 CZK")

	form.fill("rateIsRight", "on").submit().shows(t, "main", "€1 = 250 CZK")
}
