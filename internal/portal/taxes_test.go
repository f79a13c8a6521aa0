package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestTaxesAndFeesAreNamedChargesThatAddUp(t *testing.T) {
	servertest.Run(t,
		vatAndACityTaxAreBothAdded,
		aChargeThatCannotBeMeantIsQuestioned,
		aSeasonsChargeIsToldHowToTakeTheUsualOnesPlace,
		aChargeIsEditedInPlaceUnlessSomeoneRemovedIt,
		aNewCurrencyWaitsUntilTheSumsInTheOldOneAreGone,
	)
}

// undercutBeforeTaxes has Booking.com ask 150 euros before taxes, and the hotel 200 with them.
func undercutBeforeTaxes(h *servertest.Hotel) {
	theirs := offer(h, "booking", 3, "Double", 15000)
	theirs.Taxes = parity.TaxesExcluded
	h.Check(offer(h, parity.Direct, 3, "Double", 20000), theirs)
}

func taxRules(h *servertest.Hotel) []parity.TaxRule {
	return servertest.Call[parity.TaxRules](h.Account, "GET", h.Path+"/taxes", nil).Rules
}

func vatAndACityTaxAreBothAdded(t *testing.T, h *servertest.Hotel) {
	undercutBeforeTaxes(h)
	c, path := visitorOf(t, h), h.Path+"/settings/taxes"
	servertest.Equal(t, "findings without a charge", len(h.Findings()), 0)

	c.openForm(path, "Save charge").fill("name", "VAT").fill("percent", "12 %").submit()
	page := c.openForm(path, "Save charge").fill("name", "City tax").fill("perGuestMinor", "2,50").submit()

	page.shows(t, "#example", "Your hotel", "€200.00", "Booking.com", "VAT", "€18.00", "City tax", "€5.00", "€173.00")
	servertest.Equal(t, "the seller's price", h.Findings()[0].SellerPrice, 17300)
	c.get("/settings/audit").shows(t, ".audit", "Taxes changed", "now City tax of €2.50 a guest a night")
}

func aChargeThatCannotBeMeantIsQuestioned(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "VAT", "percent": 12}]}`)
	form := visitorOf(t, h).openForm(h.Path+"/settings/taxes", "Save charge")

	form.fill("name", "Fee").send().want(t, http.StatusUnprocessableEntity, "It adds nothing")
	form.fill("name", "vat").fill("percent", "21").send().want(t, http.StatusUnprocessableEntity, "can never apply")
	form.fill("channel", "Boking").send().want(t, http.StatusUnprocessableEntity, "spelt right")
	servertest.Equal(t, "rules", len(taxRules(h)), 1)

	form.fill("isMeant", "on").submit().shows(t, ".card", "VAT: 12%", "vat: 21%", "spelt right")
}

func aSeasonsChargeIsToldHowToTakeTheUsualOnesPlace(t *testing.T, h *servertest.Hotel) {
	undercutBeforeTaxes(h)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "VAT", "percent": 12}]}`)

	form := visitorOf(t, h).openForm(h.Path+"/settings/taxes", "Save charge")
	form.fill("name", "VAT").fill("percent", "5").fill("from", h.Today.String())
	form.send().want(t, http.StatusUnprocessableEntity, "keep it and move it up")
	form.fill("isMeant", "on").submit().shows(t, ".card", "VAT: 5%", "Move up")
}

func aChargeIsEditedInPlaceUnlessSomeoneRemovedIt(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "City tax", "perGuestMinor": 200, "always": true}]}`)
	c, path := visitorOf(t, h), h.Path+"/settings/taxes"
	editing := path + "?edit=" + c.openForm(path, "Remove").values.Get("row")
	first, second := c.openForm(editing, "Save charge"), c.openForm(editing, "Save charge")

	first.fill("perGuestMinor", "3").submit()
	second.fill("name", "Tourist tax").send().want(t, http.StatusUnprocessableEntity, "changed or removed")

	servertest.Equal(t, "rules", taxRules(h), []parity.TaxRule{{Name: "City tax", PerGuest: 300, Always: true}})
}

func aNewCurrencyWaitsUntilTheSumsInTheOldOneAreGone(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "City tax", "perGuestMinor": 200}]}`)
	form := visitorOf(t, h).openForm(h.Path+"/settings/hotel", "Save hotel").fill("currency", "CZK")

	form.send().want(t, http.StatusUnprocessableEntity, "a tax or fee has a sum in EUR")

	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "VAT", "percent": 12}]}`)
	h.OK("PUT", h.Path+"/alert-rule", `{"enabled": false, "minDeltaMinor": 500}`)
	form.send().want(t, http.StatusUnprocessableEntity, "a threshold in EUR")

	h.OK("PUT", h.Path+"/alert-rule", `{"enabled": false}`)
	form.submit().want(t, http.StatusOK, "The hotel is saved")
}

func TestTheWorkedExampleFollowsTheChargeAsItIsTyped(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	undercutBeforeTaxes(h)

	b.Open(signInLink(t, s, h.Actor.User))
	b.Open(s.URL + h.Path + "/settings/taxes")
	b.Type("Name", "Resort fee")
	b.Type("Each night", "45")
	b.See("€195.00")
	b.Inspect("taxes-typing")

	servertest.Equal(t, "rules saved by typing", len(taxRules(h)), 0)
}
