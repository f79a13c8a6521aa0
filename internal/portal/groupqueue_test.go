package portal_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAGroupWorksOnTheCasesOfAllItsHotels(t *testing.T) {
	servertest.Run(t,
		theQueueIsFilteredByRegionSellerAndOwner,
		tickedCasesAreAssignedDismissedAndResumed,
		theOverviewNamesTheWorstSellersAndWhatIsDue,
	)
}

// wholesaleLeak has one reseller undercut the hotel and a second one, where Booking.com does too.
func wholesaleLeak(h *servertest.Hotel) *servertest.Hotel {
	other := h.NewHotel("Hotel Thames")
	for _, night := range []int{11, 12, 13} {
		h.Check(h.Pair("vio", night, 20000, 15000)...)
		other.Check(other.Pair("vio", night, 30000, 23000)...)
	}
	other.Undercut(18000, 15)
	return other
}

func theQueueIsFilteredByRegionSellerAndOwner(t *testing.T, h *servertest.Hotel) {
	england := h.NewRegion("England", wholesaleLeak(h))
	c := visitorOf(t, h)

	c.get("/cases").
		shows(t, "main", "Patterns across hotels", "Vio.com is 23.3% to 25.0% cheaper at 2 hotels", "Hotel Aurora")
	c.get("/cases?region="+england.ID.String()).lacks(t, "main", "Hotel Aurora")
	c.get("/cases?ota=booking").lacks(t, ".cases", "Vio.com")
	c.get("/cases?ownerId="+h.Actor.User.String()).shows(t, ".empty", "Nothing fits")

	file := c.get("/cases/export?format=csv&ota=booking").want(t, http.StatusOK, "Hotel Thames,Booking.com")
	servertest.Equal(t, "rows", strings.Count(file.body, "\n"), 2)

	pattern := "/patterns/" + h.Findings()[0].Case.String()
	c.get(pattern).
		shows(t, "main", "Hotel Aurora", "Hotel Thames", "One letter to Vio.com", "at 2 of our hotels", "€150.00")
	c.get(pattern+"?region="+england.ID.String()).want(t, http.StatusNotFound)
}

func tickedCasesAreAssignedDismissedAndResumed(t *testing.T, h *servertest.Hotel) {
	other := wholesaleLeak(h)
	c := visitorOf(t, h)
	ticked := []string{"ids", h.Findings()[0].Case.String(), "ids", other.Findings()[0].Case.String()}
	with := func(fields ...string) []string { return slices.Concat(ticked, fields) }

	c.post("/cases", "action", "assign").want(t, http.StatusUnprocessableEntity, "Tick at least one case")
	c.submit("/cases", with("action", "assign", "owner", h.Actor.User.String())...).
		shows(t, "main", "2 cases given the new owner")
	c.get("/cases?ownerId=none").lacks(t, ".cases", "Hotel Aurora")

	c.post("/cases", with("action", "dismiss")...).want(t, http.StatusUnprocessableEntity, "Must be a date", "checked")
	c.submit("/cases", with("action", "dismiss", "until", (h.Today+7).String())...).lacks(t, ".cases", "Booking.com")
	c.submit("/cases?status=dismissed", with("action", "resume")...).
		shows(t, "main", "no longer dismissed", "Nothing fits")
}

func theOverviewNamesTheWorstSellersAndWhatIsDue(t *testing.T, h *servertest.Hotel) {
	other := wholesaleLeak(h)
	c := visitorOf(t, h)
	c.submit(newestCase(other)+"/work", "followUp", (h.Today - 1).String())

	c.get("/").shows(t, ".worst", "Vio.com", "6 open findings at 2 hotels", "Booking.com")
	c.get("/").shows(t, ".due", "Booking.com at Hotel Thames", "Due since")
	c.get("/").lacks(t, "main", "stimated cost")

	costs := h.Path + "/settings/costs"
	c.post(costs, "ota", "booking", "commissionPct", "15", "lostBookings", "lots").
		want(t, http.StatusUnprocessableEntity, "from 0 to 20")
	c.submit(costs, "ota", "booking", "commissionPct", "15", "lostBookings", "0,5", "everywhere", "on").
		shows(t, "main", "saved at 2 hotels", "15% commission", "0.5 lost bookings")

	c.get("/").shows(t, ".worst", "Booking.com", "estimated cost €13.50", "Vio.com")
	c.get(newestCase(other)).shows(t, "main", "Estimated cost", "€13.50", "1 night × 0.5", "€180.00 × 15% commission")
	c.get("/parity?from=").shows(t, "main", "Estimated cost", "Booking.com", "€13.50", "Hotel Thames", "Hotel Aurora")

	c.submit(other.Path+"/settings/costs/remove", "ota", "booking")
	c.get("/").lacks(t, "main", "stimated cost")
}

func TestAGroupsCasesAreWorkedInTheBrowser(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.NewRegion("England", wholesaleLeak(h))

	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("All cases")
	browsertest.Eval[bool](b, `document.querySelector("[data-all]").click(); true`)
	b.See("3 selected")
	b.Fill("Follow up on", (h.Today - 1).String())
	b.Inspect("all-cases-ticked")
	b.Click("Set date")
	b.See("3 cases given the follow-up date")

	b.Click("Vio.com is 23.3% to 25.0% cheaper at 2 hotels")
	b.See("One letter to Vio.com")
	b.Inspect("pattern")
}
