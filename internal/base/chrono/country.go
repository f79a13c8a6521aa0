package chrono

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed countries.txt
var zonesOfCountries string

var countryByZone = sync.OnceValue(func() map[string]string {
	countries := map[string]string{}
	for line := range strings.Lines(zonesOfCountries) {
		if strings.HasPrefix(line, "#") {
			continue
		}

		country, zones, _ := strings.Cut(line, " ")
		for zone := range strings.FieldsSeq(zones) {
			countries[zone] = country
		}
	}
	return countries
})

// CountryOfZone gives the ISO 3166 code of the country that a time zone lies in: CZ for Europe/Prague.
// It is empty for a zone of no country, such as UTC.
func CountryOfZone(timezone string) string {
	return countryByZone()[timezone]
}
