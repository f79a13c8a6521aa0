package digest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// No schedule looks this far ahead, so the clock was wrong when such a time was worked out.
const farAhead = 63 * 24 * time.Hour

// queuedAtOnce is how many jobs one transaction adds.
const queuedAtOnce = 100

// isDue is the condition that a recipient is to be mailed at the time $1.
const isDue = `due_at <= $1 AND retry_at <= $1 AND NOT ` + isUnsubscribed

// Dispatch queues a job for each address whose time has come. It is safe to run at any time, on any node.
func (s *Service) Dispatch(ctx context.Context) error {
	if s.Mailer == nil {
		return nil
	}
	if err := s.replan(ctx); err != nil {
		return err
	}

	// Accounts take turns, and addresses that have failed come last.
	columns := func(job *MailJob) []any { return []any{&job.Account, &job.Email} }
	due, err := store.All(ctx, s.DB, store.Unscoped, columns, `
		SELECT account_id, email FROM recipients WHERE `+isDue+`
		GROUP BY account_id, email
		ORDER BY max(retry_at), row_number() OVER (PARTITION BY account_id ORDER BY email)`, s.Now())
	if err != nil {
		return fmt.Errorf("looking for digests that are due: %w", err)
	}

	for some := range slices.Chunk(due, queuedAtOnce) {
		if err := s.DB.Write(ctx, func(tx *store.Tx) error { return s.enqueue(ctx, tx, some) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, jobs []MailJob) error {
	for _, job := range jobs {
		if err := s.Jobs.Enqueue(ctx, tx, job); err != nil {
			return err
		}
	}
	return nil
}

// replan moves the due times of hotels whose time zone has changed, and those set by a clock far ahead.
func (s *Service) replan(ctx context.Context) error {
	hotels, err := hotel.All(ctx, s.DB, store.Unscoped)
	if err != nil {
		return err
	}
	zones := map[ident.ID]string{}
	for _, h := range hotels {
		zones[h.ID] = h.Timezone
	}

	now := s.Now()
	misplanned, err := s.findMisplanned(ctx, zones, now)
	if err != nil || len(misplanned) == 0 {
		return err
	}

	return s.update(ctx, misplanned, func(tx *store.Tx, r *storedRecipient) error {
		if zone, known := zones[r.Hotel]; known {
			r.Timezone = zone
		}
		if r.dueAt > now.Add(farAhead) {
			r.addedAt = min(r.addedAt, now)
			r.servedSlot = min(r.servedSlot, now)
			r.SentAt = min(r.SentAt, now)
			r.retryAt = 0
		}
		return r.save(ctx, tx, now)
	})
}

func (s *Service) findMisplanned(
	ctx context.Context, zones map[ident.ID]string, now chrono.Instant,
) ([]ident.ID, error) {
	var ids []ident.ID
	columns := func(r *storedRecipient) []any { return []any{&r.ID, &r.Hotel, &r.Timezone, &r.dueAt} }
	keepIfMisplanned := func(r *storedRecipient) error {
		zone, known := zones[r.Hotel]
		if (known && zone != r.Timezone) || r.dueAt > now.Add(farAhead) {
			ids = append(ids, r.ID)
		}
		return nil
	}

	err := store.Each(ctx, s.DB, store.Unscoped, columns, keepIfMisplanned,
		`SELECT id, coalesce(hotel_id, 0), timezone, due_at FROM recipients`)
	if err != nil {
		return nil, fmt.Errorf("checking the recipients' due times: %w", err)
	}
	return ids, nil
}

// update works on recipients as they are now, since users may have changed them after they were read.
func (s *Service) update(ctx context.Context, ids []ident.ID, work func(*store.Tx, *storedRecipient) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		all, err := recipients.All(ctx, tx, store.Unscoped,
			`WHERE id = ANY($1) ORDER BY id FOR UPDATE`, store.AnyOf(ids))
		if err != nil {
			return fmt.Errorf("locking recipients: %w", err)
		}

		for i := range all {
			if err := work(tx, &all[i]); err != nil {
				return err
			}
		}
		return nil
	})
}
