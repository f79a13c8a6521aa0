package portal_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/calendar"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestThePageOfTaxes(t *testing.T) {
	servertest.Run(t,
		theCalendarSaysWhatIsMissingUntilItIsThere,
	)
}

func theCalendarSaysWhatIsMissingUntilItIsThere(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	theirs := offer(h, "booking", 3, "Double", 375000)
	theirs.Currency, theirs.Taxes = "CZK", parity.TaxesExcluded
	h.Check(offer(h, parity.Direct, 3, "Double", 20000), theirs)
	c.get(thirdNight(h)).want(t, http.StatusOK, "Not compared: ")
	c.post(h.Path+"/settings/taxes", "perRoomMinor", "1.000").want(t, http.StatusUnprocessableEntity, "thousands separator", `value="1.000"`)
	taxes := c.submit(h.Path+"/settings/taxes", "percent", "20 %").body
	c.get(thirdNight(h)).want(t, http.StatusOK, "no exchange rate for CZK")
	c.submit("/settings/exchange-rates", "date", (h.Today - 1).String(), "currency", "czk", "rate", "25,0")
	if cell := c.get(h.Path+"/calendar").text(t, "td .gap-2"); cell != "−10.0%" {
		t.Errorf("the cell says %q", cell)
	}
	c.get("/findings/"+h.Findings()[0].ID.String()).want(t, http.StatusOK, "Compared as €180.00")
	c.submit(h.Path+"/settings/taxes/remove", "row", regexp.MustCompile(`name="row" value="(\w+)"`).FindStringSubmatch(taxes)[1])
	nights := servertest.Call[store.List[calendar.Night]](h.Account, "GET", fmt.Sprintf("%s/calendar?from=%s&to=%s", h.Path, h.Today, h.Today+9), nil).Items
	if cell := nights[0].Sellers[0]; cell.Verdict != calendar.NotCompared || !strings.Contains(cell.Why, "no tax rule") {
		t.Errorf("the cell is %+v", cell)
	}
}
