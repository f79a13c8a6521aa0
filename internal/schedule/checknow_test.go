package schedule_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/scheduletest"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestAUserCanAskForACheck(t *testing.T) {
	scheduletest.Run(t,
		checkNowShowsItsProgressAndIsQueuedOnce,
		aRequestThatCannotBeMetIsRefused,
		aFreshSavedPageIsComparedWithTheEngine,
		theSavedPageOfAnotherHotelIsRefusedByName,
	)
}

func checkNowShowsItsProgressAndIsQueuedOnce(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("serpapi", "apaleo", "apify")
	w.Pass(0)

	h.Undercut(200)
	night := api.CheckRequest{Date: h.Today + 200}
	release := w.Hold("apify")
	run := servertest.Call[api.CheckRun](h.Account, "POST", h.Path+"/check-runs", night)
	w.WaitForHeld(1)

	again := servertest.Call[api.CheckRun](h.Account, "POST", h.Path+"/check-runs", night)
	servertest.Equal(t, "the run when asked twice", again.ID, run.ID)
	servertest.Equal(t, "its summary", again.Summary, "Reading the seller's page through Apify.")
	w.NewAccount().WantStatus(http.StatusNotFound, "GET", "/check-runs/"+run.ID.String(), nil)

	release()
	w.Pass(0)
	found := h.ExpectFinding(parity.Confirmed, parity.Open)

	w.Change(func(p *prices) { clear(p.Booking) })
	w.Clock.Advance(time.Minute)
	h.OK("POST", "/findings/"+found.ID.String()+"/check-runs", nil)
	w.Pass(0)
	h.ExpectFinding(parity.Confirmed, parity.Fixed)
}

func aRequestThatCannotBeMetIsRefused(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	tonight := fmt.Sprintf(`{"stayDate": "%s"`, h.Today)

	for _, c := range []struct{ path, body, says string }{
		{path: "/check-runs", body: tonight + `}`, says: "nothing to read yet"},
		{path: "/check-runs", body: tonight + `, "nights": 31}`, says: "nights"},
		{path: "/check-runs", body: tonight + `, "occupancy": 11}`, says: "occupancy"},
		{path: "/check-runs", body: `{"stayDate": "2020-01-01"}`, says: "stayDate"},
		{path: "/saved-pages", body: "<html>", says: "savedAt"},
		{path: "/saved-pages?savedAt=" + w.Now().String(), body: "<html>", says: "not a hotel's page"},
	} {
		status, reply := h.Do("POST", h.Path+c.path, c.body)
		if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), c.says) {
			t.Errorf("%s %s: %d %s", c.path, c.body, status, reply)
		}
	}
	h.WantStatus(http.StatusNotFound, "GET", "/hotels/none/check-runs", nil)
}

// savedPage is the least of a hotel's page on Booking.com that has a name and a price.
func savedPage(hotelName string) string {
	return `<html><head><title>` + hotelName + `</title></head><script>
		b_selected_currency: 'EUR',
		b_rooms_available_and_soldout: [{"b_id": 1, "b_name": "Double", "b_blocks": [{"b_block_id": "1_7_2",
			"b_price_breakdown_simplified": {"b_total_price": [{"b_raw_value_user_currency": 170}]}}]}],
		</script>`
}

func savedPagePath(h scheduletest.Hotel, age time.Duration) string {
	return fmt.Sprintf("%s/saved-pages?savedAt=%s&stayDate=%s&occupancy=2", h.Path, h.Server.Now().Add(-age), h.Today+9)
}

func aFreshSavedPageIsComparedWithTheEngine(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("apaleo")

	old := servertest.Call[api.CheckRun](h.Account, "POST", savedPagePath(h, day), savedPage(h.Listed.Name))
	if old.Status != schedule.Done || len(old.Steps) != 1 || len(h.Findings()) != 0 {
		t.Errorf("yesterday's page gave %+v", old)
	}

	h.OK("POST", savedPagePath(h, time.Minute), savedPage(h.Listed.Name))
	h.ExpectFinding(parity.Confirmed, parity.Open)
}

func theSavedPageOfAnotherHotelIsRefusedByName(t *testing.T, w *world) {
	h := w.NewHotel(0, 1)
	h.Connect("apaleo")
	page := savedPage("Hotel A Beach")

	status, reply := h.Do("POST", savedPagePath(h, 0), page)
	if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), "Hotel A Beach") {
		t.Errorf("got %d %s", status, reply)
	}
	servertest.Equal(t, "findings", len(h.Findings()), 0)

	h.OK("POST", savedPagePath(h, 0)+"&hotelName=Hotel+A+Beach", page)
	h.ExpectFinding(parity.Confirmed, parity.Open)
}
