package account

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const (
	attemptWindow = 15 * time.Minute
	// A client past this many attempts gets fewer for each address. It is not shut out, because
	// a whole office, or everyone behind a proxy, may look like one client.
	busyClientAttempts = 30
)

// attemptLimit is how often something may be tried for one e-mail address within the window.
// The counts are in the database, so that they hold across nodes.
type attemptLimit struct {
	name              string
	most              int
	mostForBusyClient int
}

var (
	signInLimit = attemptLimit{name: "sign-in", most: 10, mostForBusyClient: 2}
	resetLimit  = attemptLimit{name: "reset", most: 3, mostForBusyClient: 1}
)

func (l attemptLimit) key(email string) []byte { return secret.Hash(l.name + " " + email) }

// clientKey counts an IPv6 network as one client, since each has more addresses than it could use up.
func clientKey(client netip.Addr) []byte {
	client = client.Unmap()
	if client.Is6() {
		client = netip.PrefixFrom(client, 64).Masked().Addr()
	}
	return secret.Hash("client " + client.String())
}

// countAttempt counts before the work is done, so that attempts made side by side cannot slip past a limit.
func (s *Service) countAttempt(ctx context.Context, limit attemptLimit, email string, client netip.Addr) error {
	var ofClient, ofAddress int
	err := s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if ofClient, err = s.increment(ctx, tx, clientKey(client)); err != nil {
			return err
		}
		ofAddress, err = s.increment(ctx, tx, limit.key(email))
		return err
	})
	if err != nil {
		return fmt.Errorf("counting an attempt: %w", err)
	}

	allowed := limit.most
	if ofClient > busyClientAttempts {
		allowed = limit.mostForBusyClient
	}
	if ofAddress > allowed {
		return fault.New(fault.TooMany, "there have been too many tries; wait 15 minutes")
	}
	return nil
}

// increment adds one to a count, which starts again when its window has passed.
func (s *Service) increment(ctx context.Context, tx *store.Tx, key []byte) (int, error) {
	now := s.Now()
	return store.Value[int](ctx, tx, store.Unscoped, `
		INSERT INTO tries (hash, tries, expires_at) VALUES ($1, 1, $2)
		ON CONFLICT (hash) DO UPDATE SET
			tries = CASE WHEN tries.expires_at <= $3 THEN 1 ELSE tries.tries + 1 END,
			expires_at = CASE WHEN tries.expires_at <= $3 THEN $2 ELSE tries.expires_at END
		RETURNING tries`, key, now.Add(attemptWindow), now)
}

// uncountSignIn takes back an attempt whose password was right. It leaves earlier failures counted: they may
// have been guesses at the password that the same address has in another account.
func uncountSignIn(ctx context.Context, tx *store.Tx, email string, client netip.Addr) error {
	for _, key := range [][]byte{clientKey(client), signInLimit.key(email)} {
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE tries SET tries = tries - 1 WHERE hash = $1`, key)
		if err != nil {
			return fmt.Errorf("taking back an attempt: %w", err)
		}
	}
	return nil
}

func forgetFailedSignIns(ctx context.Context, tx *store.Tx, email string) error {
	if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM tries WHERE hash = $1`, signInLimit.key(email)); err != nil {
		return fmt.Errorf("forgetting failed sign-ins: %w", err)
	}
	return nil
}
