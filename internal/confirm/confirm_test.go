package confirm_test

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func room(readings []parity.Reading, label string) []parity.Reading {
	for i := range readings {
		readings[i].RoomLabel, readings[i].Board, readings[i].Cancellation = label, parity.Breakfast, parity.FreeCancellation
	}
	return readings
}

func seen(room string, direct, seller money.Minor) api.NewConfirmation {
	return api.NewConfirmation{Prices: confirm.Prices{
		Room: room, Board: parity.Breakfast, Cancellation: parity.FreeCancellation, Currency: money.EUR, DirectPrice: direct, SellerPrice: seller,
	}}
}

func TestConfirm(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		a := s.NewAccount()
		of := func(h *servertest.Hotel, seller parity.Channel) api.Finding {
			findings := h.Findings()
			return findings[slices.IndexFunc(findings, func(f api.Finding) bool { return f.Seller == seller })]
		}
		// try confirms Booking.com's finding, and holds the answer and the finding against what is wanted.
		try := func(t *testing.T, h *servertest.Hotel, body api.NewConfirmation, refusal string, want parity.Status) {
			t.Helper()
			s.Clock.Advance(time.Second)
			status, reply := h.Do("POST", "/findings/"+of(h, "booking").ID.String()+"/confirmations", body)
			if got := of(h, "booking").Status; got != want || (status == http.StatusOK) != (refusal == "") || !strings.Contains(string(reply), refusal) {
				t.Fatalf("the finding is %s after %d %s", got, status, reply)
			}
		}
		twoRooms := parity.Rooms{RoomTypes: []parity.RoomType{{Name: "Double"}, {Name: "Suite"}}}
		// Expedia's suite is only seen once, since it states no board; any comparison without it would close that.
		withExpedia := func(h *servertest.Hotel) []parity.Reading {
			h.OK("PUT", h.Path+"/rooms", twoRooms)
			suite := room(h.Pair("expedia", 5, 30000, 27000), "Suite")
			suite[1].Board = parity.BoardUnknown
			return append(suite, room(h.Pair("booking", 5, 20000, 18000), "Double")...)
		}

		t.Run("only the finding's own room and terms close it", func(t *testing.T) {
			h := a.NewHotel("Aurora")
			h.Check(room(h.Pair("booking", 5, 20000, 18000), "Double")...)
			try(t, h, seen("Suite", 30000, 30000), "this finding is about", parity.Open)
			roomOnly := seen("Double", 18000, 18000)
			roomOnly.Board = parity.RoomOnly
			try(t, h, roomOnly, "same board", parity.Open)
			try(t, h, seen("double room", 20000, 20000), "", parity.Fixed)
			try(t, h, seen("Double", 20000, 18000), "is closed", parity.Fixed)
		})

		t.Run("only the cheapest offer disproves Google", func(t *testing.T) {
			h := a.NewHotel("Aurora")
			h.Check(h.Reading(parity.Direct, parity.Google, 5, 20000), h.Reading("booking", parity.Google, 5, 18000))
			body := seen("Suite", 30000, 30000)
			try(t, h, body, "cheapest offer", parity.Open)
			body.Cheapest = true
			try(t, h, body, "", parity.NotReproduced)
		})

		t.Run("also in a currency that the stay has not been read in", func(t *testing.T) {
			h := a.NewHotel("Aurora")
			h.OK("PUT", "/exchange-rates/"+s.Now().Date(time.UTC).String(), `{"rates": {"CZK": "25"}}`)
			h.Check(h.Reading(parity.Direct, parity.Google, 5, 20000), h.Reading("booking", parity.Google, 5, 18000))
			body := seen("Suite", 750000, 750000)
			body.Currency = "CZK"
			try(t, h, body, "cheapest offer", parity.Open)
			body.Currency = "PLN"
			try(t, h, body, "exchange rate", parity.Open)
			stored := servertest.Call[store.List[confirm.Confirmation]](a, "GET", "/findings/"+of(h, "booking").ID.String()+"/confirmations", nil)
			servertest.Equal(t, "confirmations stored", len(stored.Items), 0)
		})

		t.Run("another seller's finding about another room stays open", func(t *testing.T) {
			h := a.NewHotel("Aurora")
			h.Check(withExpedia(h)...)
			s.Clock.Advance(20 * time.Minute)
			try(t, h, seen("Double", 20000, 20000), "", parity.Fixed)
			if f := of(h, "expedia"); f.Status != parity.Open || len(h.Findings()) != 2 {
				t.Errorf("Expedia's finding is %s, among %d", f.Status, len(h.Findings()))
			}
		})

		t.Run("even when the hotel's other rooms are too old to carry over", func(t *testing.T) {
			h := a.NewHotel("Aurora")
			readings := withExpedia(h)
			h.Check(readings...)
			s.Clock.Advance(25 * time.Minute)
			h.Check(readings[1])
			s.Clock.Advance(10 * time.Minute)
			try(t, h, seen("Double", 20000, 20000), "in half an hour", parity.Open)
			s.Clock.Advance(30 * time.Minute)
			try(t, h, seen("Double", 20000, 20000), "", parity.Fixed)
			if f := of(h, "expedia"); f.Status != parity.Open {
				t.Errorf("Expedia's finding is %s", f.Status)
			}
		})

		t.Run("screenshots are pictures of a limited size", func(t *testing.T) {
			h := a.NewHotel("Aurora")
			h.Check(room(h.Pair("booking", 5, 20000, 18000), "Double")...)
			body, picture := seen("Double", 20000, 18000), []byte("\x89PNG\r\n\x1a\nand so on")
			body.Screenshots = [][]byte{[]byte("<svg></svg>")}
			try(t, h, body, "PNG, JPEG or WebP", parity.Open)
			body.Screenshots = [][]byte{slices.Concat(picture, make([]byte, confirm.MaxScreenshotBytes))}
			if _, err := s.Confirmations.Confirm(t.Context(), a.Actor, of(h, "booking").ID, body.Prices, body.Screenshots); !fault.Is(err, fault.Invalid) {
				t.Errorf("a large picture gave %v", err)
			}
			body.Screenshots = [][]byte{picture}
			try(t, h, body, "", parity.Open)
			stored := servertest.Call[store.List[confirm.Confirmation]](a, "GET", "/findings/"+of(h, "booking").ID.String()+"/confirmations", nil).Items
			if len(stored) != 1 || !bytes.Equal(a.OK("GET", "/screenshots/"+stored[0].Screenshots[0].String(), nil), picture) {
				t.Errorf("stored are %+v", stored)
			}
		})
	})
}
