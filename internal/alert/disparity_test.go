package alert_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestDisparityEventsHaveTheDocumentedBodies(t *testing.T) {
	servertest.Run(t,
		version3GivesAllThatTheSourcesStated,
		version1GivesNoEvidence,
		aLongerStayInKorunaHasItsPricesANight,
		aPriceListPassesForTheBookingEngine,
		unconfirmedFindingsAreSentOnlyByChoice,
		aFindingThatCrossesTheThresholdsGivesAReason,
	)
}

func TestTheAlertRuleDecidesWhichFindingsAreSent(t *testing.T) {
	servertest.Run(t,
		thresholdsAndSellersAreJudgedExactly,
		aFindingHasOneOpeningEvent,
		staleEvidenceSendsNothing,
		aFarNightWaitsUntilItIsNear,
	)
}

func TestAClosingEventFollowsItsOpening(t *testing.T) {
	servertest.Run(t,
		aClosingSaysHowTheFindingEnded,
		aWithdrawnFindingIsNotCalledFixed,
		aClosingWaitsForAnOpeningInFlight,
		aClosingIsCancelledIfItsOpeningWasRefused,
		aClosingGoesOutIfItsOpeningMayHaveArrived,
	)
}

// wantJSON compares a body with a template whose $names stand for what differs between runs.
func wantJSON(t *testing.T, h *servertest.Hotel, request servertest.Request, template string) {
	t.Helper()
	const layout = "2006-01-02T15:04:05.000Z"
	f := h.Findings()[0]

	want := strings.NewReplacer(
		"$id", request.Header.Get("webhook-id"),
		"$finding", f.ID.String(),
		"$hotel", h.ID.String(),
		"$case", f.Case.String(),
		"$night", (h.Today + 30).String(),
		"$detected", f.DetectedAt.Time().UTC().Format(layout),
		"$closed", f.ClosedAt.Time().UTC().Format(layout),
		"$read", f.Evidence.Latest.Seller.ReadAt.Time().UTC().Format(layout),
	).Replace(template)
	servertest.Equal(t, "body", bodyOf[any](t, request), bodyOf[any](t, servertest.Request{Body: []byte(want)}))
}

func version3GivesAllThatTheSourcesStated(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "expedia", "percent": 10}]}`)
	h.OK("PUT", h.Path+"/rooms", `{"roomTypes": [{"name": "Double", "rank": 2}],
		"mappings": [{"channel": "expedia", "roomRef": "77", "roomType": "Double"}]}`)
	h.OK("PUT", h.Path+"/rate-plans", `{"ratePlans": [{"name": "B&B", "board": "breakfast"}],
		"mappings": [{"channel": "direct", "ratePlanRef": "BB", "ratePlan": "B&B"}]}`)

	readings := h.Pair("expedia", 30, 24000, 500000)
	direct, seller := &readings[0], &readings[1]
	direct.RatePlanRef, direct.Cancellation = "BB", parity.FreeCancellation
	seller.Currency, seller.Taxes = "CZK", parity.TaxesExcluded
	seller.Board, seller.Guests = parity.Breakfast, 2
	seller.Cancellation, seller.FreeCancellationUntil = parity.FreeCancellation, seller.Date
	seller.RoomRef, seller.RoomLabel = "77", "Pokoj <b>č. 1</b>"
	seller.Link = "https://seller.example/?a=1&b=2"
	h.Check(readings...)

	const offers = `{
		"direct": {"priceMinor": 24000, "currency": "EUR", "priceEurMinor": 24000, "source": "booking_engine",
			"readAt": "$read", "roomLabel": "Double", "roomType": {"name": "Double", "rank": 2},
			"mappedBoard": "breakfast", "cancellation": "free"},
		"seller": {"priceMinor": 500000, "currency": "CZK", "priceEurMinor": 20000, "source": "seller_page",
			"readAt": "$read", "roomLabel": "Pokoj <b>č. 1</b>", "roomRef": "77",
			"roomType": {"name": "Double", "rank": 2}, "board": "breakfast", "cancellation": "free",
			"freeCancellationUntil": "$night", "guests": 2, "taxesIncluded": false,
			"link": "https://seller.example/?a=1&b=2"}}`
	wantJSON(t, h, h.Requests(1)[0], `{
		"version": 3, "id": "$id", "event": "disparity.opened", "disparityId": "$finding", "caseId": "$case",
		"hotel": {"id": "$hotel", "name": "Hotel Aurora"}, "ota": "expedia", "stayDate": "$night", "occupancy": 2,
		"directPriceEurMinor": 24000, "otaPriceEurMinor": 22000, "deltaEurMinor": 2000, "deltaPct": 8.33,
		"trust": "confirmed", "findingKind": "rate_disparity", "detectedAt": "$detected",
		"evidence": {"opening": `+offers+`, "latest": `+offers+`}}`)
}

func version1GivesNoEvidence(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.PayloadVersion, rule.SendClosed = hotel.Version1, true })
	const common = `"version": 1, "id": "$id", "disparityId": "$finding",
		"hotel": {"id": "$hotel", "name": "Hotel Aurora"}, "ota": "booking", "stayDate": "$night", "occupancy": 2,
		"directPriceEurMinor": 20000, "otaPriceEurMinor": 18999, "deltaEurMinor": 1001, "deltaPct": 5.01,
		"confidence": "confirmed", "detectedAt": "$detected"`

	h.Undercut(18999, 30)
	wantJSON(t, h, h.Requests(1)[0], `{"event": "disparity.opened", `+common+`}`)

	h.Undercut(20000, 30)
	wantJSON(t, h, h.Requests(2)[1],
		`{"event": "disparity.closed", "closeReason": "fixed", "closedAt": "$closed", `+common+`}`)
}

// undercutInKoruna makes the hotel sell in koruna, and posts two nights for 9,000 against its 10,000.
func undercutInKoruna(h *servertest.Hotel) {
	h.OK("PATCH", h.Path, `{"currency": "CZK"}`)
	readings := h.Pair("booking", 30, 1_000_000, 900_000)
	for i := range readings {
		readings[i].Currency, readings[i].Nights = "CZK", 2
	}
	h.Check(readings...)
}

func aLongerStayInKorunaHasItsPricesANight(t *testing.T, h *servertest.Hotel) {
	undercutInKoruna(h)
	servertest.Equal(t, "deliveries before there is a rate", len(h.Deliveries()), 0)

	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)

	body := bodyOf[payload.OpenedV3](t, h.Requests(1)[0])
	servertest.Equal(t, "stay", []any{body.Nights, body.Currency}, []any{2, "CZK"})
	servertest.Equal(t, "koruna",
		[]int64{body.DirectPrice, body.SellerPrice, body.Delta}, []int64{500000, 450000, 50000})
	servertest.Equal(t, "euros", []int64{body.DirectPriceEur, body.SellerPriceEur}, []int64{20000, 18000})
	servertest.Equal(t, "stated", body.Evidence.Latest.Seller.Price, 900_000)
}

func aPriceListPassesForTheBookingEngine(t *testing.T, h *servertest.Hotel) {
	h.Check(h.Reading(parity.Direct, parity.PriceList, 30, 20000), h.Reading("booking", parity.SellerPage, 30, 18000))

	direct := bodyOf[payload.OpenedV3](t, h.Requests(1)[0]).Evidence.Latest.Direct
	servertest.Equal(t, "source", []any{direct.Source, direct.PriceList}, []any{"booking_engine", true})
}

func TestAnEventLinksToThePortalOfAServerWithAPublicAddress(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t), func(c *server.Config) { c.PublicURL = "https://parity.example" })
	h := s.NewAccount().NewHotel("Hotel Aurora")

	h.Undercut(18000, 30)

	body := bodyOf[payload.OpenedV3](t, h.Requests(1)[0])
	servertest.Equal(t, "url", body.URL, "https://parity.example/findings/"+body.DisparityID.String())
}

func unconfirmedFindingsAreSentOnlyByChoice(t *testing.T, confirmedOnly *servertest.Hotel) {
	twice, once := confirmedOnly.NewHotel("Twice"), confirmedOnly.NewHotel("Once")
	twice.SetRule(func(rule *hotel.AlertRule) { rule.MinTrust = parity.SeenTwice })
	once.SetRule(func(rule *hotel.AlertRule) { rule.MinTrust, rule.PayloadVersion = parity.SeenOnce, hotel.Version1 })
	sight := func() (events []int) {
		for _, h := range []*servertest.Hotel{confirmedOnly, twice, once} {
			events = append(events, h.Check(onGoogle(h, "agoda", 30, 18000)...).Events)
		}
		return events
	}

	servertest.Equal(t, "events of the first sighting", sight(), []int{0, 0, 1})
	servertest.Equal(t, "confidence", bodyOf[payload.OpenedV1](t, once.Requests(1)[0]).Confidence, "sweep")
	once.Settled()

	once.Server.Clock.Advance(30 * time.Minute)
	servertest.Equal(t, "events of the second", sight(), []int{0, 1, 0})

	body := bodyOf[payload.OpenedV3](t, twice.Requests(1)[0])
	opening, latest := body.Evidence.Opening.Seller, body.Evidence.Latest.Seller
	servertest.Equal(t, "words", []string{body.Trust, body.FindingKind, body.Reason, latest.Placement},
		[]string{"seen_twice", "lowest_price", "", "organic"})
	if opening.ReadAt >= latest.ReadAt {
		t.Error("the opening evidence is not the first sighting")
	}
}

func onGoogle(h *servertest.Hotel, seller parity.Channel, night int, cents money.Minor) []parity.Reading {
	return []parity.Reading{
		h.Reading(parity.Direct, parity.Google, night, 20000),
		h.Reading(seller, parity.Google, night, cents),
	}
}

// pairOfAge is a pair of prices that were read some time ago.
func pairOfAge(h *servertest.Hotel, night int, cents money.Minor, age time.Duration) []parity.Reading {
	readings := h.Pair("booking", night, 20000, cents)
	for i := range readings {
		readings[i].ReadAt = h.Server.Now().Add(-age)
	}
	return readings
}

func aFindingThatCrossesTheThresholdsGivesAReason(t *testing.T, h *servertest.Hotel) {
	h.Undercut(19900, 30)
	detected := h.Findings()[0].DetectedAt
	h.Undercut(18000, 30)

	body := bodyOf[payload.OpenedV3](t, h.Requests(1)[0])
	servertest.Equal(t, "reason", body.Reason, "now_over_threshold")
	servertest.Equal(t, "detected", body.DetectedAt, detected)

	h.Check(append(pairOfAge(h, 31, 19900, time.Hour), h.Pair("booking", 31, 20000, 18000)...)...)
	servertest.Equal(t, "reason within one check", bodyOf[payload.OpenedV3](t, h.Requests(2)[1]).Reason, "")
}

func thresholdsAndSellersAreJudgedExactly(t *testing.T, h *servertest.Hotel) {
	type edit = func(*hotel.AlertRule)
	asUsual := func(*hotel.AlertRule) {}
	ownSum := func(rule *hotel.AlertRule) { rule.MinDelta, rule.MinOwnDelta = 9000, 2000 }
	watching := func(sellers ...parity.Channel) edit {
		return func(rule *hotel.AlertRule) { rule.Sellers = sellers }
	}

	usual := h.Rule
	for i, test := range []struct {
		name   string
		price  money.Minor
		edit   edit
		events int
	}{
		{"exactly the percentage", 19400, asUsual, 1},
		{"a percentage that only rounds up to it", 19401, asUsual, 0},
		{"exactly the sum", 18000, func(r *hotel.AlertRule) { r.MinDelta = 2000 }, 1},
		{"a cent short of the sum", 18001, func(r *hotel.AlertRule) { r.MinDelta = 2000 }, 0},
		{"the hotel's own sum, in place of the euros", 18000, ownSum, 1},
		{"a cent short of its own sum", 18001, ownSum, 0},
		{"a watched seller", 18000, watching("agoda", "Booking.com"), 1},
		{"another seller", 18000, watching("agoda"), 0},
		{"alerting off", 18000, func(r *hotel.AlertRule) { r.Enabled = false }, 0},
		{"no URL", 18000, func(r *hotel.AlertRule) { r.WebhookURL = "" }, 0},
	} {
		h.Rule = usual
		h.SetRule(test.edit)
		servertest.Equal(t, test.name, h.Undercut(test.price, i+1).Events, test.events)
	}

	h.Rule = usual
	h.SetRule(asUsual)
	servertest.Equal(t, "deliveries after a change of rule alone", len(h.Deliveries()), 4)
	servertest.Equal(t, "events of the next check", h.Undercut(18000, 8, 9, 10).Events, 3)
}

func aFindingHasOneOpeningEvent(t *testing.T, h *servertest.Hotel) {
	var events []int
	for _, price := range []money.Minor{18000, 18000, 15000, 19900, 18000, 20000, 18000} {
		events = append(events, h.Undercut(price, 30).Events)
	}

	servertest.Equal(t, "events", events, []int{1, 0, 0, 0, 0, 0, 1})
	if both := h.Deliveries(); both[0].Finding == both[1].Finding {
		t.Error("an undercut that came back kept its id")
	}
}

func staleEvidenceSendsNothing(t *testing.T, h *servertest.Hotel) {
	servertest.Equal(t, "a day old", h.Check(pairOfAge(h, 30, 18000, 24*time.Hour)...).Events, 0)
	servertest.Equal(t, "23 hours old", h.Check(pairOfAge(h, 31, 18000, 23*time.Hour)...).Events, 1)
}

func aFarNightWaitsUntilItIsNear(t *testing.T, first *servertest.Hotel) {
	first.Server.Clock.AdvanceToNoon()
	h := first.NewHotel("Hotel Linden")
	h.SetRule(func(rule *hotel.AlertRule) { rule.MaxNightsAhead = 14 })

	servertest.Equal(t, "events", h.Undercut(18000, 14, 15, 16).Events, 1)
	h.Settled()

	h.Server.Clock.Advance(24 * time.Hour)
	servertest.Equal(t, "events a day later", h.Undercut(18000, 14, 15, 16).Events, 1)
	servertest.Equal(t, "night", bodyOf[payload.OpenedV3](t, h.Requests(2)[1]).StayDate, h.Today+15)
}

func sendClosed(rule *hotel.AlertRule) { rule.SendClosed = true }

func aClosingSaysHowTheFindingEnded(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	h.Undercut(19900, 29)
	servertest.Equal(t, "a finding never sent", h.Undercut(20000, 29), monitor.Result{NewReads: 2, Closed: 1})

	h.Undercut(18000, 30)
	opening := h.Settled()[0]
	h.OK("POST", "/findings/"+opening.Finding.String()+"/dismiss", `{"reason": "our own offer"}`)

	body := bodyOf[payload.ClosedV3](t, h.Requests(2)[1])
	servertest.Equal(t, "event", body.Event, payload.DisparityClosed)
	servertest.Equal(t, "reason", body.CloseReason, "dismissed")
	servertest.Equal(t, "finding", body.DisparityID, opening.Finding)
	if body.ID == opening.ID {
		t.Error("the closing event has the opening one's id")
	}
}

func aWithdrawnFindingIsNotCalledFixed(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	h.Undercut(18000, 30)
	h.Settled()

	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "always": true, "percent": 20}]}`)

	servertest.Equal(t, "reason", bodyOf[payload.ClosedV3](t, h.Requests(2)[1]).CloseReason, "withdrawn")
}

func aClosingWaitsForAnOpeningInFlight(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	release := h.Server.Receiver.Hang(h.Hook, http.StatusOK)
	h.Undercut(18000, 30)
	h.Requests(1)

	h.Undercut(20000, 30)
	servertest.Eventually(t, "the closing event is put off", func() bool {
		closing := h.Deliveries()[0]
		return closing.NextAt > closing.CreatedAt
	})
	wantSent(t, h, 1)

	release()
	h.Server.Clock.Advance(time.Second)
	servertest.Equal(t, "event", wantEnd(t, h, alert.Delivered, "", 1).Event, payload.DisparityClosed)
}

func aClosingIsCancelledIfItsOpeningWasRefused(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	answerWith(h, http.StatusForbidden)
	h.Undercut(18000, 30)
	h.Settled()

	h.Undercut(20000, 30)

	wantEnd(t, h, alert.Cancelled, "", 0)
}

func aClosingGoesOutIfItsOpeningMayHaveArrived(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	h.Server.Receiver.Hang(h.Hook, http.StatusGatewayTimeout) // it has the event, but its answer is lost
	h.Undercut(18000, 30)
	h.Requests(1)

	answerWith(h, http.StatusConflict) // a duplicate
	h.Server.Clock.Advance(pastTheLease)
	h.Settled()

	answerWith(h, http.StatusNoContent)
	h.Undercut(20000, 30)
	wantEnd(t, h, alert.Delivered, "", 1)
}
