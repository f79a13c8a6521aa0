package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAFindingsPageShowsItsEvidenceAndHistory(t *testing.T) {
	servertest.Run(t,
		theHotelsMemberPriceStandsBesideAFinding,
		theMainButtonIsTheNextStep,
		aWithdrawnFindingSaysWhy,
		aConfirmationKeepsTheChartAndTheLowestPrice,
		checksAndScreenshotsOutliveADismissal,
	)
}

func newestFinding(h *servertest.Hotel) string { return "/findings/" + h.Findings()[0].ID.String() }

func confirmNewest(t *testing.T, h *servertest.Hotel, room string, direct, theirs money.Minor) {
	h.OK("POST", newestFinding(h)+"/confirmations", api.NewConfirmation{
		Screenshots: [][]byte{picture(t)},
		Prices: confirm.Prices{
			Room:         room,
			Board:        parity.Breakfast,
			Cancellation: parity.FreeCancellation,
			Currency:     money.EUR,
			DirectPrice:  direct,
			SellerPrice:  theirs,
		},
	})
}

func theHotelsMemberPriceStandsBesideAFinding(t *testing.T, h *servertest.Hotel) {
	forMembers := offer(h, parity.Direct, 3, "Double", 29700)
	forMembers.Audience = parity.Member
	h.Check(forMembers, offer(h, parity.Direct, 3, "Double", 33000), offer(h, "booking", 3, "Double", 30440))

	visitorOf(t, h).get(newestFinding(h)).
		shows(t, ".member", "Your members pay €297.00", "which is less than Booking.com")
}

func theMainButtonIsTheNextStep(t *testing.T, h *servertest.Hotel) {
	h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 18000))
	c := visitorOf(t, h)
	c.get(newestFinding(h)).shows(t, "main .primary", "Confirm")

	confirmNewest(t, h, "Double", 20000, 18000)
	c.get(newestFinding(h)).shows(t, "main .primary", "Evidence sheet")
}

func aWithdrawnFindingSaysWhy(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 3)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "always": true, "percent": 20}]}`)

	c := visitorOf(t, h)
	c.get(newestFinding(h)).shows(t, "main", "Withdrawn", "does not count as a fix", "The taxes and fees changed")
	c.get(h.Path+"?tab=all&status=withdrawn").shows(t, ".findings", "Withdrawn")
}

func aConfirmationKeepsTheChartAndTheLowestPrice(t *testing.T, h *servertest.Hotel) {
	for range 2 {
		h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 18000))
		h.Server.Clock.Advance(time.Hour)
	}
	confirmNewest(t, h, "Suite", 50000, 45000)

	c := visitorOf(t, h)
	c.get(newestFinding(h)).want(t, http.StatusOK, `<figure class="chart">`).shows(t, ".offers", "Typed in from")
	c.get(h.Path+"/calendar").shows(t, "tr.own", "€200")
}

func checksAndScreenshotsOutliveADismissal(t *testing.T, h *servertest.Hotel) {
	h.Check(offer(h, parity.Direct, 9, "Double", 20000), offer(h, "booking", 9, "Double", 18400))
	c, path := visitorOf(t, h), newestCase(h)
	firstSeen := servertest.Call[api.EvidenceSheet](h.Account, "GET", path+"/evidence", nil).Exhibits[0].FirstSeenAt

	h.Server.Clock.Advance(time.Hour)
	confirmNewest(t, h, "Double", 20000, 17000)
	c.submit(path+"/dismiss", "until", (h.Today + 7).String())
	c.submit(path + "/resume")

	servertest.Equal(t, "the case", newestCase(h), path)
	c.get(path+"/evidence").
		want(t, http.StatusOK, `<img src="/screenshots/`).shows(t, ".exhibit", "Checked by "+h.Actor.Name)
	c.get(newestFinding(h)).shows(t, ".timeline", "Checked by", "First seen")

	exhibit := servertest.Call[api.EvidenceSheet](h.Account, "GET", path+"/evidence", nil).Exhibits[0]
	servertest.Equal(t, "first seen", exhibit.FirstSeenAt, firstSeen)
}
