package digest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

// MailJob is the work of mailing one address all that is due to it. Only one at a time is queued for each.
type MailJob struct {
	Account ident.ID `json:"account"`
	Email   string   `json:"email"`
}

// Kind implements river.JobArgs.
func (MailJob) Kind() string { return "digest" }

// JobOptions are those of MailJob. After the last attempt, Dispatch queues it anew.
var JobOptions = jobs.Options{AtATime: 4, Timeout: 2 * time.Minute, MaxAttempts: 6}

// badAddressWait is how long an address that the mail server refused for good is left alone.
const badAddressWait = 24 * time.Hour

// Send mails an address one digest about all its hotels that are due, and one report likewise.
func (s *Service) Send(ctx context.Context, job *river.Job[MailJob]) error {
	if s.Mailer == nil {
		return nil
	}

	now := s.Now()
	due, err := recipients.All(ctx, s.DB, store.AccountScope(job.Args.Account),
		`WHERE `+isDue+` AND account_id = $account AND email = $2 ORDER BY id`, now, job.Args.Email)
	if err != nil {
		return fmt.Errorf("loading what is due to an address: %w", err)
	}

	var digests, reports []storedRecipient
	for _, r := range due {
		if r.IsReport() {
			reports = append(reports, r)
		} else {
			digests = append(digests, r)
		}
	}
	return errors.Join(s.sendOne(ctx, digests, now), s.sendOne(ctx, reports, now))
}

// sendOne sends the one mail of some recipients with the same address, and ends their periods.
func (s *Service) sendOne(ctx context.Context, due []storedRecipient, now chrono.Instant) error {
	if len(due) == 0 {
		return nil
	}
	first := &due[0]
	recording := context.WithoutCancel(ctx) // what happened must be recorded, even as the server stops

	d, err := s.draft(ctx, due, store.AccountScope(first.account), now)
	if err != nil {
		const why = "the mail could not be made; the server's log says why"
		return errors.Join(err, s.noteFailure(recording, due, why, 0))
	}
	if d.isEmpty() {
		return s.endPeriods(recording, due, d, now)
	}

	message, err := d.write(s.Links, s.unsubscribeURL(first.address()))
	if err != nil {
		return err
	}
	message.To = first.Email
	message.ID = fmt.Sprintf("digest.%s.%d", first.ID, first.latest(now, first.zone()))

	// The wait after a refusal is kept in the rows, where users see it as the next try.
	if err := s.Mailer.Send(ctx, message); err != nil {
		s.Log.WarnContext(ctx, "a digest was not sent", "recipient", first.ID, "error", err)
		return s.noteFailure(recording, due, mail.Explain(err), s.Now().Add(waitAfter(err, now.Sub(first.dueAt))))
	}
	return s.endPeriods(recording, due, d, now)
}

// waitAfter is as long again as the mail is late, so that waits double, up to an hour.
func waitAfter(refusal error, lateBy time.Duration) time.Duration {
	if mail.IsBadAddress(refusal) {
		return badAddressWait
	}
	return min(max(lateBy, time.Minute), time.Hour)
}

func (s *Service) noteFailure(ctx context.Context, due []storedRecipient, why string, retryAt chrono.Instant) error {
	_, err := s.DB.Exec(ctx, store.AccountScope(due[0].account), `
		UPDATE recipients SET retry_at = $3, last_error = $4
		WHERE id = ANY($1) AND email = $2 AND account_id = $account`,
		store.AnyOf(idsOf(due)), due[0].Email, retryAt, why)
	if err != nil {
		return fmt.Errorf("noting that a mail failed: %w", err)
	}
	return nil
}

// endPeriods plans each recipient's next mail. One that had no hotel in the draft only lets its period pass.
func (s *Service) endPeriods(ctx context.Context, due []storedRecipient, d *draft, now chrono.Instant) error {
	servedSlots := map[ident.ID]chrono.Instant{}
	for _, r := range due {
		servedSlots[r.ID] = r.latest(now, r.zone())
	}

	return s.update(ctx, idsOf(due), func(tx *store.Tx, r *storedRecipient) error {
		if r.Email != due[0].Email {
			return nil // it was given another address meanwhile, and starts afresh
		}

		r.servedSlot = servedSlots[r.ID]
		r.retryAt = 0
		r.LastError = ""
		if len(d.hotelsOf[r.ID]) > 0 {
			r.SentAt = now
		}
		if err := d.saveReported(ctx, tx, r.ID); err != nil {
			return err
		}
		return r.save(ctx, tx, now)
	})
}

func idsOf(all []storedRecipient) []ident.ID {
	ids := make([]ident.ID, len(all))
	for i := range all {
		ids[i] = all[i].ID
	}
	return ids
}
