package portal_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheMenusFollowTheUser(t *testing.T) {
	servertest.Run(t,
		theSettingsMenuMarksOnePage,
		theGroupsReportIsNotMarkedAsAHotels,
		theLastHotelStaysInTheMenuOnTheAccountsPages,
	)
}

func theSettingsMenuMarksOnePage(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)

	c.get("/settings/sources").shows(t, ".submenu [aria-current]", "Source keys")
	c.get(h.Path+"/settings/sources").shows(t, ".submenu [aria-current]", "Sources")
}

func theLastHotelStaysInTheMenuOnTheAccountsPages(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)

	c.get(h.NewHotel("Villa Marisol").Path)

	c.get("/settings/exchange-rates").shows(t, ".switcher summary", "Villa Marisol")
}

func theGroupsReportIsNotMarkedAsAHotels(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	marked := `a[href="` + h.Path + `/parity"][aria-current]`

	c.get(h.Path+"/parity").shows(t, marked, "Report")
	c.get("/parity").lacks(t, marked, "Report")
}
