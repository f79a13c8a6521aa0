package sandbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
)

// ecbCurrencies are those that the ECB publishes. Frankfurter has the rest.
var ecbCurrencies = strings.Fields("USD JPY CZK DKK GBP HUF PLN RON SEK CHF ISK NOK TRY AUD BRL CAD CNY HKD IDR ILS INR KRW MXN MYR NZD PHP SGD THB ZAR")

func (s *Sandbox) exchangeRates() {
	for file, days := range map[string]chrono.Date{"daily": 1, "hist-90d": 90, "hist": 400} {
		s.route(protocol{name: "ecb"}, http.MethodGet, "/stats/eurofxref/eurofxref-"+file+".xml", func(call) answer {
			var text strings.Builder
			for age := range days {
				fmt.Fprintf(&text, "<Cube time='%s'>", s.market.Clock().Date(time.UTC)-age)
				for currency, rate := range s.market.Rates {
					if slices.Contains(ecbCurrencies, string(currency)) {
						fmt.Fprintf(&text, "<Cube currency='%s' rate='%s'/>", currency, rate)
					}
				}
				text.WriteString("</Cube>")
			}
			return ok("<gesmes:Envelope xmlns:gesmes='http://www.gesmes.org/xml/2002-08-01'><Cube>" + text.String() + "</Cube></gesmes:Envelope>")
		})
	}
	s.route(protocol{name: "frankfurter"}, http.MethodGet, "/v2/rates", func(c call) answer {
		currency, last := money.Currency(c.FormValue("quotes")), source.DateIn(c.FormValue("to"))
		rate, known := s.market.Rates[currency]
		if !known {
			return answer{http.StatusNotFound, object{"message": "not found"}}
		}
		var rows []object
		for day := max(source.DateIn(c.FormValue("from")), last-400); day <= last; day++ {
			rows = append(rows, object{"date": day, "base": money.EUR, "quote": currency, "rate": jsontext.Value(rate)})
		}
		return ok(rows)
	})
}
