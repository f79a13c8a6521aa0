package checklist_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/checklist"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestTheChecklistNamesWhatAConfirmedAlertLacks(t *testing.T) {
	servertest.Run(t,
		aHotelOnGoogleAloneLacksItsOwnPricesAndASellersPage,
		aRoomThatIsNotMatchedShowsBeforeItsFirstUndercut,
		theSuggestionsSayHowManyFindingsTheyWouldConfirm,
		aPriceBeforeTaxesNeedsACharge,
		aPriceListNeedsGoogleAsItsWitness,
		aDestinationOfTheAccountCounts,
		aHotelThatSendsConfirmedAlertsLacksNothing,
	)
}

func checklistOf(t *testing.T, h *servertest.Hotel) checklist.Checklist {
	s := h.Server
	checklists := checklist.Service{Hotels: s.Hotels, Matches: s.Matching, Connections: s.Connections, Alerts: s.Alerts}

	list, err := checklists.Of(t.Context(), h.Actor, h.ID)
	servertest.Must(t, err)
	return list
}

func wantMissing(t *testing.T, h *servertest.Hotel, want ...checklist.Step) {
	t.Helper()
	var got []checklist.Step
	for _, step := range checklistOf(t, h).Steps {
		if step.State == checklist.Missing {
			step.State = ""
			got = append(got, step)
		}
	}
	servertest.Equal(t, "the missing steps", got, want)
}

func aHotelOnGoogleAloneLacksItsOwnPricesAndASellersPage(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })
	h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 18000))

	wantMissing(t, h,
		checklist.Step{Kind: checklist.OwnPrices, Findings: 1},
		checklist.Step{Kind: checklist.SellerPage, Findings: 1},
		checklist.Step{Kind: checklist.Destination},
	)
}

func aRoomThatIsNotMatchedShowsBeforeItsFirstUndercut(t *testing.T, h *servertest.Hotel) {
	pair := h.Pair("booking", 3, 20000, 20000)
	pair[1].RoomLabel = "Classic King"
	h.Check(pair...)

	wantMissing(t, h, checklist.Step{Kind: checklist.Rooms})
}

func theSuggestionsSayHowManyFindingsTheyWouldConfirm(t *testing.T, h *servertest.Hotel) {
	for _, night := range servertest.Nights(3) {
		pair := h.Pair("booking", night, 20000, 18000)
		pair[0].RatePlanRef = "FLEX-BB"
		pair[1].RoomLabel = "Classic Double"
		pair[1].Board, pair[1].Cancellation = parity.Breakfast, parity.FreeCancellation
		h.Check(pair...)
	}

	wantMissing(t, h,
		checklist.Step{Kind: checklist.Rooms, Findings: 3},
		checklist.Step{Kind: checklist.RatePlans, Findings: 3},
	)
	servertest.Equal(t, "the effect", checklistOf(t, h).Effect, matching.Effect{Confirmed: 3})
	servertest.Equal(t, "the trust, which looking must not change", h.Findings()[0].Trust, parity.SeenOnce)
}

func aPriceBeforeTaxesNeedsACharge(t *testing.T, h *servertest.Hotel) {
	pair := h.Pair("booking", 3, 20000, 15000)
	pair[0].Taxes, pair[1].Taxes = parity.TaxesIncluded, parity.TaxesExcluded
	h.Check(pair...)

	wantMissing(t, h, checklist.Step{Kind: checklist.Taxes, Stays: 1})
}

func aPriceListNeedsGoogleAsItsWitness(t *testing.T, h *servertest.Hotel) {
	h.Check(h.Reading(parity.Direct, parity.PriceList, 3, 20000), h.Reading("booking", parity.SellerPage, 3, 20000))
	wantMissing(t, h, checklist.Step{Kind: checklist.Witness})

	h.Check(h.Reading(parity.Direct, parity.Google, 3, 26000), h.Reading("booking", parity.SellerPage, 3, 20000))
	wantMissing(t, h, checklist.Step{Kind: checklist.CurrentList, Stays: 1})
}

func aDestinationOfTheAccountCounts(t *testing.T, h *servertest.Hotel) {
	h.SetRule(func(rule *hotel.AlertRule) { rule.WebhookURL = "" })
	h.OK("POST", "/destinations", map[string]string{"name": "Tickets", "kind": "webhook", "url": h.Server.Receiver.URL})
	h.Undercut(20000, 3)

	wantMissing(t, h)
}

func aHotelThatSendsConfirmedAlertsLacksNothing(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 3)

	servertest.Equal(t, "the steps left", checklistOf(t, h).Left(), 0)
}
