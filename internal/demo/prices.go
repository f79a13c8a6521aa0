package demo

import (
	"bytes"
	"context"
	"encoding/csv"
	"io"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/seller"
)

// handInPrices is one past day's prices. Reading them all through the providers would take too long.
func (g *group) handInPrices(p *property, daysAgo int) func(context.Context) error {
	return func(ctx context.Context) error {
		var readings []parity.Reading
		for ahead := range chrono.Date(nightsAhead) {
			stay := parity.Stay{Date: p.Today(g.Now()) + ahead, Occupancy: 2}
			// But for the first day and the last three, each reads a third of the nights.
			if daysAgo == historyDays || daysAgo < 3 || (int(stay.Date)+daysAgo)%3 == 0 {
				for _, source := range p.sources() {
					readings = append(readings, g.market.readings(p, stay, source)...)
				}
			}
		}
		if p.route == bySheet {
			return g.importSheet(ctx, p, readings)
		}
		_, err := g.Monitor.Check(ctx, g.manager, g.ids[p], readings)
		return err
	}
}

func (g *group) importSheet(ctx context.Context, p *property, readings []parity.Reading) error {
	rows := [][]string{{"Date", "Channel", "Price", "Currency"}}
	for _, r := range readings {
		rows = append(rows, []string{r.Date.String(), seller.Name(r.Channel), r.Currency.Decimal(r.Price), string(r.Currency)})
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	_, err := g.Imports.Import(ctx, g.manager, importer.Request{Hotel: g.ids[p], Files: []importer.File{{
		Name: "lowest-prices.csv", Size: int64(text.Len()),
		Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text.Bytes())), nil },
	}}})
	return err
}
