package alert_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestADestinationHearsOfCases(t *testing.T) {
	servertest.Run(t,
		oneTicketFollowsACaseFromStartToEnd,
		aCaseIsWorseEachFivePoints,
		anUndoneImportHidesNoLaterWorsening,
		aCorrectedTaxRuleHidesNoLaterWorsening,
		aCaseThatWasNeverToldClosesSilently,
		aDestinationHasItsOwnRule,
		aDestinationHearsOnlyOfItsHotels,
		aCaseThatIsAlreadyOpenIsToldWithItsWidestGap,
		aResumedCaseOpensAgain,
		aWorseningSendsAFailedOpeningInItsPlace,
		aWebhookMayAlsoHearOfEachFinding,
	)
}

// caseEvents waits until nothing is pending, and lists the events that reached the receiver.
func caseEvents(t *testing.T, h *servertest.Hotel) (events []payload.Event) {
	t.Helper()
	h.Settled()
	for _, request := range h.Server.Receiver.Sent(h.Hook) {
		events = append(events, bodyOf[payload.CaseEvent](t, request).Event)
	}
	return events
}

func oneTicketFollowsACaseFromStartToEnd(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, fields{"headerValue": "Bearer t0ken"})

	h.Undercut(19000, 30, 31, 32)
	request := h.Requests(1)[0]
	first := h.Findings()[2]
	opened := bodyOf[payload.CaseEvent](t, request)

	servertest.Equal(t, "signed", signedWith(h.Key, request), true)
	servertest.Equal(t, "its own header", request.Header.Get("Authorization"), "Bearer t0ken")
	if opened.Cause == "" || opened.NextStep == "" {
		t.Errorf("no cause or no next step in %s", request.Body)
	}
	opened.Cause, opened.CauseLabel, opened.NextStep = "", "", ""
	servertest.Equal(t, "the opening event", opened, payload.CaseEvent{
		Event:         payload.CaseOpened,
		ID:            ident.Parse(request.Header.Get("webhook-id")),
		CaseID:        first.Case,
		Hotel:         payload.Subject{ID: h.ID, Name: "Hotel Aurora"},
		Seller:        "booking",
		SellerName:    "Booking.com",
		Trust:         "confirmed",
		FindingCount:  3,
		NightCount:    3,
		FirstStayDate: h.Today + 30,
		LastStayDate:  h.Today + 32,
		MinDeltaPct:   5 * money.Point,
		MaxDeltaPct:   5 * money.Point,
		Widest: payload.WidestGap{
			DisparityID: first.ID,
			StayDate:    h.Today + 30,
			Nights:      1,
			Occupancy:   2,
			Trust:       "confirmed",
			Currency:    "EUR",
			DirectPrice: 20000,
			SellerPrice: 19000,
			Delta:       1000,
		},
		URL: h.Server.URL + "/cases/" + first.Case.String(),
	})

	h.Undercut(13000, 31)
	worsened := bodyOf[payload.CaseEvent](t, h.Requests(2)[1])
	servertest.Equal(t, "the widest gap", worsened.MaxDeltaPct, 35*money.Point)

	servertest.Equal(t, "events while a night is open", h.Undercut(20000, 30, 31).Events, 0)
	h.Undercut(20000, 32)
	closed := bodyOf[payload.CaseEvent](t, h.Requests(3)[2])
	servertest.Equal(t, "the closing event",
		[]any{closed.Event, closed.CaseID, closed.CloseReason, closed.FindingCount},
		[]any{payload.CaseClosed, first.Case, "fixed", 3})
}

func aCaseIsWorseEachFivePoints(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, nil)

	var events []int
	for _, price := range []money.Minor{19000, 18002, 18000, 17500, 19000, 18000, 17000} {
		events = append(events, h.Undercut(price, 30).Events)
		h.Settled()
	}
	servertest.Equal(t, "events", events, []int{1, 0, 1, 0, 0, 0, 1})
}

func anUndoneImportHidesNoLaterWorsening(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, nil)
	h.Undercut(18000, 30)
	h.Settled()

	origin := parity.Origin{Kind: parity.FromImport, ID: h.Server.DB.NewID()}
	wrong := h.Pair("booking", 30, 20000, 13000)
	h.Server.Clock.Advance(time.Minute)
	readAt := h.Server.Now()
	for i := range wrong {
		wrong[i].Origin, wrong[i].ReadAt = &origin, readAt
	}
	imported, err := h.Server.Monitor.Check(t.Context(), h.Actor, h.ID, wrong)
	servertest.Must(t, err)
	h.Settled()
	undone, err := h.Server.Monitor.TakeBack(t.Context(), h.Actor, h.ID, origin)
	servertest.Must(t, err)

	events := []int{imported.Events, undone.Events, h.Undercut(17500, 30).Events, h.Undercut(17000, 30).Events}
	servertest.Equal(t, "events", events, []int{1, 0, 0, 1})
}

func aCorrectedTaxRuleHidesNoLaterWorsening(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, nil)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "direct", "always": true, "percent": 40}]}`)
	h.Undercut(18000, 30)
	h.Settled()
	h.OK("PUT", h.Path+"/taxes", `{"rules": []}`)
	h.Settled()

	events := []int{h.Undercut(17500, 30).Events, h.Undercut(17000, 30).Events}
	servertest.Equal(t, "events", events, []int{0, 1})
}

func aCaseThatWasNeverToldClosesSilently(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, nil)

	h.Undercut(19500, 30)
	h.Undercut(20000, 30)

	servertest.Equal(t, "deliveries", len(h.Deliveries()), 0)
}

func aDestinationHasItsOwnRule(t *testing.T, first *servertest.Hotel) {
	for name, test := range map[string]struct {
		rule   fields
		events int
	}{
		"by default, only what is confirmed": {rule: nil, events: 0},
		"a lower trust":                      {rule: fields{"minTrust": "seen_once"}, events: 1},
		"a wider gap":                        {rule: fields{"minTrust": "seen_once", "minDeltaPct": 11}, events: 0},
		"another seller":                     {rule: fields{"minTrust": "seen_once", "sellers": []string{"trip"}}},
		"while it is off":                    {rule: fields{"minTrust": "seen_once", "paused": true}},
		"a larger sum": {
			rule: fields{"minTrust": "seen_once", "minDeltaMinor": 2001, "currency": "EUR"},
		},
		"a sum in another currency": {
			rule:   fields{"minTrust": "seen_once", "minDeltaMinor": 90000, "currency": "CZK"},
			events: 1,
		},
	} {
		h := first.Server.NewAccount().NewHotel("Hotel Linden")
		useDestination(h, alert.Webhook, test.rule)
		servertest.Equal(t, name, h.Check(onGoogle(h, "agoda", 30, 18000)...).Events, test.events)
	}
}

func aDestinationHearsOnlyOfItsHotels(t *testing.T, chosen *servertest.Hotel) {
	inRegion, other := chosen.NewHotel("Hotel Linden"), chosen.NewHotel("Hotel Thames")
	region := chosen.NewRegion("Bohemia", inRegion)
	useDestination(chosen, alert.Webhook, fields{"hotelIds": []ident.ID{chosen.ID}, "regionIds": []ident.ID{region.ID}})

	// The two others also send to their own webhook URLs.
	events := []int{
		chosen.Undercut(18000, 30).Events,
		inRegion.Undercut(18000, 30).Events,
		other.Undercut(18000, 30).Events,
	}
	servertest.Equal(t, "events", events, []int{1, 2, 1})

	viewer := chosen.AsUserOf(account.Viewer, account.Selection{Hotels: []ident.ID{chosen.ID}})
	servertest.Equal(t, "destinations seen by a user of one of its hotels", len(destinationsOf(viewer)), 0)
}

func destinationsOf(a *servertest.Account) []api.Destination {
	return servertest.Call[struct {
		Items []api.Destination `json:"items"`
	}](a, "GET", "/destinations", nil).Items
}

func aCaseThatIsAlreadyOpenIsToldWithItsWidestGap(t *testing.T, h *servertest.Hotel) {
	path := useDestination(h, alert.Webhook, fields{"paused": true})
	h.Undercut(19000, 30, 31)
	h.Undercut(16000, 31)
	h.OK("PUT", path, fields{"name": "Revenue", "kind": "webhook"})

	h.Undercut(19000, 30)
	h.Undercut(16000, 31)

	servertest.Equal(t, "events", caseEvents(t, h), []payload.Event{payload.CaseOpened})
	servertest.Equal(t, "gap", bodyOf[payload.CaseEvent](t, h.Requests(1)[0]).MaxDeltaPct, 20*money.Point)
}

func aResumedCaseOpensAgain(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, nil)
	h.Undercut(18000, 30)
	path := "/cases/" + h.Settled()[0].Case.String()

	h.OK("POST", path+"/dismiss", fields{"until": h.Today + 10, "reason": "Agreed"})
	h.Settled()
	h.Server.Clock.Advance(time.Second)
	h.OK("POST", path+"/resume", nil)

	want := []payload.Event{payload.CaseOpened, payload.CaseClosed, payload.CaseOpened}
	servertest.Equal(t, "events", caseEvents(t, h), want)
	servertest.Equal(t, "reason", bodyOf[payload.CaseEvent](t, h.Requests(2)[1]).CloseReason, "dismissed")
}

func aWorseningSendsAFailedOpeningInItsPlace(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, nil)
	answerWith(h, http.StatusNotFound)
	h.Undercut(19000, 30)
	failed := wantEnd(t, h, alert.Failed, alert.Rejected, 1)

	answerWith(h, http.StatusOK)
	h.Undercut(16000, 30)

	body := bodyOf[payload.CaseEvent](t, h.Requests(2)[1])
	servertest.Equal(t, "event", []any{body.ID, body.Event, body.MaxDeltaPct},
		[]any{failed.ID, payload.CaseOpened, 20 * money.Point})
	wantEnd(t, h, alert.Cancelled, "", 0)
}

func aWebhookMayAlsoHearOfEachFinding(t *testing.T, h *servertest.Hotel) {
	useDestination(h, alert.Webhook, fields{"findingEvents": true})

	servertest.Equal(t, "a case and two findings", h.Undercut(18000, 30, 31).Events, 3)
	h.Settled()
	servertest.Equal(t, "the same prices again", h.Undercut(18000, 30, 31).Events, 0)
	servertest.Equal(t, "one finding fixed", h.Undercut(20000, 30).Events, 1)

	servertest.Equal(t, "the last event", caseEvents(t, h)[3], payload.DisparityClosed)
}
