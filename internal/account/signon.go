package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// SignOn is an account's OpenID Connect provider, such as Entra ID, Google or Okta.
type SignOn struct {
	Issuer       string // empty if the account has none
	ClientID     string
	ClientSecret string // never given back; left empty, the stored one stays
	Required     bool   // passwords open nothing
}

var errSignOnRequired = fault.New(fault.Invalid, "your account uses single sign-on, so it takes no password")

// SignOnSettings is the account's provider, without its secret.
func (s *Service) SignOnSettings(ctx context.Context, actor Actor) (SignOn, error) {
	if err := actor.RequireAllHotels(Admin); err != nil {
		return SignOn{}, err
	}
	settings, err := s.loadSignOn(ctx, actor.Account)
	settings.ClientSecret = ""
	return settings, err
}

func (s *Service) loadSignOn(ctx context.Context, account ident.ID) (SignOn, error) {
	var sealed []byte
	settings, err := store.One(ctx, s.DB, store.AccountScope(account),
		func(o *SignOn) []any { return []any{&o.Issuer, &o.ClientID, &sealed, &o.Required} },
		`SELECT issuer, client_id, client_secret, required FROM sign_ons WHERE account_id = $account`)
	if errors.Is(err, sql.ErrNoRows) {
		return SignOn{}, nil
	}
	if err != nil {
		return SignOn{}, fmt.Errorf("reading the single sign-on settings: %w", err)
	}

	settings.ClientSecret, err = s.Box.Open(sealed)
	return settings, err
}

// SetSignOn saves the account's provider, once it has answered.
func (s *Service) SetSignOn(ctx context.Context, actor Actor, wanted SignOn) error {
	if err := actor.RequireAllHotels(Admin); err != nil {
		return err
	}
	stored, err := s.loadSignOn(ctx, actor.Account)
	if err != nil {
		return err
	}

	// The stored secret must not be sent to another provider.
	sameClient := wanted.Issuer == stored.Issuer && wanted.ClientID == stored.ClientID
	if wanted.ClientSecret == "" && sameClient {
		wanted.ClientSecret = stored.ClientSecret
	}
	if err := s.checkSignOn(ctx, wanted); err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if !sameClient {
			if err := forgetSubjects(ctx, tx, actor); err != nil {
				return err
			}
		}
		if wanted.Required {
			if err := requireProvenSignOn(ctx, tx, actor); err != nil {
				return err
			}
		}
		if wanted.Required && !stored.Required {
			if err := endOthersSessions(ctx, tx, actor); err != nil {
				return err
			}
		}

		_, err := tx.Insert(ctx, `
			INSERT INTO sign_ons (account_id, issuer, client_id, client_secret, required) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (account_id) DO UPDATE SET
				issuer = excluded.issuer,
				client_id = excluded.client_id,
				client_secret = excluded.client_secret,
				required = excluded.required`,
			actor.Account, wanted.Issuer, wanted.ClientID, s.Box.Seal(wanted.ClientSecret), wanted.Required)
		if err != nil {
			return fmt.Errorf("saving the single sign-on settings: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "sign_on.saved", "%s, required: %t", wanted.Issuer, wanted.Required)
	})
}

func (s *Service) checkSignOn(ctx context.Context, settings SignOn) error {
	if err := fault.CheckName("issuer", settings.Issuer); err != nil {
		return err
	}
	if err := fault.CheckName("clientId", settings.ClientID); err != nil {
		return err
	}
	if err := fault.CheckName("clientSecret", settings.ClientSecret); err != nil {
		return err
	}

	_, err := s.discover(ctx, settings)
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok && mismatch.Discovered != "" {
		return fault.Field("issuer", "must be exactly as the provider gives it: “%.200s”", mismatch.Discovered)
	}
	if err != nil {
		return fault.Field("issuer", "is no OpenID Connect provider that this server can reach: %.300s", err.Error())
	}
	return nil
}

// forgetSubjects is for a change of provider or client, whose ids for the same people are different.
func forgetSubjects(ctx context.Context, tx *store.Tx, actor Actor) error {
	if _, err := tx.Exec(ctx, actor.Scope(), `UPDATE users SET subject = '' WHERE account_id = $account`); err != nil {
		return fmt.Errorf("forgetting the provider's ids: %w", err)
	}
	return nil
}

// requireProvenSignOn keeps an administrator from shutting everyone out with settings that do not work.
func requireProvenSignOn(ctx context.Context, tx *store.Tx, actor Actor) error {
	subject, err := store.Value[string](ctx, tx, actor.Scope(),
		`SELECT subject FROM users WHERE account_id = $account AND id = $1`, actor.User)
	if err != nil {
		return fmt.Errorf("reading a user's id at the provider: %w", err)
	}
	if subject == "" {
		return fault.New(fault.Invalid,
			"save without requiring it, sign in once through the provider, and then require it")
	}
	return nil
}

func endOthersSessions(ctx context.Context, tx *store.Tx, actor Actor) error {
	_, err := tx.Exec(ctx, actor.Scope(), `
		DELETE FROM sessions
		WHERE user_id IN (SELECT id FROM users WHERE account_id = $account AND id <> $1)`, actor.User)
	if err != nil {
		return fmt.Errorf("ending the account's sessions: %w", err)
	}
	return nil
}

// RemoveSignOn leaves the account with passwords alone.
func (s *Service) RemoveSignOn(ctx context.Context, actor Actor) error {
	if err := actor.RequireAllHotels(Admin); err != nil {
		return err
	}

	return s.DB.Write(ctx, func(tx *store.Tx) error {
		removed, err := tx.Exec(ctx, actor.Scope(), `DELETE FROM sign_ons WHERE account_id = $account`)
		if err != nil {
			return fmt.Errorf("removing single sign-on: %w", err)
		}
		if removed == 0 {
			return nil
		}
		return actor.Audit(ctx, tx, s.Now(), "sign_on.removed", "")
	})
}

// AllowPasswords is the operator's way back in when a provider fails. It ends the need for single sign-on
// in each account that an address administers, and returns their names.
func (s *Service) AllowPasswords(ctx context.Context, adminEmail string) (names []string, err error) {
	if adminEmail, err = ParseEmail(adminEmail); err != nil {
		return nil, err
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		accounts, err := signOnAccounts(ctx, tx,
			`required AND account_id IN (SELECT account_id FROM users WHERE email = $1 AND role = 'admin')`, adminEmail)
		if err != nil {
			return err
		}
		if len(accounts) == 0 {
			return fault.New(fault.NotFound, "%s administers no account that requires single sign-on", adminEmail)
		}

		for _, account := range accounts {
			operator := System(account.ID)
			_, err := tx.Exec(ctx, operator.Scope(), `UPDATE sign_ons SET required = FALSE WHERE account_id = $account`)
			if err != nil {
				return fmt.Errorf("allowing passwords: %w", err)
			}
			err = operator.Audit(ctx, tx, s.Now(), "sign_on.made_optional", "by the server's operator")
			if err != nil {
				return err
			}
			names = append(names, account.Name)
		}
		return nil
	})
	return names, err
}

// SignOnAccounts lists the accounts that have a provider: all of them or, given an address, those with a user
// at its domain. The domain decides, so that the answer does not tell whether the address itself is a user's.
func (s *Service) SignOnAccounts(ctx context.Context, email string) ([]Account, error) {
	if email == "" {
		return signOnAccounts(ctx, s.DB, `TRUE`)
	}

	email, err := ParseEmail(email)
	if err != nil {
		return nil, err
	}
	domain := email[strings.LastIndex(email, "@"):]
	return signOnAccounts(ctx, s.DB, `
		account_id IN (
			SELECT account_id FROM users
			WHERE substr(email, length(email) - length(CAST($1 AS TEXT)) + 1) = $1
		)`, domain)
}

func signOnAccounts(ctx context.Context, q store.Querier, condition string, args ...any) ([]Account, error) {
	accounts, err := store.All(ctx, q, store.Unscoped, func(a *Account) []any { return []any{&a.ID, &a.Name} },
		`SELECT id, name FROM accounts WHERE id IN (SELECT account_id FROM sign_ons WHERE `+condition+`) ORDER BY id`,
		args...)
	if err != nil {
		return nil, fmt.Errorf("listing the accounts with single sign-on: %w", err)
	}
	return accounts, nil
}

// RequiresSignOn reports whether an account takes no passwords.
func (s *Service) RequiresSignOn(ctx context.Context, account ident.ID) (bool, error) {
	return requiresSignOn(ctx, s.DB, account)
}

func requiresSignOn(ctx context.Context, q store.Querier, account ident.ID) (bool, error) {
	required, err := store.Value[bool](ctx, q, store.AccountScope(account),
		`SELECT EXISTS (SELECT 1 FROM sign_ons WHERE account_id = $account AND required)`)
	if err != nil {
		return false, fmt.Errorf("reading the single sign-on settings: %w", err)
	}
	return required, nil
}

// addPasswordSession starts the session that a password earns, unless the account takes none.
func (s *Service) addPasswordSession(ctx context.Context, tx *store.Tx, account, user ident.ID) (string, error) {
	required, err := requiresSignOn(ctx, tx, account)
	if err != nil {
		return "", err
	}
	if required {
		return "", errSignOnRequired
	}
	return s.addSession(ctx, tx, user, SessionLife)
}
