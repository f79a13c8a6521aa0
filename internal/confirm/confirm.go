// Package confirm turns what a user saw on the hotel's page and the seller's into a check, and keeps it
// with her screenshots.
package confirm

import (
	"cmp"
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// implausibleGap is twice what a wholesaler's rate takes off. A gap this wide is more often a slip of the hand.
const implausibleGap = 50 * money.Point

// Service is the operations on confirmations.
type Service struct {
	DB       *store.DB
	Findings *finding.Service
	Monitor  *monitor.Service
	Now      chrono.Clock
}

// Entry is what a user hands in.
type Entry struct {
	Prices
	Screenshots [][]byte

	// Each of these answers a question. Without it, an entry that raises the question is refused.
	GapIsRight bool // the seller really is cheaper by half or more
	MayClose   bool // the finding may close, as the seller is not cheaper
}

// Confirm makes an ordinary check of what a user saw of an open finding, so it can confirm, close and send.
func (s *Service) Confirm(
	ctx context.Context, actor account.Actor, findingID ident.ID, entry Entry,
) (monitor.Result, error) {
	f, err := s.Findings.Get(ctx, actor, findingID)
	if err != nil {
		return monitor.Result{}, err
	}
	if err := actor.Require(account.Member); err != nil {
		return monitor.Result{}, err
	}
	if err := entry.validate(); err != nil {
		return monitor.Result{}, err
	}
	if err := checkScreenshots(entry.Screenshots); err != nil {
		return monitor.Result{}, err
	}

	confirmation := Confirmation{ID: s.DB.NewID(), At: s.Now(), Author: actor.Name, Prices: entry.Prices}

	// The confirmation is stored in the check's transaction, so that no event goes out without its evidence.
	save := func(ctx context.Context, tx *store.Tx, changed []*parity.Finding) error {
		if err := entry.unansweredQuestion(f, changed); err != nil {
			return err
		}
		if err := confirmation.insert(ctx, tx, f); err != nil {
			return err
		}
		return insertScreenshots(ctx, tx, confirmation.ID, entry.Screenshots)
	}
	return s.Monitor.CheckByHand(ctx, actor, f.Hotel, f.Stay, f.Seller, confirmation.asCheck(f), save)
}

func (c Confirmation) asCheck(f finding.Finding) parity.ManualCheck {
	return parity.ManualCheck{
		Finding:      f.ID,
		At:           c.At,
		Origin:       new(originOf(c.ID)),
		Room:         c.Room,
		Board:        c.Board,
		Cancellation: c.Cancellation,
		Direct:       c.Direct(),
		Seller:       c.Seller(),
		DirectLink:   cmp.Or(c.DirectLink, PageLink(f.Latest.Direct)),
		SellerLink:   cmp.Or(c.SellerLink, PageLink(f.Latest.Seller)),
		Cheapest:     c.Cheapest,
	}
}

// originOf marks a confirmation's readings, so that they can be taken back.
func originOf(confirmation ident.ID) parity.Origin {
	return parity.Origin{Kind: parity.TypedIn, ID: confirmation}
}

// unansweredQuestion looks at what the rules made of the entry for signs of a slip.
func (e Entry) unansweredQuestion(asked finding.Finding, changed []*parity.Finding) error {
	for _, f := range changed {
		if f.Seller != asked.Seller {
			continue
		}

		isDisproved := f.Status == parity.Fixed || f.Status == parity.NotReproduced
		if isDisproved && !e.MayClose {
			return fault.Field("mayClose",
				"at %s against your %s, %s does not undercut you, so this closes the finding; check that the prices "+
					"are not swapped", e.Seller(), e.Direct(), f.Seller.Name())
		}

		if gap := f.Latest.DeltaPct(); !isDisproved && gap >= implausibleGap && !e.GapIsRight {
			return fault.Field("gapIsRight",
				"%s against your %s is %s cheaper, which is rare; check both prices and their currencies",
				e.Seller(), e.Direct(), prose.Percent(gap))
		}
	}
	return nil
}
