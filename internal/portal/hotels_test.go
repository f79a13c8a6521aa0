package portal_test

import (
	"net/http"
	"testing"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAHotelsDetailsAreEditedInThePortal(t *testing.T) {
	servertest.Run(t, aRefusedHotelKeepsWhatWasTyped, aHotelIsDeletedOnlyByItsName)
}

func aRefusedHotelKeepsWhatWasTyped(t *testing.T, h *servertest.Hotel) {
	form := visitorOf(t, h).openForm("/hotels/new", "Save hotel")

	refusal := form.fill("name", "Villa Marisol").fill("timezone", "Madrid").send()

	refusal.want(t, http.StatusUnprocessableEntity, "Check “Time zone”", `value="Villa Marisol"`)
}

func aHotelIsDeletedOnlyByItsName(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	form := c.openForm(h.Path+"/settings/hotel", "Delete hotel")

	form.fill("sure", "yes").send().want(t, http.StatusUnprocessableEntity)
	form.fill("sure", "Hotel Aurora").submit()

	c.get(h.Path).want(t, http.StatusNotFound)
}
