// Package frankfurter reads exchange rates for the currencies that the ECB lacks.
package frankfurter

import (
	"context"
	"net/http"
	"net/url"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is Frankfurter.
var Provider = &source.Provider{
	Name:      "frankfurter",
	Title:     "Frankfurter",
	Origin:    "https://api.frankfurter.dev",
	PerSecond: 2,
}

// Fetch gives a currency's rates from one day to another.
func Fetch(
	ctx context.Context, client *source.Client, currency money.Currency, from, to chrono.Date,
) (source.Rates, error) {
	query := url.Values{
		"base":   {string(money.EUR)},
		"quotes": {string(currency)},
		"from":   {from.String()},
		"to":     {to.String()},
	}

	reply, err := client.Do(ctx, source.Request{Path: "/v2/rates", Query: query, FindError: findError})
	if err != nil {
		return nil, err
	}
	return Parse(reply)
}

func findError(status int, _ []byte) *source.Error {
	if status == http.StatusNotFound {
		return source.Fail(source.NoPrices, "no rate is published")
	}
	return nil
}

// Parse keeps each rate under its own date, which can differ within one reply.
func Parse(reply []byte) (source.Rates, error) {
	var rows []struct {
		Date  string         `json:"date"`
		Base  money.Currency `json:"base"`
		Quote string         `json:"quote"`
		Rate  source.Number  `json:"rate"`
	}
	if err := source.Decode(reply, &rows); err != nil {
		return nil, err
	}

	rates := source.Rates{}
	for _, row := range rows {
		if row.Base == money.EUR {
			rates.Add(row.Date, row.Quote, string(row.Rate))
		}
	}
	return rates, nil
}
