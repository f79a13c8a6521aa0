package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/netip"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

var errWrongPassword = fault.New(fault.Invalid, "the e-mail address or the password is wrong")

// Credentials is what someone types to sign in.
type Credentials struct {
	Email    string
	Password string
	Account  ident.ID // needed only if they open several
}

// SeveralAccountsError asks someone who is signing in to choose an account.
type SeveralAccountsError struct{ Accounts []Account }

func (e *SeveralAccountsError) Error() string { return e.Unwrap().Error() }

// Unwrap gives the words for the user.
func (*SeveralAccountsError) Unwrap() error {
	return fault.New(fault.Invalid, "you are in several accounts; choose one, and try again")
}

// login is an address's place in one account. Accounts know nothing of each other, so an address may have several.
type login struct {
	user     ident.ID
	account  Account
	password string // hashed
}

func loginsOf(ctx context.Context, q store.Querier, email string) ([]login, error) {
	logins, err := store.All(ctx, q, store.Unscoped,
		func(l *login) []any { return []any{&l.user, &l.account.ID, &l.account.Name, &l.password} }, `
		SELECT users.id, accounts.id, accounts.name, users.password
		FROM users JOIN accounts ON accounts.id = users.account_id
		WHERE users.email = $1
		ORDER BY users.id`, email)
	if err != nil {
		return nil, fmt.Errorf("finding an address's users: %w", err)
	}
	return logins, nil
}

// SignIn checks a password, and returns the token of a new session.
func (s *Service) SignIn(ctx context.Context, typed Credentials, client netip.Addr) (session string, err error) {
	if typed.Email, err = ParseEmail(typed.Email); err != nil {
		return "", err
	}
	if err := s.countAttempt(ctx, signInLimit, typed.Email, client); err != nil {
		return "", err
	}
	opened, err := s.loginOpenedBy(ctx, typed)
	if err != nil {
		return "", err
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		// The password may have been reset while it was being checked.
		_, err := store.Value[ident.ID](ctx, tx, store.Unscoped,
			`SELECT id FROM users WHERE id = $1 AND password = $2 FOR NO KEY UPDATE`, opened.user, opened.password)
		if errors.Is(err, sql.ErrNoRows) {
			return errWrongPassword
		}
		if err != nil {
			return fmt.Errorf("locking a user: %w", err)
		}

		if err := uncountSignIn(ctx, tx, typed.Email, client); err != nil {
			return err
		}
		session, err = s.addPasswordSession(ctx, tx, opened.account.ID, opened.user)
		return err
	})
	return session, err
}

// loginOpenedBy finds the login that credentials are right for. An address has one in each account that it is in.
func (s *Service) loginOpenedBy(ctx context.Context, typed Credentials) (login, error) {
	logins, err := loginsOf(ctx, s.DB, typed.Email)
	if err != nil {
		return login{}, err
	}
	if len(logins) == 0 {
		logins = []login{{}} // so that a stranger's password takes as long to refuse as a user's
	}

	var opened login
	var accounts []Account
	for _, candidate := range logins {
		right, err := s.isPassword(ctx, candidate.password, typed.Password)
		if err != nil {
			return login{}, err
		}
		if right && (typed.Account == 0 || typed.Account == candidate.account.ID) {
			opened = candidate
			accounts = append(accounts, candidate.account)
		}
	}

	switch len(accounts) {
	case 0:
		return login{}, errWrongPassword
	case 1:
		return opened, nil
	default:
		return login{}, &SeveralAccountsError{Accounts: accounts}
	}
}
