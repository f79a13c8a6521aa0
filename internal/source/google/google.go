// Package google holds what the providers that read Google Hotels have in common.
package google

import (
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
)

// MaxGuests is the largest party that Google prices.
const MaxGuests = 6

// HotelFields name a hotel on Google.
var HotelFields = source.Fields{
	{Name: source.HotelIDField, Label: "Google's id of the hotel", Help: "Search by name to fill this in."},
}

// currencies are those in which Google shows hotel prices, as SerpApi lists them.
var currencies = strings.Fields(`
	AED ALL AMD ARS AUD AWG AZN BAM BGN BHD BMD BRL BSD BYN CAD CHF CLP CNY COP CRC CUP CZK DKK DOP
	DZD EGP EUR GBP GEL HKD HUF IDR ILS INR IRR ISK JMD JOD JPY KRW KWD KZT LBP MAD MDL MKD MXN MYR
	NOK NZD OMR PAB PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD VND XPF ZAR`)

// CurrencyToAsk is the hotel's currency if Google has it, and otherwise the euro.
func CurrencyToAsk(hotelCurrency money.Currency) money.Currency {
	if slices.Contains(currencies, string(hotelCurrency)) {
		return hotelCurrency
	}
	return money.EUR
}

// defaultCountry is one whose visitors are shown prices with tax.
const defaultCountry = "DE"

// ShopFrom is the country to shop from for a hotel in the given one. If that is another, reason says why.
func ShopFrom(hotelCountry string) (country, reason string) {
	switch hotelCountry {
	case "":
		return defaultCountry, "The hotel's country is not known, and Google shows prices with tax in Germany."
	case "US", "CA":
		return defaultCountry, "Google shows prices without tax in the US and Canada, and with tax in Germany."
	default:
		return hotelCountry, ""
	}
}
