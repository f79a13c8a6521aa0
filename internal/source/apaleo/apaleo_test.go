package apaleo

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

func offers(more string) string {
	return `{"offers":[{"arrival":"2027-01-05T15:00:00+01:00","departure":"2027-01-06T11:00:00+01:00",
		"unitGroup":{"id":"DBL","name":"Double"},
		"ratePlan":{"id":"FLEX","name":"Breakfast"},"totalGrossAmount":{"amount":107.1,"currency":"EUR"}` + more + `}]}`
}

const settings = `{"cityTaxes":[{"id":"TOP","includeCityTaxInRateAmount":false},
	{"id":"IN","includeCityTaxInRateAmount":true}]}`

func parserOfOffers(t testing.TB) sourcetest.Parser {
	return sourcetest.ParserVia(t, Provider, sourcetest.Query("PRG"), offersPath, map[string]string{
		"/connect/token": `{"access_token":"t","expires_in":3600}`,
		cityTaxPath:      settings,
	})
}

var cases = []sourcetest.Case{
	{
		Name:  "a rate plan that is not sold on the channel is not sold out",
		Reply: offers(`,"validationMessages":[{"code":"RatePlanChannelNotSet"}]`),
		Want:  "empty",
	},
	{
		Name: "fees and city tax come on top, and services do not",
		Reply: offers(`,"fees":[{"totalAmount":{"grossAmount":5}}],
			"cityTaxes":[{"id":"TOP","totalGrossAmount":{"amount":5.5}}],
			"services":[{"totalAmount":{"grossAmount":20}}],
			"taxDetails":[{"net":{"amount":80}},{"net":{"amount":20}}]`),
		Want: "direct 117.60 EUR (100.00) 'Double' DBL/FLEX",
	},
	{
		Name:  "a city tax inside the rate counts once",
		Reply: offers(`,"cityTaxes":[{"id":"IN","totalGrossAmount":{"amount":5}}]`),
		Want:  "direct 107.10 EUR 'Double' DBL/FLEX",
	},
	{
		Name: "a fee that falls due later is free until then",
		Reply: offers(`,"cityTaxes":null,
			"cancellationFee":{"dueDateTime":"2027-01-04T00:30:00+01:00","fee":{"amount":107.1}}`),
		Want: "direct 107.10 EUR 'Double' DBL/FLEX free until 2027-01-04",
	},
	{
		Name:  "a fee due about now is not free",
		Reply: offers(`,"cancellationFee":{"dueDateTime":"2027-01-02T13:00:04.1149858+01:00"}`),
		Want:  "direct 107.10 EUR 'Double' DBL/FLEX no_free_cancellation",
	},
	{
		Name:  "a corporate rate is left out",
		Reply: offers(`,"isCorporate":true`),
		Want:  "empty",
	},
	{
		Name:  "an offer that cannot be booked is sold out",
		Reply: offers(`,"validationMessages":[{"code":"MinLos"}]`),
		Want:  "direct sold out",
	},
	{
		Name:  "no rate plan on the channel is not sold out",
		Reply: "",
		Want:  "empty",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parserOfOffers(t), cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parserOfOffers(f), cases)
}

func TestCityTaxNeedsTheSettings(t *testing.T) {
	for status, want := range map[int]parity.Offer{
		http.StatusOK:        {Price: 112_10, Taxes: parity.TaxesIncluded},
		http.StatusForbidden: {Price: 107_10, Taxes: parity.TaxesUnstated},
	} {
		readings, err := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/connect/token":
				fmt.Fprint(w, `{"access_token":"t","expires_in":3600}`)
			case "/settings/v1/city-tax":
				w.WriteHeader(status)
				fmt.Fprint(w, `{"cityTaxes":[{"id":"TOP"}]}`)
			default:
				fmt.Fprint(w, offers(`,"cityTax":{"grossAmount":5}`))
			}
		}).Read(t.Context(), sourcetest.Query("PRG"))
		if err != nil || readings[0].Price != want.Price || readings[0].Taxes != want.Taxes {
			t.Errorf("settings answer %d: got %+v, %v", status, readings, err)
		}
	}
}

func TestTokenIsKeptUntilRevoked(t *testing.T) {
	var issued, revoked atomic.Int32
	connection := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/connect/token":
			fmt.Fprintf(w, `{"access_token":"%d","expires_in":3600}`, issued.Add(1))
		case r.Header.Get("Authorization") == fmt.Sprint("Bearer ", revoked.Load()):
			w.WriteHeader(http.StatusUnauthorized)
		case r.FormValue("channelCode") == "Ibe" && r.FormValue("unitGroupTypes") == "BedRoom":
			fmt.Fprint(w, offers(""))
		}
	})
	for read, want := range []int32{1, 1, 2} {
		revoked.Store(want - 1)
		if _, err := connection.Read(t.Context(), sourcetest.Query("PRG")); err != nil || issued.Load() != want {
			t.Errorf("read %d: %d tokens, %v", read, issued.Load(), err)
		}
	}
}
