package monitor

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor/monthly"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// change is one transaction on one locked hotel. Its work calls load once, and then records what the rules do.
type change struct {
	tx    *store.Tx    // nil while a check is worked out ahead of its transaction
	draft *store.Draft // the writes so far; reads go through it too
	hotel *hotel.Setup
	now   chrono.Clock

	limits checkLimits

	// Set by load.
	rules  *parity.Rules
	stays  loadedStays
	ledger *finding.Ledger

	history      []StaySnapshots
	pastResults  []resultChange
	facts        monthly.Edits
	movedScore   parity.Score // what the change adds to today's
	result       Result
	lostReadings bool // some were taken back
	recompared   bool // under changed settings
}

// changeFunc is the work of a change.
type changeFunc func(*change) error

func (c *change) today() chrono.Date { return c.hotel.Today(c.now()) }

// change locks a hotel, does some work on it, and stores the outcome.
func (s *Service) change(
	ctx context.Context, actor account.Actor, role account.Role, hotelID ident.ID, work changeFunc,
) (result Result, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		result, err = s.changeIn(ctx, tx, actor, role, hotelID, work)
		return err
	})
	return result, err
}

// changeAsSystem is change for background work. A hotel that has been deleted meanwhile needs none.
func (s *Service) changeAsSystem(ctx context.Context, h hotel.Hotel, work changeFunc) error {
	_, err := s.change(ctx, account.System(h.Account), account.Admin, h.ID, work)
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

func (s *Service) changeIn(
	ctx context.Context, tx *store.Tx, actor account.Actor, role account.Role, hotelID ident.ID, work changeFunc,
) (Result, error) {
	setup, err := hotel.LockSetup(ctx, tx, actor, role, hotelID)
	if err != nil {
		return Result{}, err
	}

	c := &change{tx: tx, draft: s.DB.NewDraft(tx), hotel: setup, now: s.Now}
	if err := s.workOut(ctx, c, work); err != nil {
		return Result{}, err
	}
	return c.result, c.writeDraft(ctx, tx)
}

// changeAhead does the work before it takes the lock, so that SQLite's one writer only writes.
// If the hotel has changed by then, it does the work again under the lock.
func (s *Service) changeAhead(
	ctx context.Context, actor account.Actor, setup *hotel.Setup, work changeFunc,
) (Result, error) {
	c := &change{draft: s.DB.NewDraft(s.DB), hotel: setup, now: s.Now}
	if err := s.workOut(ctx, c, work); err != nil {
		return Result{}, err
	}

	// Many checks may wait for the writer, and each needs only its draft.
	c.stays, c.ledger, c.history, c.facts = loadedStays{}, nil, nil, monthly.Edits{}

	result := c.result
	err := s.DB.WriteInTurn(ctx, func(tx *store.Tx) error {
		unchanged, err := setup.LockIfUnchanged(ctx, tx)
		if err != nil {
			return err
		}
		if unchanged {
			return c.writeDraft(ctx, tx)
		}

		result, err = s.changeIn(ctx, tx, actor, actor.Role, setup.ID, work)
		return err
	})
	return result, err
}

func (c *change) writeDraft(ctx context.Context, tx *store.Tx) error {
	if err := c.draft.Apply(ctx, tx); err != nil {
		return fmt.Errorf("storing the changes of hotel %s: %w", c.hotel.ID, err)
	}
	return nil
}

// workOut does the work, and drafts all the writes that follow from it.
func (s *Service) workOut(ctx context.Context, c *change, work changeFunc) error {
	if err := work(c); err != nil {
		return err
	}
	if c.ledger == nil { // the work loaded no stays
		return nil
	}

	// This comes first, since a dismissed case dismisses the findings that join it, and that changes their stays.
	err := c.ledger.AssignCases(ctx, c.today(), func(entry *finding.Entry, in *finding.Case) {
		c.recordClosed(c.rules.Dismiss(c.state(entry.Stay), entry.Seller), in.Dismissal.By, in.Dismissal.Reason)
	})
	if err != nil {
		return err
	}
	c.countFindings()

	if err := c.saveStays(); err != nil {
		return err
	}
	if err := c.saveHistory(); err != nil {
		return err
	}
	if err := s.saveFindingsAndEvents(ctx, c); err != nil {
		return err
	}
	if err := c.saveFacts(ctx); err != nil {
		return err
	}

	c.draft.Add(c.saveTotals)
	return nil
}

// saveTotals stores the hotel's scores, newest reading and counts of findings. It runs once the stays are written.
func (c *change) saveTotals(ctx context.Context, tx *store.Tx) error {
	if c.lostReadings {
		if err := c.resetNewestReading(ctx, tx); err != nil {
			return err
		}
	}
	if err := c.saveScores(ctx, tx); err != nil {
		return err
	}
	return c.hotel.SaveActivity(ctx, tx)
}

// load reads what the rules need to work on some stays. needs is the exchange rates that new readings call for.
func (c *change) load(ctx context.Context, wanted []parity.Stay, needs exchange.Needs) (err error) {
	if c.stays, err = c.loadStays(ctx, wanted); err != nil {
		return err
	}
	if c.ledger, err = finding.LoadLedger(ctx, c.draft, c.hotel, arrivalsOf(wanted)); err != nil {
		return err
	}

	for _, stay := range wanted {
		c.state(stay).Open = c.ledger.OpenOn(stay)
	}
	for _, stay := range c.stays.byStay {
		addRateNeeds(&needs, &stay.state)
	}

	c.rules, err = rulesFor(ctx, c.draft, c.hotel, c.today(), needs)
	return err
}

// eachStay loads some stays, and works on each.
func (c *change) eachStay(ctx context.Context, stays []parity.Stay, work func(*parity.StayState)) error {
	if err := c.load(ctx, stays, exchange.Needs{}); err != nil {
		return err
	}

	for _, stay := range stays {
		work(c.state(stay))
	}
	return nil
}

func (c *change) state(stay parity.Stay) *parity.StayState { return &c.stays.byStay[stay].state }

// record notes what the rules did on a stay, so that it is stored.
func (c *change) record(stay parity.Stay, outcome parity.Outcome) {
	if snapshots := outcome.History(); len(snapshots) > 0 {
		c.history = append(c.history, StaySnapshots{Stay: stay, Snapshots: snapshots})
	}

	c.result.NewReads += len(outcome.Snapshots)
	for i := range outcome.Snapshots {
		c.hotel.ReadAt = max(c.hotel.ReadAt, outcome.Snapshots[i].At)
	}

	for _, changed := range outcome.Findings {
		entry := c.ledger.Record(changed)
		if changed.Status == parity.Withdrawn {
			entry.Reason = changed.Withdrawal.Sentence()
		}
	}
}

// recordClosed notes findings that a user closed.
func (c *change) recordClosed(outcome parity.Outcome, by, reason string) {
	for _, closed := range outcome.Findings {
		entry := c.ledger.Record(closed)
		entry.ClosedBy, entry.Reason = by, reason
	}
}

func (c *change) countFindings() {
	for _, entry := range c.ledger.Changed {
		if entry.IsNew() {
			c.result.Opened++
		}

		if entry.Status != parity.Open {
			c.result.Closed++
		} else if !entry.IsNew() {
			c.result.Updated++
		}
	}
}
