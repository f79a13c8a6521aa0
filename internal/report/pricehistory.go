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

// checksInHistory is how many of the last checks of a seller a history goes back.
const checksInHistory = 40

// PriceHistory follows the offers of a finding's latest evidence. At a source that the latest is not from, it
// follows those that the finding opened with, so that a confirmation does not hide what Google showed before.
func (s *Service) PriceHistory(ctx context.Context, actor account.Actor, f finding.Finding) (PriceHistory, error) {
	h, err := s.findHotel(ctx, actor, f.Hotel)
	if err != nil {
		return PriceHistory{}, err
	}
	history := PriceHistory{Currency: f.Latest.Prices().Gap.Currency}

	checks := 0
	for snapshots, err := range s.Monitor.RecentHistory(ctx, h, f.Stay) {
		if err != nil {
			return PriceHistory{}, err
		}
		history.add(snapshots, f.Finding)

		if slices.ContainsFunc(snapshots, func(s parity.Snapshot) bool { return s.Channel == f.Seller }) {
			checks++
		}
		if checks == checksInHistory {
			break
		}
	}

	history.Direct = newestPoints(history.Direct)
	history.Seller = newestPoints(history.Seller)
	return history, nil
}

func (h *PriceHistory) add(snapshots []parity.Snapshot, f *parity.Finding) {
	for i := range snapshots {
		switch snapshot := &snapshots[i]; snapshot.Channel {
		case parity.Direct:
			h.Direct = appendPrice(h.Direct, snapshot, &f.Latest.Direct, &f.Opening.Direct)
		case f.Seller:
			h.Seller = appendPrice(h.Seller, snapshot, &f.Latest.Seller, &f.Opening.Seller)
		}
	}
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

// newestPoints sorts the points by time, and keeps as many as a chart can show. One check may bring any number.
func newestPoints(points []PricePoint) []PricePoint {
	const maxPricePoints = 100

	slices.SortFunc(points, func(a, b PricePoint) int { return cmp.Compare(a.At, b.At) })
	return points[max(0, len(points)-maxPricePoints):]
}
