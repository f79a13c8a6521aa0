package portal_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/cases"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestDailyPages(t *testing.T) {
	servertest.Run(t, queueOfCases, casesThatBelongTogether, workingACase, dismissingACase, evidenceSheets, otherLeaks, parityReport)
}

func visitorOf(t *testing.T, h *servertest.Hotel) *client { return signedIn(t, h.Server, h.Actor.User) }

// newestCase is the path of the newest finding's case.
func newestCase(h *servertest.Hotel) string { return "/cases/" + h.Findings()[0].Case.String() }

// shows checks the words of the first element that a selector matches, in their order.
func (r reply) shows(t *testing.T, selector string, words ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(r.want(t, http.StatusOK).text(t, selector)), " ")
	rest := text
	for _, word := range words {
		var found bool
		if _, rest, found = strings.Cut(rest, word); !found {
			t.Fatalf("%s does not show %q in its place: %s", selector, word, text)
		}
	}
}

func (r reply) lacks(t *testing.T, selector, words string) {
	t.Helper()
	if text := r.want(t, http.StatusOK).text(t, selector); strings.Contains(text, words) {
		t.Fatalf("%s shows %q: %s", selector, words, text)
	}
}

func queueOfCases(t *testing.T, h *servertest.Hotel) {
	c := visitorOf(t, h)
	h.Check(h.Reading(parity.Direct, parity.Google, 70, 20000), h.Reading("agoda", parity.Google, 70, 19000))
	c.get(h.Path).shows(t, ".cases", "Agoda", "1 night")

	h.Undercut(18000, servertest.Nights(60)...)
	h.Check(h.Pair("hrs", 61, 20000, 17000)...)
	c.get(h.Path).shows(t, ".cases", "Booking.com", "New", "60 nights", "−10.0%", "A promotion", "Nobody", "HRS", "1 night")
	c.get(h.Path).lacks(t, "main", "−5.0%")
	c.get(h.Path+"?sort=gap").shows(t, ".cases", "HRS", "Booking.com")
	c.get(h.Path+"?ota=hrs").lacks(t, ".cases", "Booking.com")
	c.get(h.Path+"?ota=trip").shows(t, ".empty", "Nothing fits")
	c.get(h.Path+"?view=findings").shows(t, "main", "€200.00", "€180.00", "Mark fixed", "Next page")
	c.get(h.Path+"?tab=all&view=cases").shows(t, ".cases", "HRS", "Rate disparity", "Booking.com", "Agoda", "Seen once")

	h.Server.Clock.Advance(time.Hour)
	h.Check(h.Reading(parity.Direct, parity.Google, 70, 20000), h.Reading("agoda", parity.Google, 70, 19000))
	c.get(h.Path).shows(t, ".casebook.seen_twice", "Cheaper on Google", "Agoda")
	c.get(h.Path).lacks(t, ".casebook.confirmed", "Agoda")
	c.get(h.Path+"?tab=seen_twice").lacks(t, ".casebook", "Booking.com")
	c.get(h.Path+"?sort=colour").want(t, http.StatusUnprocessableEntity, "newest, size or gap")
}

func casesThatBelongTogether(t *testing.T, h *servertest.Hotel) {
	var readings []parity.Reading
	for seller, nights := range map[parity.Channel]int{"expedia": 4, "booking": 3, "hotels": 2} {
		for _, night := range servertest.Nights(nights) {
			readings = append(readings, h.Pair(seller, night, 20000, 18000)...)
		}
	}
	h.Check(readings...)
	c := visitorOf(t, h)
	queue := c.get(h.Path)
	queue.shows(t, ".bundle", "2 sister brands", "Expedia", "Hotels.com")
	queue.lacks(t, ".bundle", "Booking.com")
	for _, f := range h.Findings() {
		if f.Seller == "hotels" {
			c.get("/cases/"+f.Case.String()).shows(t, ".columns", "Related cases", "Expedia", "4 findings")
		}
	}
}

func workingACase(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3, 4)
	c, path, f := visitorOf(t, h), newestCase(h), h.Findings()[0].ID.String()
	c.get("/findings/"+f).want(t, http.StatusOK, path, "Probably a promotion", f+"/evidence", f+"/check")
	c.get(path).shows(t, "main", "10.0% cheaper on 4 nights", "Probably a promotion", "A guess", "a steady 10%", "Next step")
	c.get(h.Path+"?tab=mine").shows(t, ".empty", "No cases")

	c.post(path+"/work", "followUp", "soon", "testBooking", "AB-1").want(t, http.StatusUnprocessableEntity, "Check “Follow up on”", `value="AB-1"`)
	c.submit(path+"/work", "followUp", h.Today.String(), "testBooking", markup)
	c.submit(path+"/work", "owner", h.Actor.User.String()) // which leaves the rest alone
	c.get(h.Path+"?tab=mine").shows(t, ".cases", "Booking.com", "You", "Due today")
	c.get(h.Path+"?tab=due").shows(t, "main", "Due 1", "Booking.com")

	c.post(path+"/notes", "text", " ").want(t, http.StatusUnprocessableEntity, "Must not be empty")
	page := c.submit(path+"/notes", "text", "Rang them.\r\n"+markup)
	page.shows(t, ".written", "Rang them.", markup, h.Actor.Name)
	staysText(t, page)
	staysText(t, c.get(path+"/evidence").want(t, http.StatusOK, "Test booking"))

	c.post(path, "status", "fixed").want(t, http.StatusUnprocessableEntity, "Tick at least one")
	c.submit(path, "ids", f, "status", "fixed").shows(t, "main", "1 finding closed as fixed", "on 3 nights")
}

func dismissingACase(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2)
	c, path := visitorOf(t, h), newestCase(h)
	c.post(path+"/dismiss", "until", "").want(t, http.StatusUnprocessableEntity, "Must be a date")
	c.post(path+"/dismiss", "until", (h.Today-1).String(), "reason", "Agreed").want(t, http.StatusUnprocessableEntity, "today or later", "Agreed", `"pop" open`)
	c.submit(path+"/dismiss", "until", (h.Today+7).String(), "reason", "Agreed").shows(t, "main", "Resume", "dismissed this case", "Agreed")
	h.Undercut(18000, 3)
	c.get(h.Path).shows(t, ".empty", "No findings")
	c.get(h.Path+"?tab=dismissed").shows(t, ".cases", "3 nights", "Dismissed until")
	c.submit(path+"/resume").shows(t, "main", "3 findings opened again", "Open findings")
	h.Undercut(20000, 1, 2, 3)
	c.get(path).shows(t, "main", "was 10.0% cheaper", "Closed", "Fixed")
	c.get(path+"/evidence").shows(t, "main", "no complaint to send", "Fixed")
}

func evidenceSheets(t *testing.T, h *servertest.Hotel) {
	for _, night := range []int{1, 2} {
		h.Check(offer(h, parity.Direct, night, "Double", 20000), offer(h, "booking", night, "Double", 18000))
	}
	c, other, pictured := visitorOf(t, h), "/findings/"+h.Findings()[0].ID.String(), "/findings/"+h.Findings()[1].ID.String()
	c.get(other+"/evidence").shows(t, ".exhibit", "Confirmed on", "€200.00", "Breakfast · free cancellation · taxes included", "€180.00", "https://booking.example/offer")
	h.OK("POST", pictured+"/confirmations", api.NewConfirmation{Screenshots: [][]byte{picture(t)}, Prices: confirm.Prices{
		Room: "Double", Board: parity.Breakfast, Cancellation: parity.FreeCancellation, Currency: money.EUR, DirectPrice: 20000, SellerPrice: 18000}})
	exhibits := servertest.Call[cases.EvidenceSheet](h.Account, "GET", newestCase(h)+"/evidence", nil).Exhibits
	servertest.Equal(t, "screenshots", []int{len(exhibits[0].Screenshots), len(exhibits[1].Screenshots)}, []int{1, 0})
	image := `<img src="/screenshots/` + exhibits[0].Screenshots[0].ID.String()
	c.get(newestCase(h)+"/evidence").want(t, http.StatusOK, image).shows(t, ".draft", "Dear Booking.com team", "2 stays")
	c.get(pictured+"/evidence").want(t, http.StatusOK, image).shows(t, ".draft", "1 stay")
}

func otherLeaks(t *testing.T, h *servertest.Hotel) {
	c, path := visitorOf(t, h), h.Path+"/leaks"
	c.get(path).shows(t, ".empty", "No prices yet")
	member := h.Pair("expedia", 9, 20000, 17000)
	member[1].Audience = parity.Member
	for _, night := range servertest.Nights(6) {
		h.Check(h.Pair("booking", night, 0, 18000)...)
	}
	h.Check(member...)
	c.get(path).shows(t, "main", "Still on sale", "6 stays", "Close the night", "You are sold out", "Show all", "A member price", "Expedia", "−15.0%", "Not seen", "A better room")
	page := c.get(path + "?kind=hotel_sold_out")
	servertest.Equal(t, "rows", strings.Count(page.body, "You are sold out"), 6)
	page.lacks(t, "main", "Expedia")
	c.get(path+"?kind=drip").want(t, http.StatusUnprocessableEntity, "not a kind of leak")
}

func parityReport(t *testing.T, h *servertest.Hotel) {
	c, path := visitorOf(t, h), h.Path+"/parity"
	c.get(path).shows(t, ".empty", "No prices yet")
	h.Check(h.Reading(parity.Direct, parity.BookingEngine, 9, 20000))
	c.get(path).shows(t, "main", "Unknown", "No coming stay was compared", "Why stays were not compared")

	h.Undercut(21000, 4)
	h.Undercut(20000, 5, 6)
	h.Undercut(18000, 7, 8)
	h.Server.Clock.Advance(24 * time.Hour)
	h.Undercut(20000, 7)
	c.get(path).want(t, http.StatusOK, "1 win, 3 meet, 1 loss, 1 not compared", "Parity went from 60.0%").
		shows(t, "main", "80.0%", "(1 + 3) ÷ 5 stays", "Losses by seller", "Booking.com", "By lead time", "Median: 24 hours")
	c.post(path, "format", "csv").want(t, http.StatusOK, "Losses by seller,Booking.com")
	c.post(path, "format", "pdf").want(t, http.StatusUnprocessableEntity, "csv or xlsx")

	h.NewHotel("Albergo Nuovo")
	h.NewHotel("Villa Marisol").Undercut(18000, 3)
	c.get("/parity").shows(t, ".ranking", "Villa Marisol", "0.0%", "Hotel Aurora", "80.0%", "Albergo Nuovo", "No prices yet", "Unknown")
	c.get("/parity?cursor=2").lacks(t, ".ranking", "Hotel Aurora")
	c.post("/parity", "format", "csv").want(t, http.StatusOK, "Villa Marisol,0,0,1")
}
