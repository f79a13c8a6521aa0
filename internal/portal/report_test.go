package portal_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheReportPageShowsAHotelsParity(t *testing.T) {
	servertest.Run(t,
		theReportGivesItsScoreTrendAndDownloads,
	)
}

func theReportGivesItsScoreTrendAndDownloads(t *testing.T, h *servertest.Hotel) {
	c, path := visitorOf(t, h), h.Path+"/parity"
	c.get(path).shows(t, ".empty", "No prices yet")
	h.Check(h.Reading(parity.Direct, parity.BookingEngine, 9, 20000))
	c.get(path).shows(t, "main", "Unknown", "No stay was compared", "Why stays were not compared")

	h.Undercut(21000, 4)
	h.Undercut(20000, 5, 6)
	h.Undercut(18000, 7, 8)
	h.Server.Clock.Advance(24 * time.Hour)
	h.Undercut(20000, 7)
	c.get(path).want(t, http.StatusOK, "1 win, 3 meet, 1 loss, 1 not compared", "Parity went from 60.0%").
		shows(t, "main", "80.0%", "(1 + 3) ÷ 5 stays", "Losses by seller", "Booking.com", "Median: 24 hours",
			"By lead time")
	c.get(path+"/export?format=csv").want(t, http.StatusOK, "Losses by seller,Booking.com")
	c.get(path+"/export?format=pdf").want(t, http.StatusUnprocessableEntity, "csv or xlsx")

	h.NewHotel("Albergo Nuovo")
	h.NewHotel("Villa Marisol").Undercut(18000, 3)
	c.get("/parity?from=").shows(t, ".ranking", "Villa Marisol", "0.0%", "Hotel Aurora", "80.0%", "Albergo Nuovo",
		"No prices yet", "Unknown")
	c.get("/parity?from=&cursor=2").lacks(t, ".ranking", "Hotel Aurora")
	c.get("/parity/export?from=&format=csv").want(t, http.StatusOK, "Villa Marisol,0,0,1")
}
