package portal_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestACaseIsWorkedOnFromItsPage(t *testing.T) {
	servertest.Run(t,
		aCaseTakesAnOwnerNotesAndFixes,
		aCaseIsDismissedAndResumed,
		aCaseWhoseFindingsWereAllWithdrawnSaysSo,
	)
}

func aCaseTakesAnOwnerNotesAndFixes(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3, 4)
	c, path, f := visitorOf(t, h), newestCase(h), h.Findings()[0].ID.String()
	c.get("/findings/"+f).want(t, http.StatusOK, path, "Probably a promotion", f+"/evidence", f+"/check")
	c.get(path).
		shows(t, "main", "10.0% cheaper on 4 nights", "Probably a promotion", "A guess", "a steady 10%", "Next step")
	c.get(h.Path+"?tab=mine").shows(t, ".empty", "No cases")

	c.post(path+"/work", "followUp", "soon", "testBooking", "AB-1").
		want(t, http.StatusUnprocessableEntity, "Check “Follow up on”", `value="AB-1"`)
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

func aCaseIsDismissedAndResumed(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2)
	c, path := visitorOf(t, h), newestCase(h)
	c.post(path+"/dismiss", "until", "").want(t, http.StatusUnprocessableEntity, "Must be a date")
	c.post(path+"/dismiss", "until", (h.Today-1).String(), "reason", "Agreed").
		want(t, http.StatusUnprocessableEntity, "today or later", "Agreed", `"pop" open`)
	c.submit(path+"/dismiss", "until", (h.Today+7).String(), "reason", "Agreed").
		shows(t, "main", "Resume", "dismissed this case", "Agreed")
	h.Undercut(18000, 3)
	c.get(h.Path).shows(t, ".empty", "No findings")
	c.get(h.Path+"?tab=dismissed").shows(t, ".cases", "3 nights", "Dismissed until")
	c.submit(path+"/resume").shows(t, "main", "3 findings opened again", "Open findings")
	h.Undercut(20000, 1, 2, 3)
	c.get(path).shows(t, "main", "was 10.0% cheaper", "Closed", "Fixed")
	c.get(path).lacks(t, "main", "Next step")
	c.get(path+"/evidence").shows(t, "main", "no complaint to send", "Fixed")
}

func aCaseWhoseFindingsWereAllWithdrawnSaysSo(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "perRoomMinor": 2000, "always": true}]}`)

	visitorOf(t, h).get(newestCase(h)).shows(t, "main", "seemed 10.0% cheaper", "findings were withdrawn")
}

func TestACaseIsWorkedInTheBrowser(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.Undercut(18000, 1, 2, 3, 4)
	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Queue")
	b.Click("Booking.com")
	b.See("Probably a promotion")
	b.Click("Own it")
	b.Fill("Follow up on", h.Today.String())
	b.Fill("Test booking", "AB-123")
	b.Click("Save")
	b.Fill("New note", "Rang the account manager.")
	b.Click("Add note")
	b.See("Rang the account manager.")

	b.Click("Queue")
	b.Click("Mine")
	b.See("Due today")
	b.Click("Booking.com")
	b.Click("Evidence sheet")
	b.See("Our test booking has the reference AB-123.")

	done := browsertest.Eval[string](b, `
		navigator.clipboard.writeText = async (text) => (window.copied = text);
		window.print = () => (window.printed = true);
		document.querySelectorAll(".draft button, [data-print]").forEach((b) => b.click());
		printed && copied`)
	if !strings.HasPrefix(done, "Dear Booking.com team,\n") {
		t.Errorf("the clipboard got %q", done)
	}

	b.Click("Case")
	b.Toggle("Dismiss until…")
	b.Fill("Last day", (h.Today + 14).String())
	b.Fill("Reason", "Agreed for the spring.")
	b.Inspect("case-dismissing")
	b.Click("Dismiss case")
	b.Click("Queue")
	b.Click("Dismissed")
	b.See("Dismissed until " + (h.Today + 14).Time().Format("2 Jan"))
	b.Click("Booking.com")
	b.Click("Resume")
	b.See("4 findings opened again")
}
