package monitor

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/webhook"
)

// change is one transaction on one locked hotel. Its work calls load once, and then notes what the rules do.
type change struct {
	tx      *store.Tx
	hotel   *hotel.Setup
	today   chrono.Date
	rules   *parity.Rules
	stays   stays
	ledger  *finding.Ledger
	history []StayReads
	result  Result
}

func (s *Service) change(ctx context.Context, actor account.Actor, role account.Role, hotelID ident.ID, work func(*change) error) (Result, error) {
	var c change
	err := s.DB.WriteInTurn(ctx, actor.Account, func(tx *store.Tx) error {
		setup, err := hotel.Lock(ctx, tx, actor, role, hotelID)
		if err != nil {
			return err
		}
		c = change{tx: tx, hotel: setup, today: setup.Today(s.Now())}
		if err := work(&c); err != nil || c.ledger == nil {
			return err
		}
		return s.finish(ctx, &c)
	})
	return c.result, err
}

// load reads what the rules need to work on some stays, given in order. needs covers any new readings.
func (c *change) load(ctx context.Context, wanted []parity.Stay, needs hotel.RateNeeds) (err error) {
	nights := make([]chrono.Date, len(wanted))
	for i, stay := range wanted {
		nights[i] = stay.Date
	}
	nights = slices.Compact(nights)
	if c.stays, err = loadStays(ctx, c.tx, c.hotel.ID, wanted, nights); err != nil {
		return err
	}
	if c.ledger, err = finding.OpenLedger(ctx, c.tx, c.hotel, nights); err != nil {
		return err
	}
	states := make([]*parity.StayState, len(wanted))
	for i, stay := range wanted {
		states[i] = c.state(stay)
		states[i].Open = c.ledger.OpenOn(stay)
	}
	c.rules, err = rulesFor(ctx, c.tx, c.hotel, c.today, states, needs)
	return err
}

func (c *change) state(stay parity.Stay) *parity.StayState { return &c.stays.byStay[stay].state }

func (c *change) note(stay parity.Stay, outcome parity.Outcome) {
	if len(outcome.Reads) > 0 {
		c.history = append(c.history, StayReads{stay, outcome.Reads})
	}
	for _, read := range outcome.Reads {
		c.result.NewReads++
		c.hotel.ReadAt = max(c.hotel.ReadAt, read.At)
	}
	for _, f := range outcome.Findings {
		c.ledger.Note(f)
	}
}

// noteClosed notes findings that a user closed.
func (c *change) noteClosed(outcome parity.Outcome, by, reason string) {
	for _, f := range outcome.Findings {
		entry := c.ledger.Note(f)
		entry.ClosedBy, entry.Reason = by, reason
	}
}

func (s *Service) finish(ctx context.Context, c *change) error {
	err := c.ledger.File(ctx, c.today, func(entry *finding.Entry, in *finding.Case) {
		c.noteClosed(c.rules.Dismiss(c.state(entry.Stay), entry.Seller), in.DismissedBy, in.DismissReason)
	})
	if err != nil {
		return err
	}
	if err := c.saveStays(ctx); err != nil {
		return err
	}
	if err := saveHistory(ctx, c.tx, c.hotel.ID, c.history); err != nil {
		return err
	}
	now := s.Now()
	events := c.events(now)
	c.count(events)
	if err := c.ledger.Save(ctx, now); err != nil {
		return err
	}
	if err := c.hotel.SaveActivity(ctx, c.tx); err != nil {
		return err
	}
	return s.Sender.Enqueue(ctx, c.tx, c.hotel.Hotel, now, events)
}

func (c *change) events(now chrono.Instant) []webhook.Notice {
	var events []webhook.Notice
	rule, sending := c.hotel.Rule(), c.hotel.Sending()
	for _, entry := range c.ledger.Changed {
		switch {
		case rule.Alert(entry.Finding.Finding, sending && rule.Reaches(entry.Stay.Date, c.today), now):
			events = append(events, webhook.Notice{Event: webhook.Opened, Finding: entry.ID})
		case entry.Status != parity.Open && entry.Alerted && sending && rule.SendClosed:
			events = append(events, webhook.Notice{Event: webhook.Closed, Finding: entry.ID})
		}
	}
	return events
}

func (c *change) count(events []webhook.Notice) {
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
	if err := c.load(ctx, selected, hotel.RateNeeds{}); err != nil {
		return err
	}
	for _, stay := range selected {
		work(c.state(stay))
	}
	return nil
}

func (c *change) recompareStay(state *parity.StayState) { c.note(state.Stay, c.rules.Recompare(state)) }
