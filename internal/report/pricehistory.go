package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// PriceHistory is how a finding's two prices have moved: a night, in the hotel's currency, oldest first.
type PriceHistory struct {
	Currency       money.Currency
	Direct, Seller []PricePoint
}

// PricePoint is a price at one reading.
type PricePoint struct {
	At    chrono.Instant
	Price money.Minor
}

// maxPricePoints is how many of the newest readings a history keeps for each side.
const maxPricePoints = 60

// PriceHistory follows the offers of a finding's latest evidence. At a source that the latest is not from, it
// follows those that the finding opened with, so that a confirmation does not hide what Google showed before.
func (s *Service) PriceHistory(ctx context.Context, actor account.Actor, f finding.Finding) (PriceHistory, error) {
	history := PriceHistory{Currency: f.Latest.Prices().Gap.Currency}

	for stay, err := range s.Monitor.History(ctx, actor, f.Hotel, f.Stay.Date, f.Stay.Date) {
		if err != nil {
			return PriceHistory{}, err
		}
		if stay.Stay != f.Stay {
			continue
		}

		for i := range stay.Snapshots {
			switch snapshot := &stay.Snapshots[i]; snapshot.Channel {
			case parity.Direct:
				history.Direct = appendPrice(history.Direct, snapshot, &f.Latest.Direct, &f.Opening.Direct)
			case f.Seller:
				history.Seller = appendPrice(history.Seller, snapshot, &f.Latest.Seller, &f.Opening.Seller)
			}
		}
	}

	history.Direct = newestPoints(history.Direct)
	history.Seller = newestPoints(history.Seller)
	return history, nil
}

// appendPrice adds what a snapshot asked for the first of the quotes that it has an offer like.
func appendPrice(points []PricePoint, snapshot *parity.Snapshot, quotes ...*parity.Quote) []PricePoint {
	for _, quote := range quotes {
		if quote.Source != snapshot.Source || quote.Total.Currency != quotes[0].Total.Currency {
			continue
		}
		if price, found := snapshot.PriceLike(quote); found {
			return append(points, PricePoint{At: snapshot.At, Price: price.Minor})
		}
	}
	return points
}

func newestPoints(points []PricePoint) []PricePoint {
	slices.SortFunc(points, func(a, b PricePoint) int { return cmp.Compare(a.At, b.At) })
	return points[max(0, len(points)-maxPricePoints):]
}
