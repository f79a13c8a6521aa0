package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheEvidenceSheet(t *testing.T) {
	servertest.Run(t,
		aSheetShowsBothOffersAndTheScreenshots,
	)
}

func aSheetShowsBothOffersAndTheScreenshots(t *testing.T, h *servertest.Hotel) {
	for _, night := range []int{1, 2} {
		h.Check(offer(h, parity.Direct, night, "Double", 20000), offer(h, "booking", night, "Double", 18000))
	}
	c, other, pictured := visitorOf(t, h), "/findings/"+h.Findings()[0].ID.String(), "/findings/"+h.Findings()[1].ID.String()
	c.get(other+"/evidence").shows(t, ".exhibit", "Confirmed on", "€200.00", "Breakfast · free cancellation · taxes included", "€180.00", "https://booking.example/offer")
	h.OK("POST", pictured+"/confirmations", api.NewConfirmation{Screenshots: [][]byte{picture(t)}, Prices: confirm.Prices{
		Room: "Double", Board: parity.Breakfast, Cancellation: parity.FreeCancellation, Currency: money.EUR, DirectPrice: 20000, SellerPrice: 18000}})
	exhibits := servertest.Call[api.EvidenceSheet](h.Account, "GET", newestCase(h)+"/evidence", nil).Exhibits
	servertest.Equal(t, "screenshots", []int{len(exhibits[0].Screenshots), len(exhibits[1].Screenshots)}, []int{1, 0})
	image := `<img src="/screenshots/` + exhibits[0].Screenshots[0].ID.String()
	c.get(newestCase(h)+"/evidence").want(t, http.StatusOK, image).shows(t, ".draft", "Dear Booking.com team", "2 stays")
	c.get(pictured+"/evidence").want(t, http.StatusOK, image).shows(t, ".draft", "1 stay")
}
