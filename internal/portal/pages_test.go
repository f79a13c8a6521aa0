package portal_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/calendar"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestSettingsAndPrices(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		start := func(t *testing.T) (*servertest.Hotel, *client) {
			h := s.NewAccount().NewHotel("Hôtel Aurora")
			return h, signedIn(t, s, h.Actor.User)
		}
		night := func(h *servertest.Hotel) string { return h.Path + "/calendar/" + (h.Today + 3).String() + "/2" }

		t.Run("accepting a suggestion confirms a finding", func(t *testing.T) {
			h, c := start(t)
			h.Check(offer(h, parity.Direct, 3, "Deluxe Double", 20000), offer(h, "booking", 3, "Deluxe Double, City View", 18000), offer(h, "booking", 3, "Superior Double", 25000))
			c.submit(h.Path+"/settings/rooms/map", "channel", "direct", "roomLabel", "Deluxe Double")
			want := []matching.UnmappedRoom{
				{Channel: "booking", RoomLabel: "Deluxe Double, City View", Offers: 1, Suggestion: "Deluxe Double"}, {Channel: "booking", RoomLabel: "Superior Double", Offers: 1},
			}
			if got := servertest.Call[matching.Unmapped](h.Account, "GET", h.Path+"/unmapped", nil).Rooms; !slices.Equal(got, want) {
				t.Fatalf("unmapped are %+v", got)
			}
			c.submit(h.Path+"/settings/rooms/map", "channel", "booking", "roomLabel", want[0].RoomLabel, "roomType", want[0].Suggestion)
			if trust := h.Findings()[0].Trust; trust != parity.Confirmed {
				t.Errorf("the finding is %s", trust)
			}
		})

		t.Run("the calendar says what is missing, until it is there", func(t *testing.T) {
			h, c := start(t)
			theirs := offer(h, "booking", 3, "Double", 375000)
			theirs.Currency, theirs.Taxes = "CZK", parity.TaxesExcluded
			h.Check(offer(h, parity.Direct, 3, "Double", 20000), theirs)
			c.get(night(h)).want(t, http.StatusOK, "Not compared: ")
			c.post(h.Path+"/settings/taxes", "perRoomMinor", "1,000").want(t, http.StatusUnprocessableEntity, "thousands separator", `value="1,000"`)
			taxes := c.submit(h.Path+"/settings/taxes", "percent", "20 %").body
			c.get(night(h)).want(t, http.StatusOK, "no exchange rate for CZK")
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
		})

		t.Run("old prices and none are not parity", func(t *testing.T) {
			h, c := start(t)
			c.get("/?search=HOTEL").want(t, http.StatusOK, "No prices yet.")
			c.get("/?search=villa").want(t, http.StatusOK, "No hotel has that")
			readings := h.Pair("booking", 3, 20000, 20000)
			readings[0].ReadAt, readings[1].ReadAt = s.Now().Add(-72*time.Hour), s.Now().Add(-72*time.Hour)
			h.Check(readings...)
			c.get("/").want(t, http.StatusOK, "Stale, read 3 days ago")
			if page := c.get(h.Path + "/calendar"); page.text(t, "td .level") != "" || page.text(t, "tr:not(.own) td .stale") == "" {
				t.Error("a stale price is not grey")
			}
		})

		t.Run("the alert rule keeps what was typed", func(t *testing.T) {
			h, c := start(t)
			c.submit(h.Path+"/settings/alerts/rule", "enabled", "on", "minDeltaEurMinor", "7,5", "minDeltaPct", "2.5", "minTrust", "seen_twice",
				"sellers", "booking", "otherSellers", "Expedia.de; Trip.com, ", "payloadVersion", "1").
				want(t, http.StatusOK, "€7.50 and at least 2.5%", "Booking.com, Expedia, Trip.com", "Also seen twice", "No webhook URL is set")
			c.get("/settings/audit").shows(t, ".audit", "Alert rule changed", "Hôtel Aurora", "€7.50")
		})

		t.Run("parity on Google does not hide an undercut of a dearer room", func(t *testing.T) {
			h, c := start(t)
			h.OK("PUT", h.Path+"/rate-plans", parity.RatePlans{RatePlans: []parity.RatePlan{{Name: "Flex", Board: parity.Breakfast}},
				Mappings: []parity.RatePlanMapping{{Channel: parity.Direct, RatePlanRef: "BB", RatePlan: "Flex"}}})
			ours, theirs := offer(h, parity.Direct, 3, "Suite", 30000), offer(h, "booking", 3, "Suite", 27000)
			ours.ReadAt, theirs.ReadAt, ours.Board, ours.RatePlanRef = s.Now().Add(-2*time.Hour), s.Now().Add(-2*time.Hour), 0, "BB"
			h.Check(ours, theirs)
			h.Check(h.Reading(parity.Direct, parity.Google, 3, 20000), h.Reading("booking", parity.Google, 3, 20000))
			c.get(h.Path+"/calendar").shows(t, "tbody", "Booking.com", "−10.0%")
			c.get(night(h)).shows(t, ".card", "Your hotel", "Suite", "Breakfast")
		})

		t.Run("the calendar opens where the prices begin", func(t *testing.T) {
			h, c := start(t)
			h.Undercut(18000, 70)
			c.get(h.Path+"/calendar").want(t, http.StatusOK, "−10.0%", "?from="+h.Today.String())
			c.get(h.Path+"/calendar?from="+h.Today.String()).want(t, http.StatusOK, "No prices for these nights")
		})

		t.Run("the settings menu marks one page", func(t *testing.T) {
			h, c := start(t)
			c.get(sourcesPage).shows(t, ".submenu [aria-current]", "Source keys")
			c.get(h.Path+sourcesPage).shows(t, ".submenu [aria-current]", "Sources")
		})

		t.Run("a form past the limit is refused unread", func(t *testing.T) {
			h, _ := start(t)
			request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, h.Path+"/import", iotest.ErrReader(errors.New("the body was read")))
			request.ContentLength = 1 << 30
			request.Header.Set("Content-Type", "multipart/form-data; boundary=x")
			request.AddCookie(sessionOf(t, s, h.Actor.User))
			answer := httptest.NewRecorder()
			s.Portal.ServeHTTP(answer, request)
			reply{status: answer.Code, body: answer.Body.String()}.want(t, http.StatusRequestEntityTooLarge, "larger than the limit of 128 MiB")
		})

		t.Run("a hotel is deleted only by its name", func(t *testing.T) {
			h, c := start(t)
			c.post(h.Path+"/settings/hotel/delete", "sure", "yes").want(t, http.StatusUnprocessableEntity)
			c.submit(h.Path+"/settings/hotel/delete", "sure", "Hôtel Aurora")
			c.get(h.Path).want(t, http.StatusNotFound)
		})
	})
}

// BenchmarkPages asks for each busy page in an account of 500 hotels, of one with 90 nights and 10 sellers.
func BenchmarkPages(b *testing.B) {
	s := servertest.Start(b, storetest.SQLite(b))
	a := s.NewAccount()
	for i := range 499 {
		_, err := s.Hotels.Create(b.Context(), a.Actor, hotel.Details{Name: fmt.Sprint("Hotel ", i), Currency: money.EUR, Timezone: "UTC"})
		must(b, err)
	}
	h := a.NewHotel("Hotel Aurora")
	for range 10 {
		var readings []parity.Reading
		for night := range 90 {
			for _, room := range []string{"Single", "Double", "Suite"} {
				readings = append(readings, offer(h, parity.Direct, night, room, 20000))
				for seller := range 10 {
					readings = append(readings, offer(h, parity.Channel(fmt.Sprint("seller", seller)), night, room, money.Minor(19700+60*seller)))
				}
			}
		}
		h.Check(readings...)
	}
	c := signedIn(b, s, a.Actor.User)
	for name, path := range map[string]string{
		"overview": "/", "queue": h.Path, "calendar": h.Path + "/calendar", "finding": "/findings/" + h.Findings()[0].ID.String(),
		"findings": h.Path + "?view=findings", "case": newestCase(h), "evidence": newestCase(h) + "/evidence",
		"leaks": h.Path + "/leaks", "report": h.Path + "/parity", "side by side": "/parity",
		"alerts": h.Path + "/settings/alerts", "rooms": h.Path + "/settings/rooms",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.get(path).want(b, http.StatusOK)
			}
		})
	}
}
