package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheOverviewSaysHowEachHotelStands(t *testing.T) {
	servertest.Run(t,
		oldPricesAndNoneAreNotParity,
	)
}

func oldPricesAndNoneAreNotParity(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	c.get("/?search=HOTEL").want(t, http.StatusOK, "No prices yet.")
	c.get("/?search=villa").want(t, http.StatusOK, "No hotel has that")
	readings := h.Pair("booking", 3, 20000, 20000)
	readings[0].ReadAt, readings[1].ReadAt = h.Server.Now().Add(-72*time.Hour), h.Server.Now().Add(-72*time.Hour)
	h.Check(readings...)
	c.get("/").want(t, http.StatusOK, "Stale, read 3 days ago")

	page := c.get(h.Path + "/calendar")
	if page.text(t, "td .level") != "" || page.text(t, "tr:not(.own) td .stale") == "" {
		t.Error("a stale price is not grey")
	}
}
