package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// SessionLife is how long a browser stays signed in.
const SessionLife = 30 * 24 * time.Hour

// StartSession signs a user in with no password. Whoever calls it answers for who gets the session.
func (s *Service) StartSession(ctx context.Context, user ident.ID) (session string, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		session, err = s.addSession(ctx, tx, user, SessionLife)
		return err
	})
	return session, err
}

func (s *Service) addSession(ctx context.Context, tx *store.Tx, user ident.ID, life time.Duration) (string, error) {
	session := secret.NewToken("")
	_, err := tx.Insert(ctx, `INSERT INTO sessions (hash, user_id, expires_at) VALUES ($1, $2, $3)`,
		secret.Hash(session), user, s.Now().Add(life))
	if err != nil {
		return "", fmt.Errorf("starting a session: %w", err)
	}
	return session, nil
}

// Session finds who is signed in, with their present role and hotels.
func (s *Service) Session(ctx context.Context, session string) (Actor, error) {
	actor, err := findActor(ctx, s.DB, store.Unscoped,
		`id = (SELECT user_id FROM sessions WHERE hash = $1 AND expires_at > $2)`, secret.Hash(session), s.Now())
	if errors.Is(err, sql.ErrNoRows) {
		return Actor{}, fault.New(fault.Unauthorized, "sign in first")
	}
	return actor, err
}

// SignOut ends a session.
func (s *Service) SignOut(ctx context.Context, session string) error {
	_, err := s.DB.Exec(ctx, store.Unscoped, `DELETE FROM sessions WHERE hash = $1`, secret.Hash(session))
	if err != nil {
		return fmt.Errorf("ending a session: %w", err)
	}
	return nil
}
