package schedule

import (
	"errors"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
)

// Status is how far a run or one of its steps has come.
type Status string

// The statuses. A run has failed if any step has.
const (
	Queued  Status = "queued"
	Running Status = "running"
	Done    Status = "done"
	Failed  Status = "failed"
)

// Run is one entry in the log of checks.
type Run struct {
	ID        ident.ID
	Hotel     ident.ID
	HotelName string
	parity.Stay
	Reason    plan.Reason
	Status    Status
	CreatedAt chrono.Instant
	EndedAt   chrono.Instant // zero until then
	Progress

	account ident.ID
}

// Progress is what a run has done so far. It is stored as JSON.
type Progress struct {
	Steps   []Step `json:"steps"`
	Result  Result `json:"result"`
	Problem string `json:"problem,omitzero"` // why it failed

	// NightsNext is the longer stay that is read in this one's place, if this one is not on sale.
	NightsNext int `json:"nightsNext,omitzero"`
}

// Step is one read of one source.
type Step struct {
	Provider string        `json:"provider"`
	Title    string        `json:"title"`
	Reads    parity.Source `json:"reads"`
	Status   Status        `json:"status"`
	Prices   int           `json:"prices"`
	Cause    source.Cause  `json:"cause,omitzero"`
	Problem  string        `json:"problem,omitzero"`
}

// Result counts what a run's readings changed.
type Result struct {
	NewReads int `json:"newReads"`
	Opened   int `json:"opened"`
	Updated  int `json:"updated"`
	Closed   int `json:"closed"`
	Events   int `json:"events"`
}

func (r *Result) add(other monitor.Result) {
	r.NewReads += other.NewReads
	r.Opened += other.Opened
	r.Updated += other.Updated
	r.Closed += other.Closed
	r.Events += other.Events
}

func (s *Service) newRun(h *connect.Hotel, stay parity.Stay, reason plan.Reason) Run {
	return Run{
		ID:        s.DB.NewID(),
		Hotel:     h.ID,
		HotelName: h.Name,
		Stay:      stay,
		Reason:    reason,
		Status:    Queued,
		CreatedAt: s.Now(),
		account:   h.Account,
	}
}

func (r *Run) startStep(provider *source.Provider) {
	step := Step{Provider: provider.Name, Title: provider.Title, Reads: provider.Reads, Status: Running}
	r.Steps = append(r.Steps, step)
	r.Status = Running
}

// lastStep takes a run that has started.
func (r *Run) lastStep() *Step { return &r.Steps[len(r.Steps)-1] }

func (r *Run) endStep(readings []parity.Reading, err error) {
	step := r.lastStep()
	step.Cause = connect.CauseOf(err)
	if err != nil && step.Cause != source.NoPrices {
		step.Status = Failed
		step.Problem = publicMessage(err)
		return
	}

	step.Status = Done
	for _, reading := range readings {
		if !reading.SoldOut {
			step.Prices++
		}
	}
}

func (r *Run) end(now chrono.Instant) {
	for i, step := range r.Steps {
		if step.Status == Running {
			r.Steps[i].Status = Failed
		}
		if r.Problem == "" {
			r.Problem = step.Problem
		}
	}

	r.EndedAt = now
	r.Status = Done
	if r.Problem != "" {
		r.Status = Failed
	}
}

// publicMessage is what a user may learn of an error.
func publicMessage(err error) string {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		return f.Error()
	}
	return "Something went wrong on the server; its log says what."
}
