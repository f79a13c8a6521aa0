package finding

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// SellerCost is a hotel's own figures for what an undercut by one seller costs it.
type SellerCost struct {
	Seller       parity.Channel
	Commission   money.Percent
	LostBookings Bookings // that go to the seller instead of the hotel, on each undercut night
}

// Estimate is the commission on the bookings that are lost in some nights, at a price for each night.
func (c SellerCost) Estimate(nights int, price money.Minor) money.Minor {
	return c.Commission.OfHundredths(price, int64(nights)*int64(c.LostBookings))
}

// Bookings is an expected number of bookings, in hundredths. In JSON it is a number.
type Bookings int64

// OneBooking is a whole booking.
const OneBooking Bookings = 100

const maxBookings = 20 * OneBooking

// ParseBookings reads a number such as 0.5.
func ParseBookings(text string) (Bookings, error) {
	number, err := money.ParseDecimal(text)
	if err != nil || number.Sign() < 0 || number.Cmp(big.NewRat(int64(maxBookings), int64(OneBooking))) > 0 {
		return 0, fmt.Errorf("must be a number from 0 to %s", maxBookings)
	}
	hundredths := new(big.Rat).Mul(number, big.NewRat(int64(OneBooking), 1))
	return Bookings(money.Round(hundredths)), nil
}

// String has no trailing zeros: 0.5, 2.
func (b Bookings) String() string {
	text := big.NewRat(int64(b), int64(OneBooking)).FloatString(2)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// MarshalJSON writes a number.
func (b Bookings) MarshalJSON() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalJSON reads a number.
func (b *Bookings) UnmarshalJSON(number []byte) error {
	parsed, err := ParseBookings(string(number))
	*b = parsed
	return err
}

// maxSellerCosts is more sellers than any hotel has.
const maxSellerCosts = 200

// Costs is the figures of some hotels.
type Costs map[ident.ID][]SellerCost

// Of is a hotel's figures for a seller, if it gave any.
func (c Costs) Of(hotel ident.ID, seller parity.Channel) (cost SellerCost, given bool) {
	for _, cost := range c[hotel] {
		if cost.Seller == seller {
			return cost, true
		}
	}
	return SellerCost{}, false
}

// LoadCosts reads the figures that the hotels of a scope have given.
func LoadCosts(ctx context.Context, q store.Querier, scope store.Scope) (Costs, error) {
	type row struct {
		SellerCost
		hotel ident.ID
	}
	columns := func(r *row) []any { return []any{&r.hotel, &r.Seller, &r.Commission, &r.LostBookings} }

	costs := Costs{}
	keep := func(r *row) error {
		costs[r.hotel] = append(costs[r.hotel], r.SellerCost)
		return nil
	}

	err := store.Each(ctx, q, scope, columns, keep,
		`SELECT hotel_id, seller, commission, lost_bookings FROM seller_costs WHERE hotel_id IN ($hotels)`)
	if err != nil {
		return nil, fmt.Errorf("loading the sellers' costs: %w", err)
	}
	return costs, nil
}

// SellerCosts lists one hotel's figures, by seller.
func (s *Service) SellerCosts(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]SellerCost, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Viewer, hotelID)
	if err != nil {
		return nil, err
	}
	costs, err := LoadCosts(ctx, s.DB, h.Scope())
	if err != nil {
		return nil, err
	}

	bySeller := func(a, b SellerCost) int { return cmp.Compare(a.Seller, b.Seller) }
	return slices.SortedFunc(slices.Values(costs[h.ID]), bySeller), nil
}

// SetSellerCosts replaces all of a hotel's figures.
func (s *Service) SetSellerCosts(ctx context.Context, actor account.Actor, hotelID ident.ID, costs []SellerCost) error {
	return s.editCosts(ctx, actor, hotelID, func([]SellerCost) []SellerCost { return costs })
}

// SetSellerCost adds or replaces a hotel's figures for one seller.
func (s *Service) SetSellerCost(ctx context.Context, actor account.Actor, hotelID ident.ID, cost SellerCost) error {
	return s.editCosts(ctx, actor, hotelID, func(stored []SellerCost) []SellerCost {
		return append(withoutSeller(stored, cost.Seller), cost)
	})
}

// RemoveSellerCost removes a hotel's figures for one seller, if it has any.
func (s *Service) RemoveSellerCost(
	ctx context.Context, actor account.Actor, hotelID ident.ID, seller parity.Channel,
) error {
	return s.editCosts(ctx, actor, hotelID, func(stored []SellerCost) []SellerCost {
		return withoutSeller(stored, seller)
	})
}

func withoutSeller(costs []SellerCost, seller parity.Channel) []SellerCost {
	return slices.DeleteFunc(costs, func(c SellerCost) bool { return c.Seller == seller })
}

func (s *Service) editCosts(
	ctx context.Context, actor account.Actor, hotelID ident.ID, edit func([]SellerCost) []SellerCost,
) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		setup, err := hotel.LockSetup(ctx, tx, actor, account.Member, hotelID)
		if err != nil {
			return err
		}
		stored, err := LoadCosts(ctx, tx, setup.Scope())
		if err != nil {
			return err
		}

		costs := edit(slices.Clone(stored[hotelID]))
		if err := validateCosts(costs); err != nil {
			return err
		}
		if err := replaceCosts(ctx, tx, setup.Hotel, costs); err != nil {
			return err
		}
		return markEstimatesChanged(ctx, tx, setup.Hotel, stored[hotelID], costs)
	})
}

// markEstimatesChanged tells pollers of the cases whose seller's figures were added, changed or removed.
func markEstimatesChanged(ctx context.Context, tx *store.Tx, h hotel.Hotel, before, after []SellerCost) error {
	var batch store.Batch
	for _, cost := range slices.Concat(before, after) {
		if !slices.Contains(before, cost) || !slices.Contains(after, cost) {
			batch.Add(h.ID, cost.Seller)
		}
	}

	err := tx.ExecBatch(ctx, `UPDATE cases SET change_number = 0 WHERE hotel_id = $1 AND seller = $2`, batch)
	if err != nil {
		return fmt.Errorf("marking the cases whose estimate has changed: %w", err)
	}
	return nil
}

func replaceCosts(ctx context.Context, tx *store.Tx, h hotel.Hotel, costs []SellerCost) error {
	if _, err := tx.Exec(ctx, h.Scope(), `DELETE FROM seller_costs WHERE hotel_id IN ($hotels)`); err != nil {
		return fmt.Errorf("clearing the sellers' costs: %w", err)
	}

	var batch store.Batch
	for _, cost := range costs {
		batch.Add(h.ID, cost.Seller, cost.Commission, cost.LostBookings)
	}
	err := tx.ExecBatch(ctx,
		`INSERT INTO seller_costs (hotel_id, seller, commission, lost_bookings) VALUES ($1, $2, $3, $4)`, batch)
	if err != nil {
		return fmt.Errorf("saving the sellers' costs: %w", err)
	}
	return nil
}

func validateCosts(costs []SellerCost) error {
	if len(costs) > maxSellerCosts {
		return fault.Field("sellers", "may have at most %d items", maxSellerCosts)
	}

	named := map[parity.Channel]bool{}
	for i, cost := range costs {
		var err error
		switch {
		case cost.Seller == "" || cost.Seller == parity.Direct:
			err = fault.Field("ota", "must name a seller")
		case named[cost.Seller]:
			err = fault.Field("ota", "%s is named twice", cost.Seller)
		case cost.Commission <= 0:
			err = fault.Field("commissionPct", "must be above zero")
		case cost.LostBookings <= 0 || cost.LostBookings > maxBookings:
			err = fault.Field("lostBookings", "must be from 0.01 to %s", maxBookings)
		}
		if err != nil {
			return fault.InItem("sellers", i, err)
		}
		named[cost.Seller] = true
	}
	return nil
}

// maxSortedPrice keeps the product in costOrder within 64 bits.
const maxSortedPrice money.Minor = 10_000_000_000

// costOrder sorts cases as SellerCost.Estimate would. Hotels with different currencies are compared in euros.
func costOrder(hotels []hotel.Hotel) store.Order {
	price := "price_minor"
	if slices.ContainsFunc(hotels, func(h hotel.Hotel) bool { return h.Currency != hotels[0].Currency }) {
		price = "price_eur_minor"
	}

	return store.Order{By: `night_count * ` + price + ` / 100 * coalesce((
		SELECT commission / 10000 * lost_bookings FROM seller_costs
		WHERE seller_costs.hotel_id = cases.hotel_id AND seller_costs.seller = cases.seller), 0)`}
}
