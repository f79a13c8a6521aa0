package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAHotelsOwnPage(t *testing.T) {
	servertest.Run(t,
		aHotelIsDeletedOnlyByItsName,
	)
}

func aHotelIsDeletedOnlyByItsName(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	c.post(h.Path+"/settings/hotel/delete", "sure", "yes").want(t, http.StatusUnprocessableEntity)
	c.submit(h.Path+"/settings/hotel/delete", "sure", "Hotel Aurora")
	c.get(h.Path).want(t, http.StatusNotFound)
}
