package demo

import (
	"bytes"
	"context"
	"encoding/csv"
	"io"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
)

// handInPrices is one past day's prices. Reading them all through the providers would take too long.
func (g *group) handInPrices(p *property, daysAgo int) action {
	return func(ctx context.Context) error {
		var readings []parity.Reading
		for _, stay := range staysRead(p, p.Today(g.Now()), daysAgo) {
			for _, source := range p.sources() {
				readings = append(readings, g.market.readings(p, stay, source)...)
			}
		}

		if p.route == bySheet {
			return g.importLowestPrices(ctx, p, readings)
		}
		_, err := g.Monitor.Check(ctx, g.manager, g.ids[p], readings)
		return err
	}
}

// staysRead is every night on the first day and the last three, and a third of them on the days between.
func staysRead(p *property, today chrono.Date, daysAgo int) []parity.Stay {
	everyNight := daysAgo == historyDays || daysAgo < 3

	var stays []parity.Stay
	for arrival := today; arrival < today+nightsAhead; arrival++ {
		if !everyNight && (int(arrival)+daysAgo)%3 != 0 {
			continue
		}

		stays = append(stays, parity.NewStay(arrival, 1, guests))
		if minNights := p.minNights(arrival); minNights > 1 {
			stays = append(stays, parity.NewStay(arrival, minNights, guests))
		}
	}
	return stays
}

func (g *group) importLowestPrices(ctx context.Context, p *property, readings []parity.Reading) error {
	rows := [][]string{{"Date", "Channel", "Price", "Currency"}}
	for _, r := range readings {
		price := r.Currency.Decimal(r.Price)
		rows = append(rows, []string{r.Date.String(), r.Channel.Name(), price, string(r.Currency)})
	}

	file, err := csvFile("lowest-prices.csv", rows)
	if err != nil {
		return err
	}
	_, err = g.Imports.Import(ctx, g.manager, importer.Request{Hotel: g.ids[p], Files: []importer.File{file}})
	return err
}

func csvFile(name string, rows [][]string) (importer.File, error) {
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return importer.File{}, err
	}

	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text.Bytes())), nil }
	return importer.File{Name: name, Size: int64(text.Len()), Open: open}, nil
}
