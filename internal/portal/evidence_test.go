package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheEvidenceSheetShowsWhatWasSeen(t *testing.T) {
	servertest.Run(t,
		aSheetShowsBothOffersAndTheScreenshots,
	)
}

func aSheetShowsBothOffersAndTheScreenshots(t *testing.T, h *servertest.Hotel) {
	for _, night := range []int{1, 2} {
		h.Check(offer(h, parity.Direct, night, "Double", 20000), offer(h, "booking", night, "Double", 18000))
	}
	c := visitorOf(t, h)
	c.get(newestFinding(h)+"/evidence").shows(t, ".exhibit",
		"Confirmed on", "€200.00", "Breakfast · free cancellation · taxes included",
		"€180.00", "https://booking.example/offer")

	confirmNewest(t, h, "Double", 20000, 18000)
	exhibits := servertest.Call[api.EvidenceSheet](h.Account, "GET", newestCase(h)+"/evidence", nil).Exhibits
	servertest.Equal(t, "screenshots", []int{len(exhibits[0].Screenshots), len(exhibits[1].Screenshots)}, []int{0, 1})
	image := `<img src="/screenshots/` + exhibits[1].Screenshots[0].ID.String()
	c.get(newestCase(h)+"/evidence").
		want(t, http.StatusOK, image).shows(t, ".draft", "Dear Booking.com team", "2 stays")
	c.get(newestFinding(h)+"/evidence").want(t, http.StatusOK, image).shows(t, ".draft", "1 stay")
}
