package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/netip"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// SessionLife is how long a browser stays signed in.
const SessionLife = 30 * 24 * time.Hour

var errSignIn = fault.New(fault.Invalid, "the e-mail address or the password is wrong")

// SignIn checks a password, and returns the token of a new session.
func (s *Service) SignIn(ctx context.Context, email, password string, client netip.Addr) (session string, err error) {
	if email, err = ParseEmail(email); err != nil {
		return "", err
	}
	if err := s.try(ctx, triesFrom(client), signInsOf(email)); err != nil {
		return "", err
	}
	stored, err := store.Value[string](ctx, s.DB, store.Unscoped, `SELECT coalesce(max(password), '') FROM users WHERE email = $1`, email)
	if err != nil {
		return "", err
	}
	if right, err := isPassword(ctx, stored, password); !right {
		return "", cmp.Or(err, errSignIn)
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		// The password may have been reset while it was being checked.
		user, err := store.Value[ident.ID](ctx, tx, store.Unscoped, `SELECT id FROM users WHERE email = $1 AND password = $2 FOR NO KEY UPDATE`, email, stored)
		if errors.Is(err, sql.ErrNoRows) {
			return errSignIn
		}
		if err := cmp.Or(err, triesFrom(client).refund(ctx, tx), signInsOf(email).forget(ctx, tx)); err != nil {
			return err
		}
		session, err = s.addSession(ctx, tx, user)
		return err
	})
	return session, err
}

// StartSession signs a user in with no password. Whoever calls it answers for who gets the session.
func (s *Service) StartSession(ctx context.Context, user ident.ID) (session string, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		session, err = s.addSession(ctx, tx, user)
		return err
	})
	return session, err
}

func (s *Service) addSession(ctx context.Context, tx *store.Tx, user ident.ID) (string, error) {
	session := secret.NewToken("")
	_, err := tx.Insert(ctx, `INSERT INTO sessions (hash, user_id, expires_at) VALUES ($1, $2, $3)`, secret.Hash(session), user, s.Now().Add(SessionLife))
	return session, err
}

// Session finds who is signed in, with their present role.
func (s *Service) Session(ctx context.Context, session string) (Actor, error) {
	actor, err := s.holder(ctx, s.DB, "sessions", session)
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.New(fault.Unauthorized, "sign in first")
	}
	return actor, err
}

// holder is the user of a token in the table of sessions or of links.
func (s *Service) holder(ctx context.Context, q store.Querier, table, token string) (Actor, error) {
	return store.One(ctx, q, store.Unscoped, (*Actor).columns, `SELECT u.account_id, u.id, u.email, u.role
		FROM `+table+` t JOIN users u ON u.id = t.user_id WHERE t.hash = $1 AND t.expires_at > $2`, secret.Hash(token), s.Now())
}

// SignOut ends a session.
func (s *Service) SignOut(ctx context.Context, session string) error {
	_, err := s.DB.Exec(ctx, store.Unscoped, `DELETE FROM sessions WHERE hash = $1`, secret.Hash(session))
	return err
}

// Tidy deletes the sessions, links and counts of tries that have run out.
func (s *Service) Tidy(ctx context.Context) (err error) {
	for _, table := range []string{"sessions", "links", "tries"} {
		_, failure := s.DB.Exec(ctx, store.Unscoped, `DELETE FROM `+table+` WHERE expires_at <= $1`, s.Now())
		err = errors.Join(err, failure)
	}
	return err
}
