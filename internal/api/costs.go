package api

import (
	"context"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

// SellerCosts is a hotel's own figures for what undercuts cost it. Without them, no estimate is made.
type SellerCosts struct {
	Sellers []SellerCost `json:"sellers" maxItems:"200"`
}

// SellerCost is the figures for one seller.
type SellerCost struct {
	Seller       parity.Channel   `json:"ota" example:"booking"`
	Commission   money.Percent    `json:"commissionPct"`
	LostBookings finding.Bookings `json:"lostBookings" doc:"Expected on each undercut night, from 0.01 to 20."`
}

// Money is a sum in one currency.
type Money struct {
	Amount   money.Minor    `json:"amountMinor"`
	Currency money.Currency `json:"currency"`
}

func showEstimateSum(sum report.EstimateSum) []Money {
	var sums []Money
	for _, currency := range slices.Sorted(maps.Keys(sum.ByCurrency)) {
		sums = append(sums, Money{Amount: sum.ByCurrency[currency], Currency: currency})
	}
	return sums
}

func addCostRoutes(g group, findings *finding.Service) {
	read := func(ctx context.Context, actor account.Actor, in *ByID) (SellerCosts, error) {
		costs, err := findings.SellerCosts(ctx, actor, in.ID)
		show := func(cost *finding.SellerCost) SellerCost { return SellerCost(*cost) }
		return SellerCosts{Sellers: showEach(costs, show)}, err
	}
	handle(g, route{
		pattern: "GET /hotels/{id}/costs",
		id:      "getCosts",
		summary: "Read the figures behind estimates",
	}, read)

	handle(g, route{
		pattern: "PUT /hotels/{id}/costs",
		id:      "setCosts",
		summary: "Replace the figures behind estimates",
	}, func(ctx context.Context, actor account.Actor, in *withBody[SellerCosts]) (SellerCosts, error) {
		var costs []finding.SellerCost
		for _, cost := range in.Body.Sellers {
			costs = append(costs, finding.SellerCost(cost))
		}

		if err := findings.SetSellerCosts(ctx, actor, in.ID, costs); err != nil {
			return SellerCosts{}, err
		}
		return read(ctx, actor, &in.ByID)
	})
}
