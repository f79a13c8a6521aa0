package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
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

var errLinkSpent = fault.New(fault.NotFound, "this link has been used or has expired; ask for a new one")

// addLink stores a one-time link to a page of the portal. Only the link that creates the first user has no user.
func (s *Service) addLink(
	ctx context.Context, tx *store.Tx, page string, user *ident.ID, life time.Duration,
) (string, error) {
	token := secret.NewToken("")
	_, err := tx.Insert(ctx, `INSERT INTO links (hash, user_id, expires_at) VALUES ($1, $2, $3)`,
		secret.Hash(token), user, s.Now().Add(life))
	if err != nil {
		return "", fmt.Errorf("storing a link: %w", err)
	}
	return s.PublicURL + page + "?token=" + token, nil
}

func (s *Service) addPasswordLink(
	ctx context.Context, tx *store.Tx, user ident.ID, life time.Duration,
) (string, error) {
	return s.addLink(ctx, tx, "/password", &user, life)
}

// ResetLink is where a user chooses a new password for one account.
type ResetLink struct {
	AccountName    string
	URL            string
	RequiresSignOn bool // the link then leads to the account's provider
}

// ResetLinks makes a link for each account in which an address is a user. It is for the operator.
func (s *Service) ResetLinks(ctx context.Context, email string) (links []ResetLink, err error) {
	if email, err = ParseEmail(email); err != nil {
		return nil, err
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		logins, err := loginsOf(ctx, tx, email)
		if err != nil {
			return err
		}
		if len(logins) == 0 {
			return fault.Missing("user")
		}

		for _, login := range logins {
			url, err := s.addPasswordLink(ctx, tx, login.user, resetLife)
			if err != nil {
				return err
			}
			required, err := requiresSignOn(ctx, tx, login.account.ID)
			if err != nil {
				return err
			}
			links = append(links, ResetLink{AccountName: login.account.Name, URL: url, RequiresSignOn: required})
		}
		return nil
	})
	return links, err
}

// RequestReset mails reset links. Neither its answer nor its time tells whether the address is a user's.
func (s *Service) RequestReset(ctx context.Context, email string, client netip.Addr) error {
	if s.Mailer == nil {
		return fault.New(fault.Invalid, "this server sends no e-mail; ask whoever runs it for a reset link")
	}
	email, err := ParseEmail(email)
	if err != nil {
		return err
	}
	if err := s.countAttempt(ctx, resetLimit, email, client); err != nil {
		return err
	}

	go func() {
		ctx := context.WithoutCancel(ctx)
		if err := s.mailResetLinks(ctx, email); err != nil && !fault.Is(err, fault.NotFound) {
			s.Log.ErrorContext(ctx, "a password reset was not sent", "error", err)
		}
	}()
	return nil
}

func (s *Service) mailResetLinks(ctx context.Context, email string) error {
	links, err := s.ResetLinks(ctx, email)
	if err != nil {
		return err
	}

	for _, link := range links {
		if err := s.Mailer.Send(ctx, link.message(email)); err != nil {
			return err
		}
	}
	return nil
}

func (l ResetLink) message(to string) mail.Message {
	if l.RequiresSignOn {
		text := fmt.Sprintf("The account of %s uses single sign-on, so it takes no password. "+
			"Sign in here, within an hour:\n\n%s\n\nIf you did not ask for this, do nothing.\n", l.AccountName, l.URL)
		return mail.Message{To: to, Subject: "Sign in to StayParity", Text: text}
	}

	text := fmt.Sprintf("Choose a new password here, within an hour:\n\n%s\n\n"+
		"It is for the account of %s. If you did not ask for this, do nothing: your password stays as it is.\n",
		l.URL, l.AccountName)
	return mail.Message{To: to, Subject: "Choose a new StayParity password", Text: text}
}

// LinkHolder is whose password a link sets. Looking does not use the link up.
func (s *Service) LinkHolder(ctx context.Context, token string) (Actor, error) {
	user, err := findActor(ctx, s.DB, store.Unscoped,
		`id = (SELECT user_id FROM links WHERE hash = $1 AND expires_at > $2)`, secret.Hash(token), s.Now())
	if errors.Is(err, sql.ErrNoRows) {
		return Actor{}, errLinkSpent
	}
	return user, err
}

// UseLink sets a password, ends the user's sessions, and returns a new one.
func (s *Service) UseLink(ctx context.Context, token, password string) (session string, err error) {
	holder, err := s.LinkHolder(ctx, token)
	if err != nil {
		return "", err
	}
	hashed, err := s.hashNewPassword(ctx, password)
	if err != nil {
		return "", err
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		deleted, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM links WHERE hash = $1`, secret.Hash(token))
		if err != nil {
			return fmt.Errorf("using a link: %w", err)
		}
		if deleted == 0 {
			return errLinkSpent
		}

		user, err := findUser(ctx, tx, holder, holder.User)
		if err != nil {
			return err
		}
		// A reset link goes only to the address itself. An invitation's may be in an administrator's hands.
		if !user.Invited {
			if err := forgetFailedSignIns(ctx, tx, user.Email); err != nil {
				return err
			}
		}

		session, err = s.setPassword(ctx, tx, holder, hashed)
		return err
	})
	return session, err
}
