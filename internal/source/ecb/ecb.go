// Package ecb reads the European Central Bank's euro reference rates.
package ecb

import (
	"context"
	"encoding/xml"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/source"
)

// Provider is the ECB.
var Provider = &source.Provider{
	Name:      "ecb",
	Title:     "European Central Bank",
	Origin:    "https://www.ecb.europa.eu",
	PerSecond: 1,
}

// Fetch gives the rates in the smallest file that holds those in force from a day on.
func Fetch(ctx context.Context, client *source.Client, since chrono.Date) (source.Rates, error) {
	today := client.Now().Date(time.UTC)
	file := "hist"
	switch {
	case since >= today:
		file = "daily"
	case since-money.RateDays > today-90:
		file = "hist-90d"
	}

	reply, err := client.Do(ctx, source.Request{Path: "/stats/eurofxref/eurofxref-" + file + ".xml"})
	if err != nil {
		return nil, err
	}
	return Parse(reply)
}

// Parse reads any of the ECB's files. Weekends and holidays have no rates.
func Parse(reply []byte) (source.Rates, error) {
	var file struct {
		Days []struct {
			Date  string `xml:"time,attr"`
			Rates []struct {
				Currency string `xml:"currency,attr"`
				Rate     string `xml:"rate,attr"`
			} `xml:"Cube"`
		} `xml:"Cube>Cube"`
	}
	if xml.Unmarshal(reply, &file) != nil || len(file.Days) == 0 {
		return nil, source.Fail(source.BadReply, "it is not a file of reference rates")
	}

	rates := source.Rates{}
	for _, day := range file.Days {
		for _, rate := range day.Rates {
			rates.Add(day.Date, rate.Currency, rate.Rate)
		}
	}
	return rates, nil
}
