package account

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const limitWindow = 15 * time.Minute

// limit is how often someone may try something within the window. Its count is in the database, for all nodes.
type limit struct {
	hash []byte
	most int
}

func signInsOf(email string) limit { return limit{secret.Hash("sign-in " + email), 10} }
func resetsOf(email string) limit  { return limit{secret.Hash("reset " + email), 3} }

// triesFrom counts an IPv6 network as one client, since each has more addresses than it could use up.
func triesFrom(client netip.Addr) limit {
	if client = client.Unmap(); client.Is6() {
		client = netip.PrefixFrom(client, 64).Masked().Addr()
	}
	return limit{secret.Hash("client " + client.String()), 30}
}

// try counts before the work is done, so that tries made side by side cannot slip past a limit.
func (s *Service) try(ctx context.Context, limits ...limit) error {
	var refusal error
	now := s.Now()
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		for _, l := range limits {
			tries, err := store.Value[int](ctx, tx, store.Unscoped, `INSERT INTO tries (hash, tries, expires_at) VALUES ($1, 1, $2)
				ON CONFLICT (hash) DO UPDATE SET
					tries = CASE WHEN tries.expires_at <= $3 THEN 1 ELSE tries.tries + 1 END,
					expires_at = CASE WHEN tries.expires_at <= $3 THEN $2 ELSE tries.expires_at END
				RETURNING tries`, l.hash, now.Add(limitWindow), now)
			if tries > l.most {
				refusal = fault.New(fault.TooMany, "there have been too many tries; wait 15 minutes")
			}
			if err != nil || refusal != nil {
				return err
			}
		}
		return nil
	})
	return cmp.Or(err, refusal)
}

func (l limit) forget(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM tries WHERE hash = $1`, l.hash)
	return err
}

// refund takes back one try, so that an office behind one address can all sign in.
func (l limit) refund(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, store.Unscoped, `UPDATE tries SET tries = tries - 1 WHERE hash = $1`, l.hash)
	return err
}
