package hotel_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
)

func details(name string, currency money.Currency, zone string) hotel.Details {
	return hotel.Details{Name: name, Currency: currency, Timezone: zone}
}

func TestDetailsNameTheirFault(t *testing.T) {
	for field, cases := range map[string][]hotel.Details{
		"": {
			details("Hôtel <b>Étoile</b>", "EUR", "UTC"), details(strings.Repeat("ž", 200), "JPY", "America/Argentina/Buenos_Aires"),
			details("A", "KWD", "America/Port-au-Prince"), details("A", "USD", "Etc/GMT+5"),
		},
		"name":     {details(" ", "EUR", "UTC"), details("A\x00", "EUR", "UTC"), details("A\nB", "EUR", "UTC"), details("\xff", "EUR", "UTC"), details(strings.Repeat("a", 201), "EUR", "UTC")},
		"currency": {details("A", "", "UTC"), details("A", "EURO", "UTC")},
		"timezone": {
			details("A", "EUR", ""), details("A", "EUR", "Local"), details("A", "EUR", "localtime"), details("A", "EUR", "Europe"), details("A", "EUR", "Europe/Atlantis"),
			details("A", "EUR", "Europe//Prague"), details("A", "EUR", "posix/Europe/Prague"),
		},
	} {
		for _, d := range cases {
			if err := d.Validate(); (err == nil) != (field == "") || err != nil && !strings.HasPrefix(err.Error(), field+": ") {
				t.Errorf("%q: got %v, want a fault of %q", d, err, field)
			}
		}
	}
}

func TestTodayIsTheHotelsOwn(t *testing.T) {
	now := chrono.InstantOf(time.Date(2027, 3, 10, 10, 30, 0, 0, time.UTC))
	for zone, want := range map[string]string{"Pacific/Pago_Pago": "2027-03-09", "Europe/Prague": "2027-03-10", "Pacific/Kiritimati": "2027-03-11"} {
		if got := (hotel.Details{Timezone: zone}).Today(now).String(); got != want {
			t.Errorf("%s: got %s, want %s", zone, got, want)
		}
	}
}
