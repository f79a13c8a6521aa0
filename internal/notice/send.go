package notice

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

// MailJob is the work of telling one administrator. Only one at a time is queued for each.
type MailJob struct {
	Account ident.ID `json:"account"`
	Email   string   `json:"email"`
}

// Kind implements river.JobArgs.
func (MailJob) Kind() string { return "notice" }

// JobOptions are those of MailJob. After the last attempt, Dispatch queues it anew.
var JobOptions = jobs.Options{AtATime: 2, Timeout: time.Minute, MaxAttempts: 6, RetryAfter: 10 * time.Minute}

// Send mails an administrator about all the troubles that she has not heard of, and that are still there.
func (n *Notifier) Send(ctx context.Context, job *river.Job[MailJob]) error {
	admin, found, err := account.FindUser(ctx, n.DB, job.Args.Account, job.Args.Email)
	if err != nil || !found || n.Mailer == nil {
		return err
	}

	// If one finder fails, the others' troubles are still worth telling.
	byAccount, findErr := n.find(ctx)
	news, err := n.untold(ctx, n.DB, admin.User, troublesFor(admin, byAccount[admin.Account]))
	if err != nil {
		return err
	}
	if len(news) == 0 {
		return findErr
	}

	if err := n.Mailer.Send(ctx, write(job.Args.Email, news)); err != nil {
		return fmt.Errorf("telling an administrator of a trouble: %w", err)
	}
	return n.markTold(context.WithoutCancel(ctx), admin.User, keysOf(news))
}

func (n *Notifier) markTold(ctx context.Context, user ident.ID, keys []string) error {
	var told store.Batch
	for _, key := range keys {
		told.Add(user, key, n.Now())
	}

	err := n.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecBatch(ctx, `UPDATE trouble_notices SET told_at = $3 WHERE user_id = $1 AND trouble = $2`, told)
	})
	if err != nil {
		return fmt.Errorf("noting that an administrator was told: %w", err)
	}
	return nil
}
