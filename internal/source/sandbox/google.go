package sandbox

import (
	"cmp"
	"math/big"
	"net/http"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

// Google prices no larger party, and lacks these currencies among others.
const googleMaxGuests = 6

var currenciesGoogleLacks = []money.Currency{"KES", "LKR", "MUR", "NPR", "TND", "TZS"}

func googleRefuses(adults int, currency money.Currency) bool {
	return adults > googleMaxGuests || slices.Contains(currenciesGoogleLacks, currency)
}

// googlePrices writes a hotel's prices as Google does: in whole units, and in euros if it lacks her currency.
type googlePrices struct {
	currency      money.Currency
	unitsPerMinor *big.Rat
}

func (m Market) googlePrices(hotel Hotel) googlePrices {
	prices := googlePrices{currency: hotel.Currency, unitsPerMinor: big.NewRat(1, int64(hotel.Currency.Unit()))}
	if !slices.Contains(currenciesGoogleLacks, hotel.Currency) {
		return prices
	}

	if unitsPerEuro, err := money.ParseDecimal(string(m.Rates[hotel.Currency])); err == nil {
		prices.currency = money.EUR
		prices.unitsPerMinor.Quo(prices.unitsPerMinor, unitsPerEuro)
	}
	return prices
}

// share is one of so many equal parts of a price.
func (g googlePrices) share(price money.Minor, parts int) int64 {
	units := big.NewRat(int64(price), int64(max(parts, 1)))
	return int64(money.Round(units.Mul(units, g.unitsPerMinor)))
}

func sellerName(hotel Hotel, r parity.Reading) string {
	if r.Channel == parity.Direct {
		return hotel.Name
	}
	return string(r.Channel)
}

// fieldNames are those in which SerpApi and SearchApi differ.
type fieldNames struct {
	organic, ads     string
	official         string
	nightly, total   string
	allIn, preTax    string
	freeCancellation string
	setDeadline      func(row object, date string)
}

func googleStay(c call) parity.Stay {
	return stayOf(c.FormValue("check_in_date"), c.FormValue("check_out_date"), c.FormValue("adults"))
}

// refuseSearch is how SerpApi and SearchApi answer what Google cannot be asked.
func refuseSearch(c call) (answer, bool) {
	refusal := answer{status: http.StatusBadRequest, body: object{"error": "Unsupported adults or currency."}}
	return refusal, googleRefuses(googleStay(c).Occupancy, money.Currency(c.FormValue("currency")))
}

// googleDetails is a hotel's page on Google.
func (m Market) googleDetails(names fieldNames, hotel Hotel, stay parity.Stay) object {
	prices := m.googlePrices(hotel)
	amount := func(r parity.Reading, parts int) object {
		price := prices.share(r.Price, parts)
		switch {
		case r.Taxes == parity.TaxesExcluded:
			return object{names.preTax: price}
		case r.PreTaxPrice == 0:
			return object{names.allIn: price}
		default:
			return object{names.allIn: price, names.preTax: prices.share(r.PreTaxPrice, parts)}
		}
	}

	lists := map[parity.Placement][]object{}
	for _, r := range m.onSale(hotel, stay, parity.Google) {
		row := object{
			"source":               sellerName(hotel, r),
			"link":                 r.Link,
			"num_guests":           cmp.Or(r.Guests, stay.Occupancy),
			names.official:         r.Channel == parity.Direct,
			names.nightly:          amount(r, stay.Nights),
			names.total:            amount(r, 1),
			names.freeCancellation: r.Cancellation == parity.FreeCancellation,
		}
		if r.FreeCancellationUntil != 0 {
			names.setDeadline(row, r.FreeCancellationUntil.Time().Format("Jan 2"))
		}
		lists[r.Placement] = append(lists[r.Placement], row)
	}
	return object{"name": hotel.Name, names.organic: lists[parity.Organic], names.ads: lists[parity.Ad]}
}

// withEcho adds to a reply how SerpApi and SearchApi repeat the request.
func (m Market) withEcho(reply object, hotel Hotel, stay parity.Stay) object {
	reply["search_metadata"] = object{"created_at": m.Clock()}
	reply["search_parameters"] = object{
		"check_in_date":  stay.Date,
		"check_out_date": stay.Departure(),
		"adults":         stay.Occupancy,
		"currency":       m.googlePrices(hotel).currency,
	}
	return reply
}
