package report

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// EstimateFormula says how every estimate is made.
const EstimateFormula = "Each estimate is undercut nights × the bookings that you expect to lose on one × " +
	"the seller's median price a night × its commission. It counts only the sellers that you gave figures for. " +
	"A report counts a stay of several nights as its first night; a case counts them all."

// Estimate is what one case costs its hotel, by the hotel's own figures.
type Estimate struct {
	Amount   money.Minor
	Currency money.Currency
	Formula  string // with the case's numbers in it
}

// String is the sum as people read it.
func (e Estimate) String() string { return e.Currency.Format(e.Amount) }

func estimateOf(c *finding.Case, costs finding.Costs) *Estimate {
	cost, given := costs.Of(c.Hotel, c.Seller)
	summary := &c.Summary
	if !given || summary.Findings == 0 || summary.IsWithdrawn() {
		return nil
	}

	bookings := "lost bookings"
	if cost.LostBookings == finding.OneBooking {
		bookings = "lost booking"
	}

	nights := len(summary.Nights)
	return &Estimate{
		Amount:   cost.Estimate(nights, summary.SellerPrice),
		Currency: summary.Currency,
		Formula: fmt.Sprintf("%s × %s %s a night × %s × %s%% commission",
			prose.Count(nights, "night"), cost.LostBookings, bookings,
			summary.Currency.Format(summary.SellerPrice), cost.Commission),
	}
}

// EstimateSum adds up estimates. Currencies are kept apart, so that no hotel's figure rests on an exchange rate.
// The zero value is no estimate.
type EstimateSum struct {
	ByCurrency map[money.Currency]money.Minor
	rank       money.Minor // to sort by: in the hotels' one currency, or else in euros
}

func (s *EstimateSum) add(estimate nightsEstimate) {
	if estimate == (nightsEstimate{}) {
		return
	}
	if s.ByCurrency == nil {
		s.ByCurrency = map[money.Currency]money.Minor{}
	}

	s.ByCurrency[estimate.currency] += estimate.amount
	s.rank += estimate.rank
}

// String is empty without an estimate, and otherwise like "CZK 1,200.00 + €30.00".
func (s EstimateSum) String() string {
	var sums []string
	for _, currency := range slices.Sorted(maps.Keys(s.ByCurrency)) {
		sums = append(sums, currency.Format(s.ByCurrency[currency]))
	}
	return strings.Join(sums, " + ")
}

// undercutNights is some nights on which one seller undercut one hotel, and its median price for one.
type undercutNights struct {
	hotel    ident.ID
	seller   parity.Channel
	count    int
	currency money.Currency
	price    money.Minor
	priceEUR money.Minor
}

// estimator makes the estimates of one set of hotels.
type estimator struct {
	costs       finding.Costs
	oneCurrency bool
}

func (s *Service) newEstimator(ctx context.Context, set hotelSet) (estimator, error) {
	costs, err := finding.LoadCosts(ctx, s.DB, set.scope)
	return estimator{costs: costs, oneCurrency: set.hasOneCurrency()}, err
}

// nightsEstimate is what some undercut nights cost. The zero value is no estimate.
type nightsEstimate struct {
	currency money.Currency
	amount   money.Minor
	rank     money.Minor
}

// of gives no estimate unless the nights' hotel gave figures for their seller.
func (e estimator) of(nights undercutNights) nightsEstimate {
	cost, given := e.costs.Of(nights.hotel, nights.seller)
	if !given || nights.price == 0 {
		return nightsEstimate{}
	}

	amount := cost.Estimate(nights.count, nights.price)
	rank := amount
	if !e.oneCurrency {
		rank = cost.Estimate(nights.count, nights.priceEUR)
	}
	return nightsEstimate{currency: nights.currency, amount: amount, rank: rank}
}
