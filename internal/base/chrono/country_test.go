package chrono

import "testing"

func TestATimeZoneNamesItsCountry(t *testing.T) {
	countries := map[string]string{
		"Europe/Prague":     "CZ",
		"Europe/Bratislava": "SK",
		"America/New_York":  "US",
		"Asia/Calcutta":     "IN",
		"UTC":               "",
	}
	for zone, want := range countries {
		if got := CountryOfZone(zone); got != want {
			t.Errorf("%s: got %q, want %q", zone, got, want)
		}
	}
}
