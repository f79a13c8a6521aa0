// Package monitor is the one way in which findings change. It locks a hotel, lets the rules work on its stays, and
// stores snapshots, findings and deliveries in the same transaction (change.go).
//
// It owns each stay's current state (stays.go), the history of prices (history.go), the daily scores (score.go)
// and what reports count (facts.go).
package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations that change findings.
type Service struct {
	DB       *store.DB
	Hotels   *hotel.Service
	Findings *finding.Service
	Exchange *exchange.Service
	Sender   *alert.Sender
	Now      chrono.Clock
}

// Result counts what a check, or any other change, did.
type Result struct {
	NewReads int `json:"newReads" doc:"Reads that were newer than those stored. Zero for a repeated check."`
	Opened   int `json:"opened" doc:"Findings opened."`
	Updated  int `json:"updated" doc:"Open findings with new evidence."`
	Closed   int `json:"closed" doc:"Findings closed."`
	Events   int `json:"events" doc:"Deliveries queued."`
}

// Add counts another result in.
func (r *Result) Add(other Result) {
	r.NewReads += other.NewReads
	r.Opened += other.Opened
	r.Updated += other.Updated
	r.Closed += other.Closed
	r.Events += other.Events
}

// CatchUp finishes what a crash cut short, and what an upgrade has asked for. A server calls it as it starts.
func (s *Service) CatchUp(ctx context.Context) error {
	if err := s.countOlderHotels(ctx); err != nil {
		return err
	}
	if err := s.FinishRecomparisons(ctx); err != nil {
		return err
	}
	return s.finishLargeChecks(ctx, s.Now())
}
