package chrono

import (
	"cmp"
	_ "embed"
	"strings"
	"sync"
)

//go:embed countries.txt
var countriesFile string

type countryTable struct {
	codeByZone, nameByCode map[string]string
}

var countries = sync.OnceValue(func() countryTable {
	table := countryTable{codeByZone: map[string]string{}, nameByCode: map[string]string{}}
	for line := range strings.Lines(countriesFile) {
		if strings.HasPrefix(line, "#") {
			continue
		}

		fields := strings.Split(line, "|")
		code, name, zones := fields[0], fields[1], fields[2]

		table.nameByCode[code] = name
		for zone := range strings.FieldsSeq(zones) {
			table.codeByZone[zone] = code
		}
	}
	return table
})

// CountryOfZone gives the ISO 3166 code of the country that a time zone lies in: CZ for Europe/Prague.
// It is empty for a zone of no country, such as UTC.
func CountryOfZone(timezone string) string { return countries().codeByZone[timezone] }

// CountryName is in English. For a territory that has no time zone of its own, it is the code.
func CountryName(code string) string { return cmp.Or(countries().nameByCode[code], code) }
