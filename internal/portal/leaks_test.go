package portal_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestLeaksHaveAPageOfTheirOwn(t *testing.T) {
	servertest.Run(t,
		leaksAreListedByKind,
	)
}

func leaksAreListedByKind(t *testing.T, h *servertest.Hotel) {
	c, path := visitorOf(t, h), h.Path+"/leaks"
	c.get(path).shows(t, ".empty", "No prices yet")
	member := h.Pair("expedia", 9, 20000, 17000)
	member[1].Audience = parity.Member
	for _, night := range servertest.Nights(6) {
		h.Check(h.Pair("booking", night, 0, 18000)...)
	}
	h.Check(member...)
	c.get(path).shows(t, "main", "Still on sale", "6 stays", "Close the night", "You are sold out", "Show all",
		"A member price", "Expedia", "−15.0%", "Not seen", "A better room")
	page := c.get(path + "?kind=hotel_sold_out")
	servertest.Equal(t, "rows", strings.Count(page.body, "You are sold out"), 6)
	page.lacks(t, "main", "Expedia")
	c.get(path+"?kind=drip").want(t, http.StatusUnprocessableEntity, "not a kind of leak")
}
