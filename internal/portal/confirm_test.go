package portal_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestConfirmSaysWhatHappened(t *testing.T) {
	servertest.Run(t,
		swappedPricesAskBeforeClosingAndCanBeRemoved,
		aLongerStayIsConfirmedByItsTotals,
		aFindingOfADismissedCaseIsNotCalledDisproved,
	)
}

// confirmForm is that of the newest finding, filled in but for the prices.
func confirmForm(c *client, h *servertest.Hotel) openedForm {
	form := c.openForm("/findings/"+h.Findings()[0].ID.String()+"/confirm", "Save prices")
	return form.fill("room", "Double").fill("board", "breakfast").fill("cancellation", "free")
}

func swappedPricesAskBeforeClosingAndCanBeRemoved(t *testing.T, h *servertest.Hotel) {
	h.Check(offer(h, parity.Direct, 3, "Double", 20000), offer(h, "booking", 3, "Double", 18000))
	h.Server.Clock.Advance(time.Second)
	c, path := visitorOf(t, h), "/findings/"+h.Findings()[0].ID.String()
	form := confirmForm(c, h).fill("directPriceMinor", "180").fill("otaPriceMinor", "200")

	form.send().want(t, http.StatusUnprocessableEntity, "this closes the finding", "not swapped")
	page := form.fill("mayClose", "on").submit().want(t, http.StatusOK, "The seller is not cheaper")

	id := page.attribute(t, "[name=confirmation]", "value")
	c.form(page, path, "Remove confirmation").fill("confirmation", id).submit().want(t, http.StatusOK, "1 new finding")
	servertest.Equal(t, "the undercut", h.Findings()[0].Status, parity.Open)
}

func aLongerStayIsConfirmedByItsTotals(t *testing.T, h *servertest.Hotel) {
	ours, theirs := h.Reading(parity.Direct, parity.Google, 3, 500000), h.Reading("booking", parity.Google, 3, 450000)
	ours.Nights, theirs.Nights = 2, 2
	h.Check(ours, theirs)
	c := visitorOf(t, h)

	c.get("/findings/"+h.Findings()[0].ID.String()+"/confirm").shows(t, "main", "2 nights", "For all 2 nights")
	confirmForm(c, h).fill("directPriceMinor", "5,000").fill("otaPriceMinor", "€4,400.00").submit()

	f := h.Findings()[0]
	servertest.Equal(t, "the trust", f.Trust, parity.Confirmed)
	servertest.Equal(t, "the seller's price for a night", f.SellerPrice, 220000)
}

func aFindingOfADismissedCaseIsNotCalledDisproved(t *testing.T, h *servertest.Hotel) {
	h.Check(offer(h, parity.Direct, 2, "Double", 20000), offer(h, "booking", 2, "Double", 16000))
	h.OK("POST", newestCase(h)+"/dismiss", map[string]string{"until": (h.Today + 9).String(), "reason": "Agreed"})
	h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 19000))

	page := confirmForm(visitorOf(t, h), h).fill("directPriceMinor", "200").fill("otaPriceMinor", "160").submit()

	page.shows(t, "main", "Confirmed as a rate disparity", "20.0% cheaper")
}

func TestAFindingOnGoogleIsConfirmedWithAScreenshotInABrowser(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.Check(h.Reading(parity.Direct, parity.Google, 1, 20000), h.Reading("booking", parity.Google, 1, 17000))
	screenshot := filepath.Join(t.TempDir(), "booking.png")
	must(t, os.WriteFile(screenshot, picture(t), 0o600))

	b.Open(signInLink(t, s, h.Actor.User))
	b.Open(s.URL + "/findings/" + h.Findings()[0].ID.String())
	b.Click("Confirm")
	b.Fill("Room", "Double")
	b.Fill("Board", "breakfast")
	b.Fill("Cancellation", "free")
	b.Fill("Your price", "2000")
	b.Fill("Seller’s price", "171,50")
	b.Attach("Screenshots", screenshot)
	b.Click("Save prices")
	b.See("check both prices and their currencies")
	b.See("Choose “booking.png” again")
	b.Inspect("confirm-questioned")

	b.Fill("Your price", "200")
	b.Attach("Screenshots", screenshot)
	b.Click("Save prices")
	b.See("Confirmed as a rate disparity. An alert is on its way.")

	width := browsertest.Eval[int](b, `(async () => {
		const image = document.querySelector(".timeline img");
		image.loading = "eager";
		await image.decode();
		return image.naturalWidth;
	})()`)
	servertest.Equal(t, "the screenshot's width", width, 16)

	if body := string(h.Requests(1)[0].Body); !strings.Contains(body, `"otaPriceEurMinor":17150`) {
		t.Errorf("the event is %s", body)
	}
}
