package digest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// A run leaves the rest to the next, so that runs do not pile up behind a mail server that hangs.
	runFor  = 50 * time.Second
	atATime = 4

	// A node that has claimed a digest gives up well before another may take it.
	sendWithin = 5 * time.Minute
	lease      = 2 * sendWithin

	// No schedule looks this far ahead, so the clock was wrong when such a time was worked out.
	farAhead = 30 * 24 * time.Hour
)

// address is a person, as far as one account knows.
type address struct {
	account ident.ID
	email   string
}

// isDue is the condition that a recipient may be claimed at the time $1.
const isDue = `unsubscribed_at = 0 AND due_at <= $1 AND held_until <= $1`

// SendDue sends the digests whose time has come. It is safe to run at any time, on any number of nodes.
func (s *Service) SendDue(ctx context.Context) error {
	if s.Mailer == nil {
		return nil
	}
	if err := s.replan(ctx); err != nil {
		return err
	}
	// Accounts take turns, and addresses that have failed come last.
	due, err := store.All(ctx, s.DB, store.Unscoped, func(a *address) []any { return []any{&a.account, &a.email} }, `
		SELECT account_id, email FROM recipients WHERE `+isDue+` GROUP BY account_id, email
		ORDER BY max(held_until), row_number() OVER (PARTITION BY account_id ORDER BY email)`, s.Now())
	if err != nil {
		return err
	}
	run, stop := context.WithTimeout(ctx, runFor)
	defer stop()
	var sending errgroup.Group
	sending.SetLimit(atATime)
	for _, to := range due {
		sending.Go(func() error {
			select {
			case <-run.Done():
				return nil
			default:
				return s.serve(ctx, to)
			}
		})
	}
	return sending.Wait()
}

// replan moves the due times of hotels whose time zone has changed, and those set by a clock far ahead.
func (s *Service) replan(ctx context.Context) error {
	now := s.Now()
	ids, err := store.Values[ident.ID](ctx, s.DB, store.Unscoped, `SELECT r.id FROM `+entries.Name+` WHERE planned_in <> h.timezone OR due_at > $1`, now.Add(farAhead))
	if err != nil || len(ids) == 0 {
		return err
	}
	return s.update(ctx, ids, func(tx *store.Tx, e *entry) error {
		if e.dueAt > now.Add(farAhead) {
			e.addedAt, e.servedSlot, e.SentAt, e.heldUntil = min(e.addedAt, now), min(e.servedSlot, now), min(e.SentAt, now), 0
		}
		return e.plan(ctx, tx, now)
	})
}

// update works on recipients as they are now, which users may have changed since they were read.
func (s *Service) update(ctx context.Context, ids []ident.ID, work func(*store.Tx, *entry) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		all, err := entries.All(ctx, tx, store.Unscoped, `WHERE r.id = ANY($1) ORDER BY r.id`+locked, store.AnyOf(ids))
		for i := 0; i < len(all) && err == nil; i++ {
			err = work(tx, &all[i])
		}
		return err
	})
}

func idsOf(all []entry) []ident.ID {
	ids := make([]ident.ID, len(all))
	for i := range all {
		ids[i] = all[i].ID
	}
	return ids
}

// serve sends an address one mail, about all of its hotels that are due.
func (s *Service) serve(ctx context.Context, to address) error {
	now := s.Now()
	claimed, err := s.claim(ctx, to, now)
	if err != nil || len(claimed) == 0 {
		return err
	}
	sending, cancel := context.WithTimeout(ctx, sendWithin)
	defer cancel()
	ctx = context.WithoutCancel(ctx) // what happened must be recorded, even as the server stops

	d, err := s.gather(sending, claimed, now)
	if err != nil {
		return errors.Join(err, s.postpone(ctx, claimed, "the digest could not be made; the server's log says why", waitAfterFailure(claimed, now)))
	}
	message, err := s.write(d, s.unsubscribeURL(to))
	if err != nil {
		return err
	}
	message.To, message.ID = to.email, fmt.Sprintf("digest.%s.%d", claimed[0].ID, claimed[0].servedSlot)
	if err := s.Mailer.Send(sending, message); err != nil {
		s.Log.WarnContext(ctx, "a digest was not sent", "recipient", claimed[0].ID, "error", err)
		if mail.IsBadAddress(err) {
			return s.postpone(ctx, claimed, mail.Explain(err), 24*time.Hour)
		}
		return s.postpone(ctx, claimed, mail.Explain(err), waitAfterFailure(claimed, now))
	}
	ids := idsOf(claimed)
	return s.update(ctx, ids, func(tx *store.Tx, e *entry) error {
		if e.Email != to.email {
			return nil
		}
		if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE recipients SET reported = $2 WHERE id = $1`, e.ID, store.Packed(new(d.reported[e.ID]))); err != nil {
			return err
		}
		e.SentAt = now
		i, _ := slices.BinarySearch(ids, e.ID)
		return e.served(ctx, tx, now, claimed[i].servedSlot)
	})
}

// claim leases an address's recipients that are due, and gives them in order of id with the slot that each
// is to serve. Those whose hotel is paused only let their period pass.
func (s *Service) claim(ctx context.Context, to address, now chrono.Instant) (claimed []entry, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		due, err := entries.All(ctx, tx, store.Unscoped, `WHERE `+isDue+` AND r.account_id = $2 AND email = $3 ORDER BY r.id`+locked, now, to.account, to.email)
		if err != nil {
			return err
		}
		for _, e := range due {
			e.servedSlot = e.latest(now, e.place.Zone())
			if !e.paused() {
				claimed = append(claimed, e)
			} else if err := e.served(ctx, tx, now, e.servedSlot); err != nil {
				return err
			}
		}
		_, err = tx.Exec(ctx, store.Unscoped, `UPDATE recipients SET held_until = $2 WHERE id = ANY($1)`, store.AnyOf(idsOf(claimed)), now.Add(lease))
		return err
	})
	return claimed, err
}

// served ends the period of a slot.
func (e *entry) served(ctx context.Context, tx *store.Tx, now, slot chrono.Instant) error {
	e.servedSlot, e.heldUntil, e.LastError = slot, 0, ""
	return e.plan(ctx, tx, now)
}

// waitAfterFailure is as long again as the digest is late, so that waits double, up to an hour.
func waitAfterFailure(claimed []entry, now chrono.Instant) time.Duration {
	return min(max(now.Sub(claimed[0].dueAt), time.Minute), time.Hour)
}

func (s *Service) postpone(ctx context.Context, claimed []entry, why string, wait time.Duration) error {
	_, err := s.DB.Exec(ctx, store.Unscoped, `UPDATE recipients SET held_until = $3, last_error = $4 WHERE id = ANY($1) AND email = $2`,
		store.AnyOf(idsOf(claimed)), claimed[0].Email, s.Now().Add(wait), why)
	return err
}
