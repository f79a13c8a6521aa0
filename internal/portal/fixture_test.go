package portal_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	storetest.Main(m)
}

var must = servertest.Must

const password = "correct horse battery"

func invite(t *testing.T, a *servertest.Account, role account.Role) account.Invitation {
	email := "jana-" + a.Server.DB.NewID().String()[7:] + "@hotel.example"
	invitation, err := a.Server.Accounts.Invite(t.Context(), a.Actor, account.Invitee{Email: email, Role: role})
	must(t, err)
	return invitation
}

// offer is a flexible rate with breakfast, from the booking engine or the seller's page.
func offer(h *servertest.Hotel, channel parity.Channel, night int, room string, cents money.Minor) parity.Reading {
	r := h.Reading(channel, parity.SellerPage, night, cents)
	if channel == parity.Direct {
		r.Source = parity.BookingEngine
	}

	r.RoomLabel = room
	r.Board = parity.Breakfast
	r.Cancellation = parity.FreeCancellation
	r.Taxes = parity.TaxesIncluded
	r.Link = "https://" + string(channel) + ".example/offer"
	return r
}

// busyHotel has a few days of prices, findings of every trust, deliveries and settings. The first of its
// confirmed findings has a screenshot. Each text that a user or a source supplies ends in suffix.
func busyHotel(t *testing.T, a *servertest.Account, suffix string) (*servertest.Hotel, api.Finding) {
	h := a.NewHotel("Hotel Aurora" + suffix)
	setUpBusyHotel(h, suffix)

	for day, rise := range []money.Minor{0, 0, 1000, 1000, 1800} {
		var readings []parity.Reading
		for night := 1; night < 24; night++ {
			readings = append(readings, busyNight(h, day, night, rise, suffix)...)
		}
		for i := range readings {
			readings[i].ReadAt = a.Server.Now().Add(time.Duration(day-4)*20*time.Hour - 25*time.Minute)
		}
		h.Check(readings...)
	}

	findings := h.Findings()
	f := findings[slices.IndexFunc(findings, func(f api.Finding) bool { return f.Trust == parity.Confirmed })]
	h.OK("POST", "/findings/"+f.ID.String()+"/confirmations", api.NewConfirmation{
		Screenshots: [][]byte{picture(t)},
		Prices: confirm.Prices{
			Room:         "Deluxe Double" + suffix,
			Board:        parity.Breakfast,
			Cancellation: parity.FreeCancellation,
			Currency:     money.EUR,
			DirectPrice:  f.DirectPrice,
			SellerPrice:  f.SellerPrice,
		},
	})
	h.Settled()

	a.Server.Receiver.Answer(h.Hook, servertest.Status(http.StatusGone))
	h.OK("POST", h.Path+"/test-event", nil)
	servertest.Eventually(t, "a delivery fails", func() bool { return h.Deliveries()[0].Status == alert.Failed })
	return h, f
}

func setUpBusyHotel(h *servertest.Hotel, suffix string) {
	h.OK("PUT", h.Path+"/rooms", parity.Rooms{
		RoomTypes: []parity.RoomType{{Name: "Deluxe Double" + suffix, Rank: 2}, {Name: "Junior Suite", Rank: 3}},
		Mappings: []parity.RoomMapping{
			{Channel: "expedia", RoomLabel: "Suite, 1 King Bed" + suffix, RoomType: "Junior Suite"},
		},
	})
	h.OK("PUT", h.Path+"/rate-plans", parity.RatePlans{RatePlans: []parity.RatePlan{
		{Name: "Flex" + suffix, Board: parity.Breakfast, Cancellation: parity.FreeCancellation},
	}})
	h.OK("PUT", h.Path+"/taxes", parity.TaxRules{Rules: []parity.TaxRule{
		{Channel: "agoda", Percent: 12 * money.Point, PerGuest: 200},
		{Percent: 12 * money.Point},
	}})
	h.OK("PUT", "/exchange-rates/"+h.Today.String(), `{"rates": {"CZK": "24.25"}}`)
}

// busyNight is one night's readings on one day. On the first day, every seller is at parity.
func busyNight(h *servertest.Hotel, day, night int, rise money.Minor, suffix string) []parity.Reading {
	own := 16900 + rise
	if night%7 >= 5 {
		own += 4000
	}
	cheaperIf := func(undercuts bool, percent money.Minor) money.Minor {
		if !undercuts || day == 0 {
			return own
		}
		return own * (100 - percent) / 10000 * 100 // in whole euros
	}

	expedia := offer(h, "expedia", night, "Deluxe Double, City View"+suffix, cheaperIf(night == 9, 4))
	expedia.RatePlanRef = "FLEX-BB" + suffix
	expedia.Board = parity.BoardUnknown
	if night%8 == 0 {
		expedia.Board = parity.RoomOnly
	}

	readings := []parity.Reading{
		offer(h, parity.Direct, night, "Deluxe Double"+suffix, own),
		offer(h, parity.Direct, night, "Junior Suite", own+9000),
		offer(h, "booking", night, "Deluxe Double"+suffix, cheaperIf(night > 2 && night < 9, 10)),
		expedia,
		h.Reading(parity.Direct, parity.Google, night, own),
		h.Reading("agoda", parity.Google, night, cheaperIf(night%5 == 1, 22)),
	}
	if day == 0 && night < 12 {
		readings = append(readings, h.Reading("trip", parity.Google, night, own))
	}
	return readings
}

func picture(t *testing.T) []byte {
	var out bytes.Buffer
	must(t, png.Encode(&out, image.NewGray(image.Rect(0, 0, 16, 9))))
	return out.Bytes()
}

// wildcards fills in a route's path with a busy hotel's own ids. A new wildcard needs a line here.
func wildcards(t *testing.T, h *servertest.Hotel, f api.Finding) *strings.Replacer {
	confirmations, err := h.Server.Confirmations.List(t.Context(), h.Actor, f.ID)
	must(t, err)

	tokenDetails := account.TokenDetails{Name: "Rate shopper", ChecksOnly: true}
	token := servertest.Call[account.Token](h.Account, "POST", "/tokens", tokenDetails)

	stay := parity.Stay{Date: h.Today + 200, Occupancy: 2}
	page := strings.NewReader(savedPage(stay.Date, 169))
	saved := schedule.SavedPage{HTML: page, SavedAt: h.Server.Now()}
	check, err := h.Server.Schedule.UploadPage(t.Context(), h.Actor, h.ID, saved)
	must(t, err)

	destination := servertest.Call[api.Destination](h.Account, "POST", "/destinations", map[string]any{
		"name":   markup,
		"kind":   "webhook",
		"url":    h.Server.Receiver.URL + h.Hook,
		"paused": true,
	})

	return strings.NewReplacer(
		"{destination}", destination.ID.String(),
		"{check}", check.ID.String(),
		"{provider}", "serpapi",
		"{$}", "",
		"{page}", "guide.md",
		"{hotel}", h.ID.String(),
		"{finding}", f.ID.String(),
		"{case}", f.Case.String(),
		"{screenshot}", confirmations[0].Screenshots[0].String(),
		"{delivery}", h.Deliveries()[0].ID.String(),
		"{user}", invite(t, h.Account, account.Member).ID.String(),
		"{region}", h.NewRegion("Bohemia", h).ID.String(),
		"{token}", token.ID.String(),
		"{night}", (h.Today + 8).String(),
		"{guests}", "2",
	)
}

// newestCase is the path of the newest finding's case.
func newestCase(h *servertest.Hotel) string { return "/cases/" + h.Findings()[0].Case.String() }

// thirdNight is the path of the calendar's page for two guests, three nights ahead.
func thirdNight(h *servertest.Hotel) string {
	return h.Path + "/calendar/" + (h.Today + 3).String() + "/2"
}
