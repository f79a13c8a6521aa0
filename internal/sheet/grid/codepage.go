package grid

import (
	"slices"
	"strings"
)

// DefaultCodePage is what Windows saves text in across western Europe, the Americas and most of Africa.
const DefaultCodePage = "windows-1252"

// countriesOf lists the countries in which Windows saves text in another code page.
var countriesOf = map[string]string{
	"windows-1250": "AL BA CZ HR HU MD ME PL RO RS SI SK",
	"windows-1251": "BG BY KG KZ MK MN RU UA",
	"windows-1253": "CY GR",
	"windows-1254": "AZ TR",
	"windows-1255": "IL",
	"windows-1256": "AE BH EG IQ IR JO KW LB LY OM QA SA SY YE",
	"windows-1257": "EE LT LV",
	"windows-1258": "VN",
	"windows-874":  "TH",
	"shift_jis":    "JP",
	"euc-kr":       "KR",
	"gbk":          "CN",
	"big5":         "HK MO TW",
}

// CodePageOf is the code page that Windows uses in a country, given by its ISO 3166 code.
func CodePageOf(country string) string {
	for codePage, countries := range countriesOf {
		if slices.Contains(strings.Fields(countries), country) {
			return codePage
		}
	}
	return DefaultCodePage
}
