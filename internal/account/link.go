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
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// How long a one-time link works.
const (
	invitationLife = 7 * 24 * time.Hour
	resetLife      = time.Hour
)

var errLink = fault.New(fault.NotFound, "this link has been used or has expired; ask for a new one")

func (s *Service) addLink(ctx context.Context, tx *store.Tx, path string, user *ident.ID, life time.Duration) (string, error) {
	token := secret.NewToken("")
	_, err := tx.Insert(ctx, `INSERT INTO links (hash, user_id, expires_at) VALUES ($1, $2, $3)`, secret.Hash(token), user, s.Now().Add(life))
	return s.PublicURL + path + "?token=" + token, err
}

func (s *Service) addPasswordLink(ctx context.Context, tx *store.Tx, user ident.ID, life time.Duration) (string, error) {
	return s.addLink(ctx, tx, "/password", &user, life)
}

// ResetLink is a link on which the user with an address chooses a new password. It is for the operator.
func (s *Service) ResetLink(ctx context.Context, email string) (link string, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		user, err := store.Value[ident.ID](ctx, tx, store.Unscoped, `SELECT id FROM users WHERE email = $1`, foldEmail(email))
		if err != nil {
			return store.OrMissing(err, "user")
		}
		link, err = s.addPasswordLink(ctx, tx, user, resetLife)
		return err
	})
	return link, err
}

// RequestReset mails a reset link. Neither its answer nor its time tells whether the address is a user's.
func (s *Service) RequestReset(ctx context.Context, email string, client netip.Addr) (err error) {
	if s.Mailer == nil {
		return fault.New(fault.Invalid, "this server sends no e-mail; ask whoever runs it for a reset link")
	}
	if email, err = ParseEmail(email); err != nil {
		return err
	}
	if err := s.try(ctx, triesFrom(client), resetsOf(email)); err != nil {
		return err
	}
	go s.mailReset(context.WithoutCancel(ctx), email)
	return nil
}

func (s *Service) mailReset(ctx context.Context, email string) {
	link, err := s.ResetLink(ctx, email)
	if err == nil {
		err = s.Mailer.Send(ctx, mail.Message{To: email, Subject: "Choose a new StayParity password",
			Text: "Choose a new password here, within an hour:\n\n" + link + "\n\nIf you did not ask for this, do nothing: your password stays as it is.\n"})
	}
	if err != nil && !fault.Is(err, fault.NotFound) {
		s.Log.ErrorContext(ctx, "a password reset was not sent", "error", err)
	}
}

// LinkHolder is whose password a link sets. Looking does not use the link up.
func (s *Service) LinkHolder(ctx context.Context, token string) (Actor, error) {
	user, err := s.holder(ctx, s.DB, "links", token)
	if errors.Is(err, sql.ErrNoRows) {
		err = errLink
	}
	return user, err
}

// UseLink sets a password, ends the user's sessions, and returns a new one.
func (s *Service) UseLink(ctx context.Context, token, password string) (session string, err error) {
	user, err := s.LinkHolder(ctx, token)
	if err != nil {
		return "", err
	}
	hashed, err := hashNewPassword(ctx, password)
	if err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if used, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM links WHERE hash = $1`, secret.Hash(token)); used == 0 {
			return cmp.Or(err, errLink)
		}
		session, err = s.setPassword(ctx, tx, user, hashed)
		return err
	})
	return session, err
}
