package google

import "testing"

func TestAHotelIsShoppedFromItsOwnCountryWhereGoogleShowsTax(t *testing.T) {
	for hotelCountry, want := range map[string]string{"CZ": "CZ", "GB": "GB", "US": "DE", "CA": "DE", "": "DE"} {
		country, reason := ShopFrom(hotelCountry)
		if country != want || (reason == "") != (country == hotelCountry) {
			t.Errorf("%q: got %s, %q", hotelCountry, country, reason)
		}
	}
}
