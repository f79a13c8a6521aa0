package digest_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestARecipientFollowsTheHotelsThatItMay(t *testing.T) {
	play(t,
		aRegionIsOneMailWhateverItsTimeZones,
		theReportComesMonthlyBesideTheDigest,
		aRemovedMembersDigestStops,
		aUserIsToldOnlyOfTheHotelsThatSheReaches,
		aPreviewShowsOnlyTheReadersHotels,
		testsAreLimitedAndChangeNothing,
		badInputIsRefused,
	)
}

func (w world) addGroup(email string, selection account.Selection) string {
	w.t.Helper()
	body := api.GroupSubscription{
		Subscription: digest.Subscription{Email: email, Schedule: atSeven},
		Group:        digest.Group{Selection: selection, Timezone: "Europe/Prague"},
	}
	return "/recipients/" + servertest.Call[digest.Recipient](w.Account, "POST", "/recipients", body).ID.String()
}

func only(h *servertest.Hotel) account.Selection { return account.Selection{Hotels: []ident.ID{h.ID}} }

func aRegionIsOneMailWhateverItsTimeZones(w world) {
	inPrague, inMiami, outside := w.NewHotel("Hotel Lípa"), w.NewHotel("Hotel Palma"), w.NewHotel("Hotel Thames")
	w.OK("PATCH", inMiami.Path, `{"timezone": "America/New_York"}`)
	region := w.NewRegion("Resorts", inPrague, inMiami)
	w.addGroup(desk, account.Selection{Regions: []ident.ID{region.ID}})
	w.add(inPrague, desk, atSeven) // is told of once all the same
	for _, h := range []*servertest.Hotel{inPrague, inMiami, outside} {
		h.Check(nights(h, "booking", 10, 11, 18000)...)
	}

	first := w.one(time.Monday, 7)
	w.says(first.Subject+first.Text, "2 hotels: 2 new", "Hotel Lípa", "Hotel Palma", "/settings/digests")
	w.omits(first.Text, "Thames")
	w.none(time.Monday, 14)

	region.Hotels = append(region.Hotels, outside.ID)
	w.OK("PUT", "/regions/"+region.ID.String(), region.RegionDetails)
	w.says(w.one(time.Tuesday, 7).Subject, "3 hotels: 1 new, 2 still open")
}

func theReportComesMonthlyBesideTheDigest(w world) {
	// It starts on the 1st of a month, after the hour.
	now := w.Server.Now().Time().In(prague)
	month := time.Date(now.Year(), now.Month()+1, 1, 12, 0, 0, 0, prague)
	w.Server.Clock.Advance(month.Sub(now))

	h := w.NewHotel("Hotel Lípa")
	w.add(h, desk, digest.Schedule{Frequency: digest.Monthly, Hour: 7})
	h.Check(append(nights(h, "booking", 10, 10, 18000), nights(h, "booking", 11, 13, 21000)...)...)
	w.Server.Clock.Advance(20 * day)
	w.nothingMore()

	w.Server.Clock.Advance(month.AddDate(0, 1, 0).Sub(w.Server.Now().Time()))
	got := w.oneNow()
	w.says(got.Subject, "Hotel Lípa in "+month.Format("January 2006")+": parity 75")
	w.says(got.Text, "Win: 3", "Loss: 1", "Losses by seller", "Booking.com: 1 stay", h.Path+"/parity?from=")
	w.omits(got.Text, "was 0") // nothing was compared in the month before
	w.says(got.HTML, "Parity report", "Losses by seller", "Unsubscribe")

	w.add(h, desk, atSeven)
	w.Server.Clock.Advance(day)
	w.says(w.oneNow().Text, "Daily digest")
}

func aRemovedMembersDigestStops(w world) {
	h := w.NewHotel("Hotel Lípa")
	member := w.As(account.Member).Actor
	w.add(h, member.Name, atSeven)
	w.addGroup(member.Name, account.Selection{})

	// This address becomes a user only after it was added.
	w.add(h, desk, atSeven)
	w.OK("POST", "/invitations", `{"email": "desk@hotel.example", "role": "member"}`)
	w.says(w.smtp.Next(w.t).Subject, "invited")
	invited, _, err := account.FindUser(w.t.Context(), w.Server.DB, w.Actor.Account, desk)
	servertest.Must(w.t, err)

	for _, user := range []account.Actor{member, invited} {
		w.OK("DELETE", "/users/"+user.User.String(), nil)
	}
	w.none(time.Monday, 7)
}

func aUserIsToldOnlyOfTheHotelsThatSheReaches(w world) {
	own, other := w.NewHotel("Hotel Lípa"), w.NewHotel("Hotel Thames")
	region := w.NewRegion("Bohemia", own, other)
	user := w.AsUserOf(account.Member, account.Selection{Regions: []ident.ID{region.ID}}).Actor
	w.add(own, user.Name, atSeven)
	ofOther := w.add(other, user.Name, atSeven)

	region.Hotels = []ident.ID{own.ID}
	w.OK("PUT", "/regions/"+region.ID.String(), region.RegionDetails)

	w.omits(w.one(time.Monday, 7).Text, "Thames")
	servertest.Equal(w.t, "state", w.recipient(ofOther).State, digest.Paused)
	w.refuses(http.StatusUnprocessableEntity, "does not reach", w.NewHotel("Hotel Buk").Path+"/recipients",
		digest.Subscription{Email: user.Name, Schedule: atSeven})
}

func aPreviewShowsOnlyTheReadersHotels(w world) {
	own, other := w.NewHotel("Hotel Lípa"), w.NewHotel("Hotel Thames")
	path := w.add(own, desk, atSeven)
	w.add(other, desk, atSeven)
	ofAll := w.addGroup(desk, account.Selection{})
	limited := w.AsUserOf(account.Member, only(own))

	w.says(string(w.OK("GET", path+"/digest", nil)), "Thames")
	w.omits(string(limited.OK("GET", path+"/digest", nil)), "Thames")
	limited.WantStatus(http.StatusNotFound, "GET", ofAll+"/digest", nil)
}

func testsAreLimitedAndChangeNothing(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, desk, atSeven)
	h.Check(nights(h, "booking", 10, 10, 18000)...)

	for _, of := range []string{path, h.Path} {
		got := servertest.Call[digest.Preview](w.Account, "GET", of+"/digest", nil)
		w.says(got.Subject+got.Text+got.HTML, "1 new", "10% cheaper", "<!doctype html>", "10% cheaper")
		w.omits(got.Text+got.HTML, digest.UnsubscribePath)
	}

	for range digest.TestsAnHour {
		w.OK("POST", path+"/test-digest", nil)
		w.says(w.smtp.Next(w.t).Subject, "[Test] Hotel Lípa: 1 new")
	}
	w.refuses(http.StatusTooManyRequests, "an hour", path+"/test-digest", nil)

	w.says(w.one(time.Monday, 8).Subject, "1 new")
	w.OK("POST", path+"/test-digest", nil)
	w.says(w.smtp.Next(w.t).Subject, "1 still open")
}

func badInputIsRefused(w world) {
	h := w.NewHotel("Hotel Lípa")
	path := w.add(h, " Desk@Hotel.example ", atSeven)

	for cause, body := range map[string]string{
		"already on":            `{"email": "desk@hotel.example", "frequency": "daily", "hour": 9}`,
		"not an e-mail address": `{"email": "a@h.example\r\nBcc: b@h.example", "frequency": "daily", "hour": 9}`,
		"weekday":               `{"email": "a@hotel.example", "frequency": "weekly", "hour": 9}`,
		"frequency":             `{"email": "a@hotel.example", "frequency": "hourly", "hour": 9}`,
		"hour":                  `{"email": "a@hotel.example", "frequency": "daily", "hour": 24}`,
	} {
		w.refuses(http.StatusUnprocessableEntity, cause, h.Path+"/recipients", body)
	}
	w.refuses(http.StatusUnprocessableEntity, "time zone", "/recipients",
		`{"email": "a@hotel.example", "frequency": "daily", "hour": 9}`)

	w.OK("PUT", path, digest.Subscription{Email: "owner@hotel.example", Schedule: atSeven})
	w.says(string(w.OK("GET", h.Path+"/recipients", nil)), "owner@hotel.example", `"state":"active"`)
	w.OK("DELETE", path, nil)
	w.says(string(w.OK("GET", h.Path+"/recipients", nil)), `"items":[]`)
}

func TestWithoutAMailServerThereIsOnlyThePreview(t *testing.T) {
	w := world{Account: servertest.Start(t, storetest.SQLite(t)).NewAccount(), t: t}
	h := w.NewHotel("Hotel Lípa")

	w.refuses(http.StatusUnprocessableEntity, "--smtp-url", h.Path+"/recipients",
		digest.Subscription{Email: desk, Schedule: atSeven})
	w.says(string(w.OK("GET", h.Path+"/digest", nil)), "Hotel Lípa: no prices")
}
