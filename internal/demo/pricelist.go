package demo

import (
	"context"
	"strconv"

	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
)

// How a price list words the terms of each rate plan.
var (
	boardWords = map[parity.Board]string{
		parity.RoomOnly:  "Room only",
		parity.Breakfast: "Breakfast included",
	}
	cancellationWords = map[parity.Cancellation]string{
		parity.NoFreeCancellation: "Non-refundable",
		parity.FreeCancellation:   "Free cancellation",
	}
)

// importPriceList brings in a hotel's own prices for each night, as its PMS might export them.
func (g *group) importPriceList(p *property) action {
	return func(ctx context.Context) error {
		rows := [][]string{{"Date", "Room", "Board", "Cancellation", "Price", "Currency", "Minimum nights"}}

		// It runs a little beyond the plan, whose last stay may be for more than one night.
		today := p.Today(g.Now())
		for night := today; night < today+nightsAhead+7; night++ {
			rate := g.market.rate(p, parity.NewStay(night, 1, guests))

			for _, r := range rooms {
				for _, plan := range plansOnSale {
					rows = append(rows, []string{
						night.String(),
						r.name,
						boardWords[plan.Board],
						cancellationWords[plan.Cancellation],
						p.Currency.Decimal(p.nightlyPrice(rate, r, plan)),
						string(p.Currency),
						strconv.Itoa(p.minNights(night)),
					})
				}
			}
		}

		file, err := csvFile("price-list.csv", rows)
		if err != nil {
			return err
		}
		file.Choices.DirectSource = parity.PriceList

		_, err = g.Imports.Import(ctx, g.manager, importer.Request{Hotel: g.ids[p], Files: []importer.File{file}})
		return err
	}
}
