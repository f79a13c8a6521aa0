package monitor

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// change is one transaction on one locked hotel. Its work calls load once, and then notes what the rules do.
type change struct {
	tx      *store.Tx // nil while a check is worked out ahead of its transaction
	draft   *store.Draft
	hotel   *hotel.Setup
	today   chrono.Date
	rules   *parity.Rules
	stays   stays
	ledger  *finding.Ledger
	history []StaySnapshots
	result  Result
}

func (s *Service) change(ctx context.Context, actor account.Actor, role account.Role, hotelID ident.ID, work func(*change) error) (result Result, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		result, err = s.changeIn(ctx, tx, actor, role, hotelID, work)
		return err
	})
	return result, err
}

func (s *Service) changeIn(ctx context.Context, tx *store.Tx, actor account.Actor, role account.Role, hotelID ident.ID, work func(*change) error) (Result, error) {
	setup, err := hotel.LockSetup(ctx, tx, actor, role, hotelID)
	if err != nil {
		return Result{}, err
	}
	c := &change{tx: tx, draft: s.DB.NewDraft(tx), hotel: setup}
	if err := s.workOut(ctx, c, work); err != nil {
		return Result{}, err
	}
	return c.result, c.draft.Apply(ctx, tx)
}

// changeAhead does work before taking the lock, so that SQLite's one writer only writes. If the hotel has
// changed by then, it does the work again under the lock.
func (s *Service) changeAhead(ctx context.Context, actor account.Actor, setup *hotel.Setup, work func(*change) error) (Result, error) {
	c := &change{draft: s.DB.NewDraft(s.DB), hotel: setup}
	if err := s.workOut(ctx, c, work); err != nil {
		return Result{}, err
	}
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		unchanged, err := setup.LockIfUnchanged(ctx, tx)
		switch {
		case unchanged:
			return c.draft.Apply(ctx, tx)
		case err == nil:
			c.result, err = s.changeIn(ctx, tx, actor, actor.Role, setup.ID, work)
		}
		return err
	})
	return c.result, err
}

func (s *Service) workOut(ctx context.Context, c *change, work func(*change) error) error {
	c.today = c.hotel.Today(s.Now())
	if err := work(c); err != nil || c.ledger == nil {
		return err
	}
	return s.finish(ctx, c)
}

// load reads what the rules need to work on some stays, given in order. needs covers any new readings.
func (c *change) load(ctx context.Context, wanted []parity.Stay, needs exchange.Needs) (err error) {
	nights := make([]chrono.Date, len(wanted))
	for i, stay := range wanted {
		nights[i] = stay.Date
	}
	nights = slices.Compact(nights)
	if c.stays, err = loadStays(ctx, c.draft, c.hotel.ID, wanted, nights); err != nil {
		return err
	}
	if c.ledger, err = finding.LoadLedger(ctx, c.draft, c.hotel, nights); err != nil {
		return err
	}
	states := make([]*parity.StayState, len(wanted))
	for i, stay := range wanted {
		states[i] = c.state(stay)
		states[i].Open = c.ledger.OpenOn(stay)
	}
	c.rules, err = rulesFor(ctx, c.draft, c.hotel, c.today, states, needs)
	return err
}

func (c *change) state(stay parity.Stay) *parity.StayState { return &c.stays.byStay[stay].state }

func (c *change) note(stay parity.Stay, outcome parity.Outcome) {
	if len(outcome.Snapshots) > 0 {
		c.history = append(c.history, StaySnapshots{stay, outcome.Snapshots})
	}
	for _, read := range outcome.Snapshots {
		c.result.NewReads++
		c.hotel.ReadAt = max(c.hotel.ReadAt, read.At)
	}
	for _, f := range outcome.Findings {
		c.ledger.Record(f)
	}
}

// noteClosed notes findings that a user closed.
func (c *change) noteClosed(outcome parity.Outcome, by, reason string) {
	for _, f := range outcome.Findings {
		entry := c.ledger.Record(f)
		entry.ClosedBy, entry.Reason = by, reason
	}
}

func (s *Service) finish(ctx context.Context, c *change) error {
	err := c.ledger.AssignCases(ctx, c.today, func(entry *finding.Entry, in *finding.Case) {
		c.noteClosed(c.rules.Dismiss(c.state(entry.Stay), entry.Seller), in.Dismissal.By, in.Dismissal.Reason)
	})
	if err != nil {
		return err
	}
	if err := c.saveStays(); err != nil {
		return err
	}
	if err := saveHistory(c.draft, c.hotel.ID, c.history); err != nil {
		return err
	}
	now := s.Now()
	events := c.events(now)
	c.count(events)
	if err := c.ledger.Save(now); err != nil {
		return err
	}
	c.draft.Add(c.hotel.SaveActivity)
	return s.Sender.Enqueue(c.draft, c.hotel.Hotel, now, events)
}

func (c *change) events(now chrono.Instant) []alert.Notice {
	var events []alert.Notice
	rule, sending := c.hotel.Rule(), c.hotel.Sending()
	for _, entry := range c.ledger.Changed {
		switch {
		case rule.Alert(entry.Finding.Finding, sending && rule.Reaches(entry.Stay.Date, c.today), now):
			events = append(events, alert.Notice{Event: alert.DisparityOpened, Finding: entry.ID})
		case entry.Status != parity.Open && entry.Alerted && sending && rule.SendClosed:
			events = append(events, alert.Notice{Event: alert.DisparityClosed, Finding: entry.ID})
		}
	}
	return events
}

func (c *change) count(events []alert.Notice) {
	c.result.Events = len(events)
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

// eachStay loads the stays that findStays selects, and works on each.
func (c *change) eachStay(ctx context.Context, work func(*parity.StayState), from string, args ...any) error {
	selected, err := findStays(ctx, c.tx, from, args...)
	if err != nil {
		return err
	}
	if err := c.load(ctx, selected, exchange.Needs{}); err != nil {
		return err
	}
	for _, stay := range selected {
		work(c.state(stay))
	}
	return nil
}

func (c *change) recompareStay(state *parity.StayState) { c.note(state.Stay, c.rules.Recompare(state)) }
