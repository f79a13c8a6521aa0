package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// Brief is what totals across hotels need of an open case. A hotel's briefs are kept in one row, which reads three
// times as fast as its cases do. Each is stored as its fields in order, so a release that changes them must have the
// open cases summed up afresh.
type Brief struct {
	_ struct{} `cbor:",toarray"`

	ID        ident.ID
	Seller    parity.Channel
	Findings  int
	Confirmed int
	MedianPct money.Percent
	Cause     cause.Cause
	Nights    int

	Currency       money.Currency
	SellerPrice    money.Minor
	SellerPriceEUR money.Minor
}

// Brief takes an open case.
func (c *Case) Brief() Brief {
	return Brief{
		ID:             c.ID,
		Seller:         c.Seller,
		Findings:       c.OpenFindings,
		Confirmed:      c.Summary.ByTrust.Confirmed,
		MedianPct:      c.Summary.MedianPct,
		Cause:          c.Summary.Guess.Cause,
		Nights:         len(c.Summary.Nights),
		Currency:       c.Summary.Currency,
		SellerPrice:    c.Summary.SellerPrice,
		SellerPriceEUR: c.Summary.SellerPriceEUR,
	}
}

// HotelBriefs is one hotel's open cases in brief.
type HotelBriefs struct {
	Hotel  ident.ID
	Briefs []Brief
}

// LoadBriefs reads the open cases of a scope.
func LoadBriefs(ctx context.Context, q store.Querier, scope store.Scope) ([]HotelBriefs, error) {
	columns := func(h *HotelBriefs) []any { return []any{&h.Hotel, store.Packed(&h.Briefs)} }

	all, err := store.All(ctx, q, scope, columns, `SELECT hotel_id, briefs FROM case_briefs WHERE hotel_id IN ($hotels)`)
	if err != nil {
		return nil, fmt.Errorf("loading the open cases in brief: %w", err)
	}
	return all, nil
}

// saveBriefs drafts a hotel's row, from cases among which are all its open ones.
func saveBriefs(draft *store.Draft, hotel ident.ID, cases []*ledgerCase) error {
	var briefs []Brief
	for _, c := range cases {
		if c.Status() == CaseOpen {
			briefs = append(briefs, c.Brief())
		}
	}

	err := draft.AddBatch(`
		INSERT INTO case_briefs (hotel_id, briefs) VALUES ($1, $2)
		ON CONFLICT (hotel_id) DO UPDATE SET briefs = excluded.briefs`, store.Batch{{hotel, store.Packed(&briefs)}})
	if err != nil {
		return fmt.Errorf("encoding the open cases in brief: %w", err)
	}
	return nil
}
