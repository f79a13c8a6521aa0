package portal_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// korunaHotel has prices of seven digits, undercuts, a leak, and a two-night minimum on its third night.
func korunaHotel(t *testing.T, a *servertest.Account) (*servertest.Hotel, api.Finding) {
	details := hotel.Details{Name: "Hotel Aurora", Currency: "CZK", Timezone: "Europe/Prague"}
	created := servertest.Call[hotel.Hotel](a, "POST", "/hotels", details)
	h := &servertest.Hotel{
		Account: a,
		ID:      created.ID,
		Path:    "/hotels/" + created.ID.String(),
		Hook:    "/hook",
		Today:   created.Today(a.Server.Now()),
	}
	h.OK("PUT", h.Path+"/alert-rule", fmt.Sprintf(
		`{"enabled": true, "minDeltaMinor": 10000, "minDeltaPct": 3, "webhookUrl": %q}`, a.Server.Receiver.URL+h.Hook))
	h.OK("PUT", "/exchange-rates/"+a.Server.Now().Date(time.UTC).String(), `{"rates": {"CZK": "24.25"}}`)
	h.OK("PUT", h.Path+"/costs", `{"sellers": [{"ota": "booking", "commissionPct": 15, "lostBookings": 1}]}`)

	var readings []parity.Reading
	for _, night := range servertest.Nights(14) {
		pair := h.Pair("booking", night, 123456700, 111111000)
		if night == 3 {
			pair[0].Nights, pair[1].Nights = 2, 2
		}
		readings = append(readings, pair...)
	}
	tooShort := h.Pair("booking", 3, 0, 60000000)
	tooShort[0].MinNights = 2
	forMembers := h.Reading("expedia", parity.SellerPage, 5, 100000000)
	forMembers.Audience = parity.Member

	readings = slices.Concat(readings, tooShort, []parity.Reading{forMembers})
	for i := range readings {
		if !readings[i].SoldOut {
			readings[i].Currency = "CZK"
		}
	}
	h.Check(readings...)

	f := h.Findings()[0]
	h.OK("POST", "/findings/"+f.ID.String()+"/confirmations", api.NewConfirmation{
		Screenshots: [][]byte{picture(t)},
		Prices: confirm.Prices{
			Room:         "Double",
			Board:        parity.Breakfast,
			Cancellation: parity.FreeCancellation,
			Currency:     "CZK",
			DirectPrice:  f.DirectPrice,
			SellerPrice:  f.SellerPrice,
		},
	})
	h.Settled()
	return h, f
}

func TestNoPageOfAKorunaHotelShowsAEuroSign(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	h, f := korunaHotel(t, s.NewAccount())
	c := visitorOf(t, h)
	ids := strings.NewReplacer(
		"{$}", "",
		"{hotel}", h.ID.String(),
		"{finding}", f.ID.String(),
		"{case}", f.Case.String(),
		"{night}", (h.Today + 5).String(),
		"{guests}", "2",
	)

	paths := []string{h.Path + "?view=findings", h.Path + "?tab=all"}
	for _, route := range s.Portal.Routes() {
		path, isGet := strings.CutPrefix(ids.Replace(route.Pattern), "GET ")
		inEuros := path == "/settings/exchange-rates" || path == "/settings/webhooks"
		if isGet && route.Role != "" && !inEuros && !strings.Contains(path, "{") {
			paths = append(paths, path)
		}
	}

	for _, path := range paths {
		if before, _, found := strings.Cut(c.get(path).want(t, http.StatusOK).body, "€"); found {
			t.Errorf("%s has a euro sign after: %s", path,
				strings.Join(strings.Fields(before[max(0, len(before)-400):]), " "))
		}
	}
}

func TestPricesOfSevenDigitsFitTheirPages(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h, f := korunaHotel(t, s.NewAccount())
	b.Open(signInLink(t, s, h.Actor.User))

	b.Open(s.URL + h.Path + "/calendar")
	b.See("2 nights")
	b.Resize(1280)
	overflowing := browsertest.Eval[int](b,
		`[...document.querySelectorAll(".own a")].filter((a) => a.scrollWidth > a.parentNode.clientWidth).length`)
	servertest.Equal(t, "prices wider than their cells", overflowing, 0)
	b.Inspect("koruna-calendar")

	b.Open(s.URL + "/cases/" + f.Case.String())
	b.Inspect("koruna-case")
}
