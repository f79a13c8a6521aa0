package alert_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestEvents(t *testing.T) {
	servertest.Run(t, version3InFull, version1InFull, unconfirmedOnlyByChoice, ruleDecidesWhatIsSent, oneEventForEachFinding,
		crossingThresholdsGivesAReason, staleEvidenceSendsNothing, nightsAheadWaitsForTheNight,
		closingFollowsOpening, closingWaitsForOpening, closingOfARejectedOpeningIsCancelled, closingFollowsAnOpeningThatMayHaveArrived)
}

// wantJSON compares a body with a template whose $names stand for what differs between runs.
func wantJSON(t *testing.T, h *servertest.Hotel, request servertest.Request, template string) {
	t.Helper()
	f := h.Findings()[0]
	const layout = "2006-01-02T15:04:05.000Z"
	want := strings.NewReplacer("$id", request.Header.Get("webhook-id"), "$finding", f.ID.String(), "$hotel", h.ID.String(), "$case", f.Case.String(),
		"$night", f.Date.String(), "$detected", f.DetectedAt.Time().UTC().Format(layout), "$closed", f.ClosedAt.Time().UTC().Format(layout),
		"$read", f.Evidence.Latest.Seller.ReadAt.Time().UTC().Format(layout)).Replace(template)
	servertest.Equal(t, "body", bodyOf[any](t, request), bodyOf[any](t, servertest.Request{Body: []byte(want)}))
}

func version3InFull(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", "/exchange-rates/"+(h.Today-2).String(), `{"rates": {"CZK": "25"}}`)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "expedia", "percent": 10}]}`)
	h.OK("PUT", h.Path+"/rooms", `{"roomTypes": [{"name": "Double", "rank": 2}], "mappings": [{"channel": "expedia", "roomRef": "77", "roomType": "Double"}]}`)
	h.OK("PUT", h.Path+"/rate-plans", `{"ratePlans": [{"name": "B&B", "board": "breakfast"}], "mappings": [{"channel": "direct", "ratePlanRef": "BB", "ratePlan": "B&B"}]}`)
	readings := h.Pair("expedia", 30, 24000, 500000)
	direct, seller := &readings[0], &readings[1]
	direct.RatePlanRef, direct.Cancellation = "BB", parity.FreeCancellation
	seller.Currency, seller.Taxes, seller.Board, seller.Cancellation = "CZK", parity.TaxesExcluded, parity.Breakfast, parity.FreeCancellation
	seller.RoomRef, seller.RoomLabel, seller.Guests, seller.Link, seller.FreeCancellationUntil = "77", "Pokoj <b>č. 1</b>", 2, "https://seller.example/?a=1&b=2", seller.Date
	h.Check(readings...)
	const offers = `{
		"direct": {"priceMinor": 24000, "currency": "EUR", "priceEurMinor": 24000, "source": "booking_engine", "readAt": "$read",
			"roomLabel": "Double", "roomType": {"name": "Double", "rank": 2}, "mappedBoard": "breakfast", "cancellation": "free"},
		"seller": {"priceMinor": 500000, "currency": "CZK", "priceEurMinor": 20000, "source": "seller_page", "readAt": "$read",
			"roomLabel": "Pokoj <b>č. 1</b>", "roomRef": "77", "roomType": {"name": "Double", "rank": 2}, "board": "breakfast", "cancellation": "free",
			"freeCancellationUntil": "$night", "guests": 2, "taxesIncluded": false, "link": "https://seller.example/?a=1&b=2"}}`
	wantJSON(t, h, h.Requests(1)[0], `{"version": 3, "id": "$id", "event": "disparity.opened", "disparityId": "$finding", "caseId": "$case",
		"hotel": {"id": "$hotel", "name": "Hotel Aurora"}, "ota": "expedia", "stayDate": "$night", "occupancy": 2,
		"directPriceEurMinor": 24000, "otaPriceEurMinor": 22000, "deltaEurMinor": 2000, "deltaPct": 8.33, "trust": "confirmed",
		"findingKind": "rate_disparity", "evidence": {"opening": `+offers+`, "latest": `+offers+`}, "detectedAt": "$detected"}`)
}

func version1InFull(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.PayloadVersion, rule.SendClosed = hotel.Version1, true })
	const common = `"version": 1, "id": "$id", "disparityId": "$finding", "hotel": {"id": "$hotel", "name": "Hotel Aurora"},
		"ota": "booking", "stayDate": "$night", "occupancy": 2, "directPriceEurMinor": 20000, "otaPriceEurMinor": 18999,
		"deltaEurMinor": 1001, "deltaPct": 5.01, "confidence": "confirmed", "detectedAt": "$detected"`
	h.Undercut(18999, 30)
	wantJSON(t, h, h.Requests(1)[0], `{"event": "disparity.opened", `+common+`}`)
	h.Undercut(20000, 30)
	wantJSON(t, h, h.Requests(2)[1], `{"event": "disparity.closed", "closeReason": "fixed", "closedAt": "$closed", `+common+`}`)
}

func unconfirmedOnlyByChoice(t *testing.T, confirmedOnly *servertest.Hotel) {
	twice, once := confirmedOnly.NewHotel("Twice"), confirmedOnly.NewHotel("Once")
	twice.SetRule(func(rule *hotel.AlertRule) { rule.MinTrust = parity.SeenTwice })
	once.SetRule(func(rule *hotel.AlertRule) { rule.MinTrust, rule.PayloadVersion = parity.SeenOnce, hotel.Version1 })
	sight := func() (events []int) {
		for _, h := range []*servertest.Hotel{confirmedOnly, twice, once} {
			events = append(events, h.Check(h.Reading(parity.Direct, parity.Google, 30, 20000), h.Reading("agoda", parity.Google, 30, 18000)).Events)
		}
		return events
	}
	servertest.Equal(t, "events of the first sighting", sight(), []int{0, 0, 1})
	servertest.Equal(t, "confidence", bodyOf[alert.OpenedV1](t, once.Requests(1)[0]).Confidence, alert.Sweep)
	once.Settled()
	once.Server.Clock.Advance(30 * time.Minute)
	servertest.Equal(t, "events of the second", sight(), []int{0, 1, 0})
	request := twice.Requests(1)[0]
	body := bodyOf[alert.OpenedV3](t, request)
	opening, latest := body.Evidence.Opening.Seller, body.Evidence.Latest.Seller
	if body.Trust != parity.SeenTwice || body.FindingKind != alert.LowestPrice || body.Reason != "" || opening.ReadAt >= latest.ReadAt || latest.Placement == nil {
		t.Errorf("the body is %s", request.Body)
	}
}

func ruleDecidesWhatIsSent(t *testing.T, h *servertest.Hotel) {
	usual := h.Rule
	for i, c := range []struct {
		name   string
		price  money.Minor
		edit   func(*hotel.AlertRule)
		events int
	}{
		{"exactly the percentage", 19400, func(*hotel.AlertRule) {}, 1},
		{"a percentage that only rounds up to it", 19401, func(*hotel.AlertRule) {}, 0},
		{"exactly the sum", 18000, func(r *hotel.AlertRule) { r.MinDelta = 2000 }, 1},
		{"a cent short of the sum", 18001, func(r *hotel.AlertRule) { r.MinDelta = 2000 }, 0},
		{"a watched seller", 18000, func(r *hotel.AlertRule) { r.Sellers = []parity.Channel{"agoda", "Booking.com"} }, 1},
		{"another seller", 18000, func(r *hotel.AlertRule) { r.Sellers = []parity.Channel{"agoda"} }, 0},
		{"alerting off", 18000, func(r *hotel.AlertRule) { r.Enabled = false }, 0},
		{"no URL", 18000, func(r *hotel.AlertRule) { r.WebhookURL = "" }, 0},
	} {
		h.Rule = usual
		h.SetRule(c.edit)
		servertest.Equal(t, c.name, h.Undercut(c.price, i+1), monitor.Result{NewReads: 2, Opened: 1, Events: c.events})
	}
	h.Rule = usual
	h.SetRule(func(*hotel.AlertRule) {})
	servertest.Equal(t, "deliveries after a change of rule alone", len(h.Deliveries()), 3)
	servertest.Equal(t, "events of the next check", h.Undercut(18000, 6, 7, 8).Events, 3)
}

func oneEventForEachFinding(t *testing.T, h *servertest.Hotel) {
	var events []int
	for _, price := range []money.Minor{18000, 18000, 15000, 19900, 18000, 20000, 18000} {
		events = append(events, h.Undercut(price, 30).Events)
	}
	servertest.Equal(t, "events", events, []int{1, 0, 0, 0, 0, 0, 1})
	if both := h.Deliveries(); both[0].Finding == both[1].Finding {
		t.Error("an undercut that came back kept its id")
	}
}

func crossingThresholdsGivesAReason(t *testing.T, h *servertest.Hotel) {
	h.Undercut(19900, 30)
	detected := h.Findings()[0].DetectedAt
	h.Undercut(18000, 30)
	if body := bodyOf[alert.OpenedV3](t, h.Requests(1)[0]); body.Reason != alert.NowOverThreshold || body.DetectedAt != detected {
		t.Errorf("the body is %+v", body)
	}
	earlier := h.Pair("booking", 31, 20000, 19900)
	for i := range earlier {
		earlier[i].ReadAt = h.Server.Now().Add(-time.Hour)
	}
	h.Check(append(earlier, h.Pair("booking", 31, 20000, 18000)...)...)
	servertest.Equal(t, "reason within one check", bodyOf[alert.OpenedV3](t, h.Requests(2)[1]).Reason, "")
}

func staleEvidenceSendsNothing(t *testing.T, h *servertest.Hotel) {
	for i, age := range []time.Duration{24 * time.Hour, 23 * time.Hour} {
		readings := h.Pair("booking", 30+i, 20000, 18000)
		readings[0].ReadAt, readings[1].ReadAt = h.Server.Now().Add(-age), h.Server.Now().Add(-age)
		servertest.Equal(t, age.String(), h.Check(readings...), monitor.Result{NewReads: 2, Opened: 1, Events: i})
	}
}

func nightsAheadWaitsForTheNight(t *testing.T, first *servertest.Hotel) {
	first.Server.Clock.AdvanceToNoon()
	h := first.NewHotel("Hotel Linden")
	h.SetRule(func(rule *hotel.AlertRule) { rule.MaxNightsAhead = 14 })
	servertest.Equal(t, "events", h.Undercut(18000, 14, 15, 16).Events, 1)
	h.Settled()
	h.Server.Clock.Advance(24 * time.Hour)
	servertest.Equal(t, "events a day later", h.Undercut(18000, 14, 15, 16).Events, 1)
	servertest.Equal(t, "night", bodyOf[alert.OpenedV3](t, h.Requests(2)[1]).Date, h.Today+15)
}

func sendClosed(rule *hotel.AlertRule) { rule.SendClosed = true }

func closingFollowsOpening(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	h.Undercut(19900, 29)
	servertest.Equal(t, "a finding that was never sent", h.Undercut(20000, 29), monitor.Result{NewReads: 2, Closed: 1})
	h.Undercut(18000, 30)
	opening := h.Settled()[0]
	h.OK("POST", "/findings/"+opening.Finding.String()+"/dismiss", `{"reason": "our own offer"}`)
	request := h.Requests(2)[1]
	body := bodyOf[alert.ClosedV3](t, request)
	if body.Event != alert.DisparityClosed || body.CloseReason != parity.Dismissed || body.DisparityID != opening.Finding || body.ID == opening.ID || body.CaseID == 0 {
		t.Errorf("the body is %s", request.Body)
	}
}

func closingWaitsForOpening(t *testing.T, h *servertest.Hotel) {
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
	servertest.Equal(t, "event", wantEnd(t, h, alert.Delivered, "", 1).Event, alert.DisparityClosed)
}

func closingOfARejectedOpeningIsCancelled(t *testing.T, h *servertest.Hotel) {
	h.SetRule(sendClosed)
	answer(h, http.StatusForbidden)
	h.Undercut(18000, 30)
	h.Settled()
	h.Undercut(20000, 30)
	wantEnd(t, h, alert.Cancelled, "", 0)
}

func closingFollowsAnOpeningThatMayHaveArrived(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.SendClosed = true })
	h.Server.Receiver.Hang(h.Hook, 504) // it has the event, but its answer is lost
	h.Undercut(18000, 30)
	h.Requests(1)
	h.Server.Receiver.Answer(h.Hook, servertest.Status(409)) // a duplicate
	h.Server.Clock.Advance(25 * time.Second)
	h.Settled()
	h.Server.Receiver.Answer(h.Hook, servertest.Status(204))
	h.Undercut(20000, 30)
	servertest.Equal(t, "the closing event", h.Settled()[0].Status, alert.Delivered)
}
