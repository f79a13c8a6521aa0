package notice

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// recoveredAfter is how long a trouble must stay away, so that one that comes and goes is one trouble.
	recoveredAfter = time.Hour

	// quietFor is the least time between two mails to one administrator.
	quietFor = time.Hour
)

// Dispatch notes the present troubles, and queues a mail for each administrator who has not heard of one.
// It is safe to run at any time, on any number of nodes.
func (n *Notifier) Dispatch(ctx context.Context) error {
	if n.Mailer == nil {
		return nil
	}

	byAccount, findErr := n.find(ctx)
	for _, id := range slices.Sorted(maps.Keys(byAccount)) {
		if err := n.dispatchAccount(ctx, id, byAccount[id]); err != nil {
			return errors.Join(findErr, err)
		}
	}

	// What a finder could not look at has not recovered.
	if findErr != nil {
		return findErr
	}
	_, err := n.DB.Exec(ctx, store.Unscoped,
		`DELETE FROM trouble_notices WHERE seen_at < $1`, n.Now().Add(-recoveredAfter))
	if err != nil {
		return fmt.Errorf("forgetting troubles that have recovered: %w", err)
	}
	return nil
}

func (n *Notifier) dispatchAccount(ctx context.Context, id ident.ID, troubles []Trouble) error {
	users, err := account.Colleagues(ctx, n.DB, store.AccountScope(id))
	if err != nil {
		return err
	}

	// Writing keys in order keeps two nodes from waiting for each other.
	slices.SortStableFunc(troubles, func(a, b Trouble) int { return strings.Compare(a.Key, b.Key) })
	for _, user := range users {
		own := troublesFor(user, troubles)
		if len(own) == 0 {
			continue
		}
		if err := n.DB.Write(ctx, func(tx *store.Tx) error { return n.note(ctx, tx, user, own) }); err != nil {
			return err
		}
	}
	return nil
}

// troublesFor picks those of an account's troubles that a user is to hear of.
func troublesFor(user account.Actor, troubles []Trouble) []Trouble {
	if user.Role != account.Admin {
		return nil
	}

	var own []Trouble
	for _, trouble := range troubles {
		if user.Scope().Reaches(trouble.Account, trouble.Hotel) {
			own = append(own, trouble)
		}
	}
	return own
}

// note records that an administrator's troubles are still there, and queues a mail if one is due.
func (n *Notifier) note(ctx context.Context, tx *store.Tx, admin account.Actor, troubles []Trouble) error {
	var seen store.Batch
	for _, key := range keysOf(troubles) {
		seen.Add(admin.User, key, n.Now())
	}
	err := tx.ExecBatch(ctx, `
		INSERT INTO trouble_notices (user_id, trouble, seen_at) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, trouble) DO UPDATE SET seen_at = excluded.seen_at`, seen)
	if err != nil {
		return fmt.Errorf("noting troubles: %w", err)
	}

	news, err := n.untold(ctx, tx, admin.User, troubles)
	if err != nil || len(news) == 0 {
		return err
	}
	return n.Jobs.Enqueue(ctx, tx, MailJob{Account: admin.Account, Email: admin.Name})
}

// untold picks the troubles that an administrator has not heard of. Within the quiet hour there are none.
func (n *Notifier) untold(ctx context.Context, q store.Querier, user ident.ID, troubles []Trouble) ([]Trouble, error) {
	keys, err := store.Values[string](ctx, q, store.Unscoped, `
		SELECT trouble FROM trouble_notices
		WHERE user_id = $1 AND told_at = 0
			AND NOT EXISTS (SELECT 1 FROM trouble_notices WHERE user_id = $1 AND told_at > $2)`,
		user, n.Now().Add(-quietFor))
	if err != nil {
		return nil, fmt.Errorf("asking what an administrator has heard: %w", err)
	}

	isTold := func(trouble Trouble) bool { return !slices.Contains(keys, trouble.Key) }
	return slices.DeleteFunc(slices.Clone(troubles), isTold), nil
}

// keysOf lists the troubles' keys, each once, in their order.
func keysOf(troubles []Trouble) []string {
	var keys []string
	for _, trouble := range troubles {
		if !slices.Contains(keys, trouble.Key) {
			keys = append(keys, trouble.Key)
		}
	}
	return keys
}
