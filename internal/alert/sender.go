package alert

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const (
	// maxAttempts is the length of a series. Retry and catching up each start a new one.
	maxAttempts = 5

	// lease outlasts an attempt and the storing of its answer. After a crash, the next attempt waits this long.
	lease = 20 * time.Second

	// answerBuffer lets requests go on while a slow commit holds up the recording of their answers.
	answerBuffer = 4096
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
	Mailer  *mail.Mailer // nil without a mail server
	Links   mail.Links
	Now     chrono.Clock
	Log     *slog.Logger
	Timing  Timing // zero for the documented one
}

// Sender delivers the outbox. Any number may run on one database.
type Sender struct {
	SenderConfig
	client *egress.Client
	slots  *slots

	// Of the present Run.
	answers  chan answer
	inFlight sync.WaitGroup
}

// NewSender makes a sender, which queues deliveries but sends none until Run.
func NewSender(config SenderConfig) *Sender {
	if config.Timing == (Timing{}) {
		config.Timing = Timing{Answer: 10 * time.Second, Poll: 500 * time.Millisecond}
	}
	return &Sender{
		SenderConfig: config,
		client:       config.Egress.NewClient(config.Network),
		slots:        newSlots(),
	}
}

// Run sends until ctx ends, and then finishes the attempts in flight.
func (s *Sender) Run(ctx context.Context) {
	s.answers = make(chan answer, answerBuffer)
	var recorder sync.WaitGroup
	recorder.Go(func() { s.recordAnswers(context.WithoutCancel(ctx)) })

	s.claimUntilDone(ctx)

	s.inFlight.Wait()
	close(s.answers)
	recorder.Wait()
	s.client.Close()
}

func (s *Sender) claimUntilDone(ctx context.Context) {
	ticker := time.NewTicker(s.Timing.Poll)
	defer ticker.Stop()

	s.poll(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.poll(ctx)
		case <-s.slots.ready:
			requests, err := s.claim(ctx)
			s.logDatabaseError(ctx, err)
			s.sendAll(requests)
		}
	}
}

func (s *Sender) poll(ctx context.Context) {
	s.logDatabaseError(ctx, s.startCatchingUp(ctx))
	s.logDatabaseError(ctx, s.wakeDueReceivers(ctx))
}

// wakeDueReceivers hops through the index from one receiver to the next, so that its cost does not grow with
// a backlog, nor with the hotels that have nothing pending.
func (s *Sender) wakeDueReceivers(ctx context.Context) error {
	now := s.Now()
	columns := func(k *receiverKey) []any { return []any{&k.id, &k.account, &k.isDestination} }

	due, err := store.All(ctx, s.DB, store.Unscoped, columns, `
		WITH RECURSIVE receivers (id) AS (
			SELECT min(receiver_id) FROM deliveries WHERE status = 'pending'
			UNION ALL
			SELECT (SELECT min(receiver_id) FROM deliveries WHERE status = 'pending' AND receiver_id > receivers.id)
			FROM receivers WHERE id IS NOT NULL
		)
		SELECT receiver_id, account_id, destination_id IS NOT NULL FROM deliveries
		WHERE id IN (
			SELECT (
				SELECT id FROM deliveries
				WHERE receiver_id = receivers.id AND status = 'pending' AND due_at <= $1 AND started_at <= $2
				ORDER BY due_at LIMIT 1)
			FROM receivers
			WHERE NOT EXISTS (SELECT 1 FROM delivery_paces WHERE receiver_id = receivers.id AND next_at > $1))`,
		now, now.Add(-lease))
	if err != nil {
		return fmt.Errorf("looking for due deliveries: %w", err)
	}

	s.slots.wake(due...)
	return nil
}

// logDatabaseError only logs, because nothing is lost: the next poll finds the same rows.
func (s *Sender) logDatabaseError(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.Log.Error("the sender could not use the database", "error", err)
	}
}
