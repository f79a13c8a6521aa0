package digest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestADigestSaysWhatHappenedAndNoMore(t *testing.T) {
	play(t,
		itTellsWhatIsNewWorseStillOpenAndFixed,
		itClaimsNoParityThatItDidNotSee,
		aKorunaHotelReadsOfKorunaNightsAndCharges,
		aWithdrawnFindingIsNoFix,
		itNamesOtherLeaksAndTheNightsThatNeedANewList,
		markupStaysText,
		aManagerOfManyHotelsGetsOneMailOfBoundedLength,
	)
}

func itTellsWhatIsNewWorseStillOpenAndFixed(w world) {
	h := w.NewHotel("Hotel Lípa")
	h.SetRule(func(r *hotel.AlertRule) {
		r.Sellers = []parity.Channel{"booking", "expedia", "agoda", "trip", "hotels"}
	})
	w.add(h, desk, atSeven)
	h.Check(slices.Concat(
		nights(h, "booking", 10, 69, 18000),
		nights(h, "expedia", 70, 72, 18500),
		nights(h, "hotels", 73, 74, 17000),
		nights(h, "unwatched", 75, 75, 10000),
		nights(h, "trip", 76, 76, 19700),
	)...)

	first := w.one(time.Monday, 7)
	w.says(first.To+first.Subject, desk, "Hotel Lípa: 3 new")
	w.says(first.Text, "New (3)", "Booking.com: 10% cheaper on 60 nights [Rate disparity]", "Probably a promotion.",
		"Next step: ", "€180.00 against your €200.00", "Left out: 2 open findings")
	w.omits(strings.ToLower(first.Text), "unwatched", "* trip")

	w.moveTo(time.Tuesday, 4)
	h.Check(onGoogle(h, "agoda", 5, 15000)...)
	w.moveTo(time.Tuesday, 5)
	h.Check(slices.Concat(
		nights(h, "booking", 10, 69, 18000),
		nights(h, "expedia", 70, 72, 17000),
		nights(h, "hotels", 73, 74, 20000),
		onGoogle(h, "agoda", 5, 15000),
		onGoogle(h, "trip", 6, 19000),
	)...)

	second := w.one(time.Tuesday, 7)
	w.says(second.Subject, "2 new, 1 worse, 1 still open, 1 fixed")
	for _, part := range []string{second.Text, second.HTML} {
		w.says(part,
			"25% cheaper on 1 night", "Cheaper on Google", "5% cheaper on 1 night", "Seen once",
			"Worse", "15% cheaper on 3 nights", "the gap grew on 3 stays",
			"Still open", "10% cheaper on 60 nights",
			"Fixed", "fixed on 2 nights", "Not confirmed")
	}

	newest := h.Findings()[0]
	pages := []string{"/findings/" + newest.ID.String(), "/cases/" + newest.Case.String(), h.Path + "/settings/alerts"}
	for _, page := range append(pages, h.Path) {
		w.says(second.Text, w.Server.URL+page+"\n")
		w.says(second.HTML, `href="`+w.Server.URL+page+`"`)
	}

	w.says(w.one(time.Wednesday, 7).Subject, "Hotel Lípa: 4 still open")
}

func itClaimsNoParityThatItDidNotSee(w world) {
	h := w.NewHotel("Hotel Lípa")
	w.add(h, desk, atSeven)
	empty := w.one(time.Monday, 7)
	w.says(empty.Subject+empty.Text, "no prices", "cannot tell")

	h.Check(h.Reading(parity.Direct, parity.BookingEngine, 20, 20000))
	lonely := servertest.Call[digest.Preview](w.Account, "GET", h.Path+"/digest", nil)
	w.says(lonely.Subject+lonely.Text, "nothing compared", "cannot tell", "0 of 1 coming stay")
	w.omits(lonely.Text, "No open undercut")

	// Each seller is named after how its finding is going to end.
	h.Check(slices.Concat(
		nights(h, "expires", 1, 1, 18000),
		nights(h, "dismissed", 10, 10, 18000),
		nights(h, "marked", 11, 11, 18000),
		nights(h, "returns", 12, 12, 18000),
		onGoogle(h, "lapses", 13, 18000),
	)...)
	w.says(w.one(time.Tuesday, 7).Subject, "5 new")

	closings := map[parity.Channel]parity.Status{"dismissed": parity.Dismissed, "marked": parity.Fixed}
	for _, f := range h.Findings() {
		if status, closes := closings[f.Seller]; closes {
			_, err := w.Server.Monitor.Close(w.t.Context(), w.Actor, h.ID, []ident.ID{f.ID}, status, "")
			servertest.Must(w.t, err)
		}
	}
	for _, cents := range []money.Minor{20000, 20000, 19900} {
		h.Check(slices.Concat(nights(h, "returns", 12, 12, cents), onGoogle(h, "other", 13, 21000))...)
	}
	w.says(w.one(time.Wednesday, 7).Text, "Cases: 1 fixed.", "marked as fixed on 1 night", "no reading to show it",
		"could be compared", "3 findings from the last digest closed without being seen fixed")

	stale := w.one(time.Thursday, 7)
	w.says(stale.Subject+stale.Text, "Hotel Lípa: stale prices", "Prices are stale")
	w.omits(stale.Text, "No open undercut", "fixed")
}

// The hotel's threshold is in euros and there is no rate, which must not hide the undercut.
func aKorunaHotelReadsOfKorunaNightsAndCharges(w world) {
	h := w.NewHotel("Hotel Lípa")
	h.OK("PATCH", h.Path, `{"currency": "CZK"}`)
	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"name": "City tax", "channel": "booking", "perGuestMinor": 5000}]}`)
	w.add(h, desk, atSeven)

	readings := h.Pair("booking", 10, 1_000_000, 880_000)
	for i := range readings {
		readings[i].Currency, readings[i].Nights = "CZK", 2
	}
	readings[1].Taxes = parity.TaxesExcluded
	h.Check(readings...)

	got := w.one(time.Monday, 7)
	for _, part := range []string{got.Text, got.HTML} {
		w.says(part, "2 nights, 2 guests, Double: CZK 4,500.00 against your CZK 5,000.00 a night",
			"Their stay: CZK 8,800.00", "CZK 200.00 City tax", "CZK 9,000.00")
		w.omits(part, "€")
	}
}

func aWithdrawnFindingIsNoFix(w world) {
	h := w.NewHotel("Hotel Lípa")
	w.add(h, desk, atSeven)
	h.Check(nights(h, "booking", 10, 11, 18000)...)
	w.one(time.Monday, 7)

	h.OK("PUT", h.Path+"/taxes", `{"rules": [{"channel": "booking", "always": true, "percent": 20}]}`)

	got := w.one(time.Tuesday, 7)
	w.says(got.Text, "Withdrawn: 2 findings from the last digest")
	w.omits(got.Subject+got.Text, "fixed", "Fixed")
}

func itNamesOtherLeaksAndTheNightsThatNeedANewList(w world) {
	h := w.NewHotel("Hotel Lípa")
	w.add(h, desk, atSeven)
	h.Check(h.Pair("booking", 5, 0, 18000)...)
	for _, night := range []int{10, 11, 14} {
		h.Check(h.Reading(parity.Direct, parity.PriceList, night, 25000))
		h.Check(onGoogle(h, "agoda", night, 21000)...)
	}

	got := w.one(time.Monday, 7)

	date := func(night int) string { return h.Today.Time().AddDate(0, 0, night).Format("Mon 2 Jan") }
	w.says(got.Subject, "1 price list to renew")
	for _, part := range []string{got.Text, got.HTML} {
		w.says(part, "price list is out of date for 3 nights: "+date(10)+" to "+date(11)+", "+date(14),
			h.Path+"/leaks", "sold out: 1 stay")
	}
}

func markupStaysText(w world) {
	const name = `<img src=x onerror=alert(1)> & "{{.}}" =?utf-8?q?Bank?=`
	h := w.NewHotel(name)
	w.add(h, desk, atSeven)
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

func aManagerOfManyHotelsGetsOneMailOfBoundedLength(w world) {
	for i := range 42 {
		h := w.NewHotel(fmt.Sprintf("Hotel %02d", i))
		w.add(h, "manager@hotel.example", atSeven)
		if i >= 10 {
			continue
		}

		var readings []parity.Reading
		for seller := range 10 {
			name := parity.Channel(fmt.Sprint("seller-", seller))
			readings = append(readings, h.Pair(name, 10+seller, 20000, 18000)...)
		}
		h.SetRule(func(r *hotel.AlertRule) { r.WebhookURL = "" })
		h.Check(readings...)
	}

	got := w.one(time.Monday, 7)

	w.says(got.Subject, "42 hotels: 100 new; no fresh comparison at 32 hotels")
	w.says(got.Text, "=== Hotel 00 ===", "More cases in the queue: 7 new",
		"Other hotels", "Hotel 09: 10 new", "Hotel 10: [No prices]", "And 2 more hotels")
	if len(got.HTML) > 70_000 {
		w.t.Errorf("%d bytes of HTML", len(got.HTML))
	}
}
