// Package notice tells administrators by e-mail when something stops working: once, and again only
// after it has recovered.
package notice

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// recoveredAfter is how long a trouble must stay away, so that one that comes and goes is one trouble.
	recoveredAfter = time.Hour
	// quietFor is the least time between two mails to one administrator.
	quietFor = time.Hour
	// retryAfter is the lease on a mail, and so the wait after one that failed.
	retryAfter = 10 * time.Minute
	// runFor leaves the rest to the next run, so that runs do not pile up behind a mail server that hangs.
	runFor = 50 * time.Second
)

// Trouble is one thing that is wrong now. Its words must hold no secret.
type Trouble struct {
	Account ident.ID
	// Key names what has to recover before administrators hear of it again. Hotels that are likely to
	// fail together share a key, and a Title.
	Key    string
	Title  string // such as "Webhook deliveries are failing"
	Detail string // such as "Hotel Lipa: the receiver did not answer"
	Link   string // where to put it right
}

// Finder lists all of one kind of trouble, in every account.
type Finder func(context.Context) ([]Trouble, error)

// Notifier looks for troubles and tells of new ones.
type Notifier struct {
	DB      *store.DB
	Mailer  *mail.Mailer // nil without a mail server
	Now     chrono.Clock
	Log     *slog.Logger
	Finders []Finder
}

// byKey is one account's troubles.
type byKey map[string][]Trouble

// NotifyAdmins is safe to run at any time, on any number of nodes.
func (w *Notifier) NotifyAdmins(ctx context.Context) error {
	if w.Mailer == nil {
		return nil
	}
	began := time.Now()
	troubles, findErr := w.find(ctx)
	// What a finder could not look at has not recovered.
	if err := w.note(ctx, troubles, findErr == nil); err != nil {
		return errors.Join(findErr, err)
	}
	admins, err := store.All(ctx, w.DB, store.Unscoped, func(a *admin) []any { return []any{&a.id, &a.account, &a.email} }, `
		SELECT id, account_id, email FROM users WHERE role = $1 AND id IN (
			SELECT user_id FROM trouble_notices GROUP BY user_id HAVING min(told_at) = 0 AND max(held_until) <= $2)`, account.Admin, w.Now())
	for _, to := range admins {
		if time.Since(began) < runFor {
			err = errors.Join(err, w.tell(ctx, to, troubles[to.account]))
		}
	}
	return errors.Join(findErr, err)
}

func (w *Notifier) find(ctx context.Context) (all map[ident.ID]byKey, failed error) {
	all = map[ident.ID]byKey{}
	for _, find := range w.Finders {
		found, err := find(ctx)
		failed = errors.Join(failed, err)
		for _, t := range found {
			if all[t.Account] == nil {
				all[t.Account] = byKey{}
			}
			all[t.Account][t.Key] = append(all[t.Account][t.Key], t)
		}
	}
	return all, failed
}

// note gives each administrator a notice of each trouble and, if the list is complete, forgets those that have recovered.
func (w *Notifier) note(ctx context.Context, troubles map[ident.ID]byKey, complete bool) error {
	now := w.Now()
	var seen store.Batch
	// In order, so that two nodes do not wait for each other.
	for _, id := range slices.Sorted(maps.Keys(troubles)) {
		for _, key := range slices.Sorted(maps.Keys(troubles[id])) {
			seen.Add(id, key, now, account.Admin)
		}
	}
	return w.DB.Write(ctx, func(tx *store.Tx) error {
		err := tx.ExecBatch(ctx, `
			INSERT INTO trouble_notices (user_id, trouble, seen_at) SELECT id, $2, $3 FROM users WHERE account_id = $1 AND role = $4 ORDER BY id
			ON CONFLICT (user_id, trouble) DO UPDATE SET seen_at = excluded.seen_at`, seen)
		if err == nil && complete {
			_, err = tx.Exec(ctx, store.Unscoped, `DELETE FROM trouble_notices WHERE seen_at < $1`, now.Add(-recoveredAfter))
		}
		return err
	})
}

type admin struct {
	id, account ident.ID
	email       string
}

// tell sends one mail about all the troubles that an administrator has not heard of.
func (w *Notifier) tell(ctx context.Context, to admin, troubles byKey) error {
	now := w.Now()
	keys, err := w.claim(ctx, to.id, troubles, now)
	if err != nil || len(keys) == 0 {
		return err
	}
	if err := w.Mailer.Send(ctx, write(to.email, keys, troubles)); err != nil {
		w.Log.WarnContext(ctx, "an administrator was not told of a trouble", "user", to.id, "error", err)
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	return w.DB.Write(ctx, func(tx *store.Tx) error { return hold(ctx, tx, to.id, keys, now, now.Add(quietFor)) })
}

func (w *Notifier) claim(ctx context.Context, user ident.ID, troubles byKey, now chrono.Instant) (keys []string, err error) {
	type notice struct {
		key               string
		toldAt, heldUntil chrono.Instant
	}
	err = w.DB.Write(ctx, func(tx *store.Tx) error {
		notices, err := store.All(ctx, tx, store.Unscoped, func(n *notice) []any { return []any{&n.key, &n.toldAt, &n.heldUntil} },
			`SELECT trouble, told_at, held_until FROM trouble_notices WHERE user_id = $1 ORDER BY trouble FOR UPDATE`, user)
		if err != nil || slices.ContainsFunc(notices, func(n notice) bool { return n.heldUntil > now }) {
			return err
		}
		for _, n := range notices {
			if n.toldAt == 0 && troubles[n.key] != nil {
				keys = append(keys, n.key)
			}
		}
		return hold(ctx, tx, user, keys, 0, now.Add(retryAfter))
	})
	return keys, err
}

func hold(ctx context.Context, tx *store.Tx, user ident.ID, keys []string, toldAt, until chrono.Instant) error {
	var batch store.Batch
	for _, key := range keys {
		batch.Add(user, key, toldAt, until)
	}
	return tx.ExecBatch(ctx, `UPDATE trouble_notices SET told_at = $3, held_until = $4 WHERE user_id = $1 AND trouble = $2`, batch)
}
