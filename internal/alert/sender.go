// Package alert tells receivers of findings. Deliveries are rows written with the finding itself; the
// sender claims them under a lease (claim.go), posts them (attempt.go) and stores the answers (record.go).
package alert

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const (
	maxAttempts = 5
	firstWait   = 10 * time.Second
	// lease outlasts an attempt and the storing of its answer. After a crash, the next attempt waits this long.
	lease = 20 * time.Second
)

// Timing is how long the sender waits in real time. Only tests change it.
type Timing struct {
	Answer time.Duration // for a receiver's status
	Poll   time.Duration // between looks for retries, ended leases and what other processes queued
}

// SenderConfig is what a sender is made from.
type SenderConfig struct {
	DB      *store.DB
	Box     *secret.Box
	Egress  egress.Policy
	Network egress.Network
	Now     chrono.Clock
	Log     *slog.Logger
	Timing  Timing // zero for the documented one
}

// Sender delivers the outbox. Any number may run on one database.
type Sender struct {
	SenderConfig
	client *egress.Client
	slots  *slots
}

// NewSender makes a sender, which queues deliveries but sends none until Run.
func NewSender(config SenderConfig) *Sender {
	if config.Timing == (Timing{}) {
		config.Timing = Timing{Answer: 10 * time.Second, Poll: 500 * time.Millisecond}
	}
	return &Sender{SenderConfig: config, client: config.Egress.NewClient(config.Network), slots: newSlots()}
}

// Notice is an event about a finding or, with none, a test.
type Notice struct {
	Event   Event
	Finding ident.ID
}

// Enqueue adds deliveries to a draft, and wakes the sender when they are committed.
func (s *Sender) Enqueue(draft *store.Draft, to hotel.Hotel, now chrono.Instant, notices []Notice) error {
	if len(notices) == 0 {
		return nil
	}
	batch := make(store.Batch, 0, len(notices))
	for _, notice := range notices {
		batch.Add(draft.NewID(), to.ID, notice.Finding, notice.Event, now)
	}
	draft.Add(func(_ context.Context, tx *store.Tx) error {
		tx.AfterCommit(func() { s.slots.wake(lane{to.ID, to.Account}) })
		return nil
	})
	return draft.AddBatch(`INSERT INTO deliveries (id, hotel_id, finding_id, event, created_at, due_at)
		VALUES ($1, $2, nullif(CAST($3 AS BIGINT), 0), $4, $5, $5)`, batch)
}

// Run sends until ctx ends, and then finishes the attempts in flight.
func (s *Sender) Run(ctx context.Context) {
	answers := make(chan answer, 8*perAccount)
	var recorder, attempts sync.WaitGroup
	recorder.Go(func() { s.record(context.WithoutCancel(ctx), answers) })
	defer func() {
		attempts.Wait()
		close(answers)
		recorder.Wait()
		s.client.Close()
	}()

	poll := time.NewTicker(s.Timing.Poll)
	defer poll.Stop()
	s.report(ctx, s.lookForDue(ctx))
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			s.report(ctx, s.lookForDue(ctx))
		case <-s.slots.ready:
			claimed, err := s.claim(ctx)
			s.report(ctx, err)
			for _, a := range claimed {
				s.slots.occupy(a.lane)
			}
			attempts.Go(func() { s.start(claimed, &attempts, answers) })
		}
	}
}

// start builds the requests one after another, which is much cheaper than on a new goroutine each, and
// sends each as soon as it is built.
func (s *Sender) start(claimed []*attempt, attempts *sync.WaitGroup, answers chan<- answer) {
	for _, a := range claimed {
		ctx, cancel := context.WithTimeout(context.Background(), s.Timing.Answer)
		request, err := s.request(ctx, a)
		a.finding = nil // it need not be kept while a receiver hangs
		attempts.Go(func() {
			defer s.slots.vacate(a.lane)
			defer cancel()
			if err != nil {
				answers <- answer{attempt: a, err: err}
				return
			}
			s.post(a, request, cancel, answers)
		})
	}
}

func (s *Sender) lookForDue(ctx context.Context) error {
	now := s.Now()
	lanes, err := store.All(ctx, s.DB, store.Unscoped, func(l *lane) []any { return []any{&l.hotel, &l.account} }, `
		SELECT id, account_id FROM hotels
		WHERE (SELECT due_at FROM deliveries WHERE hotel_id = hotels.id AND status = 'pending' AND started_at <= $2 ORDER BY due_at LIMIT 1) <= $1`,
		now, now.Add(-lease))
	for _, l := range lanes {
		s.slots.wake(l)
	}
	return err
}

// report logs a failure of the database. Nothing is lost by it: the next poll finds the same rows.
func (s *Sender) report(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.Log.Error("the webhook sender could not use the database", "error", err)
	}
}
