package monitor_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestChangedSettingsCompareAgain(t *testing.T) {
	servertest.Run(t,
		aRateAndAMappingOpenAndConfirmAndATaxRuleWithdraws,
		aLargeHotelIsComparedAgainInParts,
		aRecomparisonThatWasCutShortIsFinished,
		aChangeOfRatesThatWasCutShortIsFinished,
		anEventInKorunaWaitsForItsRate,
	)
}

const taxOnBooking = `{"rules": [{"channel": "booking", "whenUnstated": true, "percent": 12}]}`

func aRateAndAMappingOpenAndConfirmAndATaxRuleWithdraws(t *testing.T, h *servertest.Hotel) {
	readings := h.Pair("booking", 30, 20000, 450000)
	readings[1].Currency, readings[1].RoomLabel = "CZK", "Dvoulůžkový"
	servertest.Equal(t, "opened without a rate", h.Check(readings...).Opened, 0)

	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)
	unmapped := h.Findings()[0]
	servertest.Equal(t, "trust", unmapped.Trust, parity.SeenOnce)
	servertest.Equal(t, "prices", openPrices(t, h), []money.Minor{20000, 18000})

	h.OK("PUT", h.Path+"/rooms", `{
		"roomTypes": [{"name": "Double", "rank": 1}],
		"mappings": [{"channel": "Booking.com", "roomLabel": "dvouluzkovy", "roomType": "Double"}]}`)
	servertest.Equal(t, "the finding sent", h.Settled()[0].Finding, unmapped.ID)

	h.OK("PUT", h.Path+"/taxes", taxOnBooking)
	wantStatuses(t, h, statuses{parity.Withdrawn: 1})
	servertest.Equal(t, "the reason", h.Findings()[0].Reason, parity.TaxesChanged.Sentence())
}

func aLargeHotelIsComparedAgainInParts(t *testing.T, h *servertest.Hotel) {
	const nights = 160 // with their long links, more than one page

	var readings []parity.Reading
	for _, night := range servertest.Nights(nights) {
		pair := h.Pair("booking", night, 20000, 19900)
		pair[1].Link = "https://seller.example/" + strings.Repeat("a", 8000)
		readings = append(readings, pair...)
	}
	h.Check(readings...)

	var pages, stays int
	count := func(page monitor.Current) error {
		pages++
		stays += len(page.Stays)
		return nil
	}
	servertest.Must(t, h.Server.Monitor.EachCurrent(t.Context(), h.Actor, h.ID, h.Today, h.Today+nights, count))
	servertest.Equal(t, "pages and stays", []int{pages, stays}, []int{2, nights})

	h.OK("PUT", h.Path+"/taxes", taxOnBooking)
	wantStatuses(t, h, statuses{parity.Withdrawn: nights})
	wantScore(t, h, parity.Score{Win: nights})
}

func aChangeOfRatesThatWasCutShortIsFinished(t *testing.T, h *servertest.Hotel) {
	readings := h.Pair("booking", 30, 20000, 450000)
	readings[1].Currency = "CZK"
	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)
	servertest.Equal(t, "opened at the wrong rate", h.Check(readings...).Opened, 1)

	// A stay that cannot be decoded stops the work once the rates are stored.
	db, scope := h.Server.DB, h.Actor.Scope()
	const setState = `UPDATE stays SET state = $1 WHERE hotel_id IN ($hotels)`
	state, err := store.Value[[]byte](t.Context(), db, scope, `SELECT state FROM stays WHERE hotel_id IN ($hotels)`)
	servertest.Must(t, err)
	_, err = db.Exec(t.Context(), scope, setState, []byte{0xff})
	servertest.Must(t, err)

	rate, err := money.ParseRate("22")
	servertest.Must(t, err)
	corrected := exchange.DayRates{Date: h.Today - 2, Rates: map[money.Currency]money.Rate{"CZK": rate}}
	servertest.Equal(t, "cut short", h.Server.Monitor.SetRates(t.Context(), h.Actor, corrected) != nil, true)

	_, err = db.Exec(t.Context(), scope, setState, state)
	servertest.Must(t, err)
	servertest.Must(t, h.Server.Jobs.RunChore(t.Context(), "finish recomparisons"))
	wantStatuses(t, h, statuses{parity.Withdrawn: 1})
}

func anEventInKorunaWaitsForItsRate(t *testing.T, h *servertest.Hotel) {
	h.OK("PATCH", h.Path, `{"currency": "CZK"}`)
	readings := h.Pair("booking", 30, 500000, 450000)
	readings[0].Currency, readings[1].Currency = "CZK", "CZK"

	servertest.Equal(t, "without a rate", h.Check(readings...), monitor.Result{NewReads: 2, Opened: 1})

	h.Server.Clock.Advance(48 * time.Hour)
	h.OK("PUT", "/exchange-rates/"+(h.Today-1).String(), `{"rates": {"CZK": "25"}}`)
	if event := h.Requests(1)[0].Body; !bytes.Contains(event, []byte(`"otaPriceEurMinor":18000`)) {
		t.Errorf("the event is %s", event)
	}
}

func aRecomparisonThatWasCutShortIsFinished(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 10, 30)

	// This is what a crash leaves once the settings and the first days are stored.
	_, err := h.Server.DB.Exec(t.Context(), h.Actor.Scope(),
		`UPDATE hotels SET taxes = $1 WHERE id IN ($hotels)`, taxOnBooking)
	servertest.Must(t, err)
	_, err = h.Server.DB.Insert(t.Context(),
		`INSERT INTO recomparisons VALUES ($1, $2, 0, $3)`, h.ID, parity.TaxesChanged, h.Today+20)
	servertest.Must(t, err)

	servertest.Must(t, h.Server.Jobs.RunChore(t.Context(), "finish recomparisons"))
	wantStatuses(t, h, statuses{parity.Open: 1, parity.Withdrawn: 1})
}
