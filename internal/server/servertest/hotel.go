package servertest

import (
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Hotel is a hotel in Prague that sells in euros, and sends confirmed gaps of 5 euros and 3% to the receiver.
type Hotel struct {
	*Account
	ID    ident.ID
	Path  string // below the API's prefix
	Hook  string // at the receiver
	Rule  hotel.AlertRule
	Today chrono.Date
}

// NewHotel creates a hotel with its alert rule.
func (a *Account) NewHotel(name string) *Hotel {
	a.Server.T.Helper()
	details := hotel.Details{Name: name, Currency: money.EUR, Timezone: "Europe/Prague"}
	created := Call[hotel.Hotel](a, "POST", "/hotels", details)

	h := &Hotel{
		Account: a,
		ID:      created.ID,
		Path:    "/hotels/" + created.ID.String(),
		Hook:    "/hook/" + created.ID.String(),
		Today:   created.Today(a.Server.Now()),
	}

	h.SetRule(func(rule *hotel.AlertRule) {
		rule.Enabled = true
		rule.WebhookURL = a.Server.Receiver.URL + h.Hook
		rule.PayloadVersion = hotel.Version3
		rule.MinDelta = 500
		rule.MinDeltaPct = 3 * money.Point
		rule.MinTrust = parity.Confirmed
	})
	return h
}

// SetRule changes the alert rule.
func (h *Hotel) SetRule(edit func(*hotel.AlertRule)) {
	h.Server.T.Helper()
	edit(&h.Rule)
	h.OK("PUT", h.Path+"/alert-rule", h.Rule)
}

// Reading is a price in euro cents for two guests, so many nights ahead, with no time yet. Zero is sold out.
// It is for the room "Double", except on Google, which names none.
func (h *Hotel) Reading(
	channel parity.Channel, source parity.Source, nightsAhead int, cents money.Minor,
) parity.Reading {
	stay := parity.NewStay(h.Today+chrono.Date(nightsAhead), 1, 2)
	reading := parity.Reading{Channel: channel, Source: source, Stay: stay}
	if cents == 0 {
		reading.SoldOut = true
		return reading
	}

	reading.Price, reading.Currency = cents, money.EUR
	if source != parity.Google {
		reading.RoomLabel = "Double"
	}
	return reading
}

// Pair is the booking engine's reading and one from a seller's page.
func (h *Hotel) Pair(seller parity.Channel, nightsAhead int, direct, theirs money.Minor) []parity.Reading {
	return []parity.Reading{
		h.Reading(parity.Direct, parity.BookingEngine, nightsAhead, direct),
		h.Reading(seller, parity.SellerPage, nightsAhead, theirs),
	}
}

// Check posts readings. Those with no time get the clock's, which moves on so that they are the newest.
func (h *Hotel) Check(readings ...parity.Reading) monitor.Result {
	h.Server.T.Helper()
	h.Server.Clock.Advance(time.Millisecond)
	now := h.Server.Now()

	var check parity.Check
	for _, reading := range readings {
		if reading.ReadAt == 0 {
			reading.ReadAt = now
		}
		check.Readings = append(check.Readings, reading)
	}
	return Call[monitor.Result](h.Account, "POST", h.Path+"/checks", check)
}

// Undercut posts a check in which Booking.com asks a price on some nights and the hotel 200 euros.
func (h *Hotel) Undercut(cents money.Minor, nightsAhead ...int) monitor.Result {
	h.Server.T.Helper()
	var readings []parity.Reading
	for _, night := range nightsAhead {
		readings = append(readings, h.Pair("booking", night, 20000, cents)...)
	}
	return h.Check(readings...)
}

// Nights counts from 1, for Undercut.
func Nights(count int) []int {
	nights := make([]int, count)
	for i := range nights {
		nights[i] = i + 1
	}
	return nights
}

// Findings lists up to a thousand findings, newest first.
func (h *Hotel) Findings() []api.Finding {
	h.Server.T.Helper()
	return Call[store.List[api.Finding]](h.Account, "GET", h.Path+"/findings?limit=1000", nil).Items
}

// Deliveries lists up to a thousand deliveries, newest first.
func (h *Hotel) Deliveries() []alert.Delivery {
	h.Server.T.Helper()
	return Call[store.List[alert.Delivery]](h.Account, "GET", h.Path+"/deliveries?limit=1000", nil).Items
}

// Settled waits until no delivery is pending, and lists them.
func (h *Hotel) Settled() []alert.Delivery {
	h.Server.T.Helper()
	Eventually(h.Server.T, "every delivery ends", func() bool {
		pending := Call[store.List[alert.Delivery]](h.Account, "GET", h.Path+"/deliveries?status=pending&limit=1", nil)
		return len(pending.Items) == 0
	})
	return h.Deliveries()
}

// Requests waits until the receiver has had at least count requests for the hotel.
func (h *Hotel) Requests(count int) []Request {
	h.Server.T.Helper()
	return h.Server.Receiver.Wait(h.Hook, count)
}
