package digest

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// UnsubscribePath is followed by {token}.
const UnsubscribePath = "/unsubscribe/"

// tokenPurpose keeps any other sealed text from passing for a token.
const tokenPurpose = "unsubscribe"

// The token is the address itself, sealed: it needs no row, and stays good for as long as the mail is kept.
func (s *Service) unsubscribeURL(to address) string {
	sealed := s.Box.Seal(tokenPurpose + " " + to.account.String() + " " + to.email)
	return string(s.Links) + UnsubscribePath + base64.RawURLEncoding.EncodeToString(sealed)
}

func (s *Service) readToken(token string) (to address, ok bool) {
	sealed, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil {
		return address{}, false
	}
	text, err := s.Box.Open(sealed)
	if err != nil {
		return address{}, false
	}

	parts := strings.SplitN(text, " ", 3)
	if len(parts) != 3 || parts[0] != tokenPurpose {
		return address{}, false
	}
	return address{account: ident.Parse(parts[1]), email: parts[2]}, true
}

func (s *Service) hasUnsubscribed(ctx context.Context, to address) (bool, error) {
	has, err := store.Value[bool](ctx, s.DB, store.AccountScope(to.account),
		`SELECT count(*) > 0 FROM unsubscribed WHERE account_id = $account AND email = $1`, to.email)
	if err != nil {
		return false, fmt.Errorf("asking whether an address has unsubscribed: %w", err)
	}
	return has, nil
}

// unsubscribe stops all of an account's digests and reports to an address, also those that are added later.
func (s *Service) unsubscribe(ctx context.Context, to address) error {
	return s.changeConsent(ctx, to, "recipient.unsubscribed",
		`INSERT INTO unsubscribed (account_id, email) VALUES ($account, $1) ON CONFLICT DO NOTHING`)
}

// resubscribe undoes that. Only the address's owner can, since only she has the token.
func (s *Service) resubscribe(ctx context.Context, to address) error {
	return s.changeConsent(ctx, to, "recipient.resubscribed",
		`DELETE FROM unsubscribed WHERE account_id = $account AND email = $1`)
}

func (s *Service) changeConsent(ctx context.Context, to address, action account.Action, statement string) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		changed, err := tx.Exec(ctx, store.AccountScope(to.account), statement, to.email)
		if err != nil {
			return fmt.Errorf("noting whether an address wants mail: %w", err)
		}
		if changed == 0 {
			return nil
		}

		reader := account.Actor{Account: to.account, Name: to.email}
		return reader.Audit(ctx, tx, s.Now(), action, "")
	})
}
