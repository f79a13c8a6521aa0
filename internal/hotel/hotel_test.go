package hotel_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestDetailsAsHotelsHaveThemAreValid(t *testing.T) {
	for _, details := range []hotel.Details{
		{Name: "Hôtel <b>Étoile</b>", Currency: "EUR", Timezone: "UTC"},
		{Name: strings.Repeat("ž", 200), Currency: "JPY", Timezone: "America/Argentina/Buenos_Aires"},
		{Name: "A", Currency: "KWD", Timezone: "America/Port-au-Prince"},
		{Name: "A", Currency: "USD", Timezone: "Etc/GMT+5"},
	} {
		if err := details.Validate(); err != nil {
			t.Errorf("%+v: %v", details, err)
		}
	}
}

func TestInvalidDetailsNameTheirField(t *testing.T) {
	wantFault := func(field string, details hotel.Details) {
		t.Helper()
		if err := details.Validate(); err == nil || !strings.HasPrefix(err.Error(), field+": ") {
			t.Errorf("%+v: got %v, want a fault of %s", details, err, field)
		}
	}

	for _, name := range []string{" ", "A\x00", "A\nB", "\xff", strings.Repeat("a", 201)} {
		wantFault("name", hotel.Details{Name: name, Currency: "EUR", Timezone: "UTC"})
	}

	wantFault("currency", hotel.Details{Name: "A", Timezone: "UTC"})
	wantFault("currency", hotel.Details{Name: "A", Currency: "EURO", Timezone: "UTC"})

	zones := []string{"", "Local", "localtime", "Europe", "Europe/Atlantis", "Europe//Prague", "posix/Europe/Prague"}
	for _, zone := range zones {
		wantFault("timezone", hotel.Details{Name: "A", Currency: "EUR", Timezone: zone})
	}
}

func TestTodayIsTheHotelsOwn(t *testing.T) {
	now := chrono.InstantOf(time.Date(2027, 3, 10, 10, 30, 0, 0, time.UTC))

	for zone, want := range map[string]string{
		"Pacific/Pago_Pago":  "2027-03-09",
		"Europe/Prague":      "2027-03-10",
		"Pacific/Kiritimati": "2027-03-11",
	} {
		if got := (hotel.Details{Timezone: zone}).Today(now).String(); got != want {
			t.Errorf("%s: got %s, want %s", zone, got, want)
		}
	}
}

func TestAHotelOutOfScopeDoesNotExist(t *testing.T) {
	servertest.Run(t, itIsNotFoundByItsID, itIsInNoList)
}

// outOfScope gives an actor who reaches only h, with another hotel of her account and one of another account.
func outOfScope(h *servertest.Hotel) (account.Actor, []ident.ID) {
	actor := h.Actor
	actor.Limited, actor.Hotels = true, []ident.ID{h.ID}

	sister := h.NewHotel("Aurora Beach")
	strangers := h.Server.NewAccount().NewHotel("Aurora Marisol")
	return actor, []ident.ID{sister.ID, strangers.ID}
}

func itIsNotFoundByItsID(t *testing.T, h *servertest.Hotel) {
	actor, hidden := outOfScope(h)
	hotels := h.Server.Hotels

	for _, id := range hidden {
		_, getErr := hotels.Get(t.Context(), actor, id)
		_, setupErr := hotels.Setup(t.Context(), actor, id)
		_, changeErr := h.Server.Monitor.Configure(t.Context(), actor, id, func(*hotel.Setup) {})

		for _, err := range []error{getErr, setupErr, changeErr, hotels.Delete(t.Context(), actor, id)} {
			if !fault.Is(err, fault.NotFound) {
				t.Errorf("got %v", err)
			}
		}
	}
}

func itIsInNoList(t *testing.T, h *servertest.Hotel) {
	actor, hidden := outOfScope(h)
	ctx, db := t.Context(), h.Server.DB

	all, err := hotel.All(ctx, db, actor.Scope())
	servertest.Must(t, err)
	urgent, err := hotel.MostUrgent(ctx, db, actor.Scope(), "aurora", store.Page{})
	servertest.Must(t, err)
	setups, err := hotel.Setups(ctx, db, actor.Scope(), append(hidden, h.ID))
	servertest.Must(t, err)

	servertest.Equal(t, "hotels listed", []int{len(all), len(urgent.Items), len(setups)}, []int{1, 1, 1})
}
