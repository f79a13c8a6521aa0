package digest_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func tellsChanges(w world) {
	h := w.NewHotel("Hotel Lípa")
	h.SetRule(func(r *hotel.AlertRule) {
		r.Sellers = []parity.Channel{"booking", "expedia", "agoda", "trip", "hotels"}
	})
	w.add(h, "desk@hotel.example", atSeven)
	h.Check(slices.Concat(nights(h, "booking", 10, 69, 18000), nights(h, "expedia", 70, 72, 18500), nights(h, "hotels", 73, 74, 17000),
		nights(h, "unwatched", 75, 75, 10000), nights(h, "trip", 76, 76, 19700))...)
	first := w.one(time.Monday, 7)
	w.says(first.To+first.Subject, "desk@hotel.example", "Hotel Lípa: 3 new")
	w.says(first.Text, "New (3)", "Booking.com: 10% cheaper on 60 nights [Rate disparity]", "Probably a promotion.", "Next step: ",
		"€180.00 against your €200.00", "Left out: 2 open findings")
	w.omits(strings.ToLower(first.Text), "unwatched", "* trip")

	w.moveTo(time.Tuesday, 4)
	h.Check(onGoogle(h, "agoda", 5, 15000)...)
	w.moveTo(time.Tuesday, 5)
	h.Check(slices.Concat(nights(h, "booking", 10, 69, 18000), nights(h, "expedia", 70, 72, 17000), nights(h, "hotels", 73, 74, 20000),
		onGoogle(h, "agoda", 5, 15000), onGoogle(h, "trip", 6, 19000))...)
	second := w.one(time.Tuesday, 7)
	w.says(second.Subject, "2 new, 1 worse, 1 still open, 1 fixed")
	story := []string{"25% cheaper on 1 night", "Cheaper on Google", "5% cheaper on 1 night", "Seen once", "Worse", "15% cheaper on 3 nights",
		"the gap grew on 3 stays", "Still open", "10% cheaper on 60 nights", "Fixed", "fixed on 2 nights", "Not confirmed"}
	w.says(second.Text, story...)
	w.says(second.HTML, story...)
	newest := h.Findings()[0]
	for _, link := range []string{"/findings/" + newest.ID.String(), "/cases/" + newest.Case.String(), h.Path, h.Path + "/settings/alerts"} {
		w.says(second.Text, w.Server.URL+link+"\n")
		w.says(second.HTML, `href="`+w.Server.URL+link+`"`)
	}

	w.says(w.one(time.Wednesday, 7).Subject, "Hotel Lípa: 4 still open")
}

func claimsNoParity(w world) {
	h := w.NewHotel("Hotel Lípa")
	w.add(h, "desk@hotel.example", atSeven)
	empty := w.one(time.Monday, 7)
	w.says(empty.Subject+empty.Text, "no prices", "cannot tell")
	h.Check(h.Reading(parity.Direct, parity.BookingEngine, 20, 20000))
	lonely := servertest.Call[digest.Preview](w.Account, "GET", h.Path+"/digest", nil)
	w.says(lonely.Subject+lonely.Text, "nothing compared", "cannot tell", "0 of 1 coming stay")
	w.omits(lonely.Text, "No open undercut")

	h.Check(slices.Concat(nights(h, "expires", 1, 1, 18000), nights(h, "dismissed", 10, 10, 18000), nights(h, "marked", 11, 11, 18000),
		nights(h, "returns", 12, 12, 18000), onGoogle(h, "lapses", 13, 18000))...)
	w.says(w.one(time.Tuesday, 7).Subject, "5 new")
	for _, f := range h.Findings() {
		if as, closes := map[parity.Channel]parity.Status{"dismissed": parity.Dismissed, "marked": parity.Fixed}[f.Seller]; closes {
			_, err := w.Server.Monitor.Close(w.t.Context(), w.Actor, h.ID, []ident.ID{f.ID}, as, "")
			servertest.Must(w.t, err)
		}
	}
	for _, cents := range []money.Minor{20000, 20000, 19900} {
		h.Check(slices.Concat(nights(h, "returns", 12, 12, cents), onGoogle(h, "other", 13, 21000))...)
	}
	closed := w.one(time.Wednesday, 7)
	w.says(closed.Text, "Cases: 1 fixed.", "marked as fixed on 1 night", "no reading to show it", "could be compared", "3 findings from the last digest closed without being seen fixed")

	stale := w.one(time.Thursday, 7)
	w.says(stale.Subject+stale.Text, "Hotel Lípa: stale prices", "Prices are stale")
	w.omits(stale.Text, "No open undercut", "fixed")
}

func keepsMarkupText(w world) {
	const name = `<img src=x onerror=alert(1)> & "{{.}}" =?utf-8?q?Bank?=`
	h := w.NewHotel(name)
	w.add(h, "desk@hotel.example", atSeven)
	readings := nights(h, "booking", 10, 10, 18000)
	for i := range readings {
		readings[i].RoomLabel = "</td><script>x</script>"
	}
	h.Check(readings...)
	got := w.one(time.Monday, 7)
	w.says(got.Subject, name)
	w.says(got.Text, name, "</td><script>x</script>")
	w.says(got.HTML, "&lt;img src=x", "&lt;script&gt;")
	w.omits(got.HTML, "<img", "<script")
}

func mergesHotels(w world) {
	for i := range 42 {
		h := w.NewHotel(fmt.Sprintf("Hotel %02d", i))
		w.add(h, "manager@hotel.example", atSeven)
		var readings []parity.Reading
		for seller := range 10 {
			readings = append(readings, nights(h, parity.Channel(fmt.Sprint("seller-", seller)), 10+seller, 10+seller, 18000)...)
		}
		if i < 10 {
			h.SetRule(func(r *hotel.AlertRule) { r.WebhookURL = "" })
			h.Check(readings...)
		}
	}
	got := w.one(time.Monday, 7)
	w.says(got.Subject, "42 hotels: 100 new; no fresh comparison at 32 hotels")
	w.says(got.Text, "=== Hotel 00 ===", "More cases in the queue: 7 new", "Other hotels", "Hotel 09: 10 new", "Hotel 10: [No prices]", "And 2 more hotels")
	if len(got.HTML) > 70_000 {
		w.t.Errorf("%d bytes of HTML", len(got.HTML))
	}
}

func unsubscribes(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, "o'neil&co@hotel.example", atSeven)
	w.add(w.NewHotel("Hotel Buk"), "o'neil&co@hotel.example", atSeven)
	got := w.one(time.Monday, 7)
	link := strings.Trim(got.Header.Get("List-Unsubscribe"), "<>")
	w.says(got.Header.Get("List-Unsubscribe-Post")+got.Text+got.HTML, "List-Unsubscribe=One-Click", link, link)
	visit := func(method, url string) string {
		request, err := http.NewRequestWithContext(w.t.Context(), method, url, strings.NewReader("List-Unsubscribe=One-Click"))
		servertest.Must(w.t, err)
		request.Close, request.Header = true, http.Header{"Origin": {"https://mail.example"}, "Sec-Fetch-Site": {"cross-site"}}
		response, err := http.DefaultClient.Do(request)
		servertest.Must(w.t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		servertest.Must(w.t, err)
		return response.Status + response.Header.Get("Content-Security-Policy") + string(body)
	}
	w.says(visit("GET", link), "200", "default-src 'none'", "o&#39;neil&amp;co@hotel.example", `<form method="post">`)
	w.says(visit("POST", link[:len(link)-4]), "404", "does not work")
	w.one(time.Tuesday, 7)

	w.add(h, "owner@hotel.example", atSeven)
	for range 2 {
		w.says(visit("POST", link), "200", "You are unsubscribed")
	}
	w.OK("PUT", path, digest.Subscription{Email: "o'neil&co@hotel.example", Schedule: digest.Schedule{Frequency: digest.Daily, Hour: 6}})
	status, reply := w.Do("POST", path+"/test-digest", nil)
	w.says(fmt.Sprint(w.recipient(path).State, status, string(reply)), "unsubscribed", "422", "has unsubscribed")
	w.says(w.one(time.Wednesday, 7).To, "owner@hotel.example")
}
