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
var ecbCurrencies = strings.Fields(`
	USD JPY CZK DKK GBP HUF PLN RON SEK CHF ISK NOK TRY AUD BRL
	CAD CNY HKD IDR ILS INR KRW MXN MYR NZD PHP SGD THB ZAR`)

// rateHistoryDays is how far back rates go here.
const rateHistoryDays = 400

func (s *Sandbox) serveExchangeRates() {
	daysByFile := map[string]chrono.Date{"daily": 1, "hist-90d": 90, "hist": rateHistoryDays}
	for file, days := range daysByFile {
		s.route(protocol{name: "ecb"}, "GET /stats/eurofxref/eurofxref-"+file+".xml", func(call) answer {
			return ok(s.ecbFile(days))
		})
	}
	s.route(protocol{name: "frankfurter"}, "GET /v2/rates", s.frankfurterRates)
}

func (s *Sandbox) ecbFile(days chrono.Date) string {
	today := s.market.Clock().Date(time.UTC)

	var text strings.Builder
	text.WriteString("<gesmes:Envelope xmlns:gesmes='http://www.gesmes.org/xml/2002-08-01'><Cube>")
	for age := range days {
		fmt.Fprintf(&text, "<Cube time='%s'>", today-age)
		for currency, rate := range s.market.Rates {
			if slices.Contains(ecbCurrencies, string(currency)) {
				fmt.Fprintf(&text, "<Cube currency='%s' rate='%s'/>", currency, rate)
			}
		}
		text.WriteString("</Cube>")
	}
	text.WriteString("</Cube></gesmes:Envelope>")
	return text.String()
}

func (s *Sandbox) frankfurterRates(c call) answer {
	currency := money.Currency(c.FormValue("quotes"))
	rate, known := s.market.Rates[currency]
	if !known {
		return answer{status: http.StatusNotFound, body: object{"message": "not found"}}
	}

	last := source.DateIn(c.FormValue("to"))
	first := max(source.DateIn(c.FormValue("from")), last-rateHistoryDays)

	var rows []object
	for day := first; day <= last; day++ {
		rows = append(rows, object{"date": day, "base": money.EUR, "quote": currency, "rate": jsontext.Value(rate)})
	}
	return ok(rows)
}
