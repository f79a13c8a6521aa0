// Package monitor is the one way in which findings change: it locks a hotel, lets the rules work on its
// stays, and stores reads, findings and deliveries in the same transaction.
package monitor

import (
	"context"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations that change findings.
type Service struct {
	DB       *store.DB
	Hotels   *hotel.Service
	Findings *finding.Service
	Sender   *alert.Sender
	Exchange *exchange.Service
	Now      chrono.Clock
}

// Result counts what a check did.
type Result struct {
	NewReads int `json:"newReads" doc:"Reads that were newer than those stored. Zero for a repeated check."`
	Opened   int `json:"opened" doc:"Findings opened."`
	Updated  int `json:"updated" doc:"Open findings with new evidence."`
	Closed   int `json:"closed" doc:"Findings closed."`
	Events   int `json:"events" doc:"Webhook deliveries queued."`
}

// Add counts another result in.
func (r *Result) Add(other Result) {
	*r = Result{r.NewReads + other.NewReads, r.Opened + other.Opened, r.Updated + other.Updated, r.Closed + other.Closed, r.Events + other.Events}
}

// Check validates readings and stores them whole, with the findings and deliveries that follow, or not at all.
func (s *Service) Check(ctx context.Context, actor account.Actor, hotelID ident.ID, readings []parity.Reading) (Result, error) {
	stays, err := s.Validate(readings)
	if err != nil {
		return Result{}, err
	}
	return s.Apply(ctx, actor, hotelID, stays)
}

// Validate refuses readings if any is bad, and groups them by stay.
func (s *Service) Validate(readings []parity.Reading) ([]parity.StayReadings, error) {
	now := s.Now()
	for i := range readings {
		if err := readings[i].NotFromTheFuture(now); err != nil {
			return nil, fault.InItem("readings", i, err)
		}
	}
	return parity.ByStay(readings)
}

// Apply is a check of stays that Validate returned. A large file is applied a few stays at a time.
func (s *Service) Apply(ctx context.Context, actor account.Actor, hotelID ident.ID, stays []parity.StayReadings) (Result, error) {
	var needs exchange.Needs
	keys := make([]parity.Stay, len(stays))
	for i, stay := range stays {
		keys[i] = stay.Stay
		for _, reading := range stay.Readings {
			needs.Add(reading.Currency, reading.ReadAt.Date(time.UTC))
		}
	}
	return s.check(ctx, actor, hotelID, keys, needs, func(c *change) error {
		for _, stay := range stays {
			c.note(stay.Stay, c.rules.Apply(c.state(stay.Stay), stay.Readings))
		}
		return nil
	})
}

func (s *Service) check(ctx context.Context, actor account.Actor, hotelID ident.ID, stays []parity.Stay, needs exchange.Needs, work func(*change) error) (Result, error) {
	setup, err := hotel.FindSetup(ctx, s.DB, actor, account.Poster, hotelID)
	if err != nil {
		return Result{}, err
	}
	s.fetchRates(ctx, setup, needs)
	return s.changeAhead(ctx, actor, setup, func(c *change) error {
		if err := c.load(ctx, stays, needs); err != nil {
			return err
		}
		return work(c)
	})
}

func (s *Service) fetchRates(ctx context.Context, setup *hotel.Setup, needs exchange.Needs) {
	if slices.ContainsFunc(setup.Taxes.Rules, func(rule parity.TaxRule) bool { return rule.PerGuest+rule.PerRoom > 0 }) {
		needs.Add(setup.Currency, needs.Last)
	}
	s.Exchange.FetchFor(ctx, setup.Scope(), needs)
}
