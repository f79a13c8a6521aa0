package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"net/netip"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/store"
)

// Limits on a password, in characters.
const (
	MinPassword = 10
	maxPassword = 200
)

// The cost of argon2id, as OWASP recommends it.
const (
	hashMemoryKiB = 19 << 10
	hashPasses    = 2
	hashThreads   = 1
	hashBytes     = 32
)

// hash gives the PHC form, whose parameters say how a stored password was hashed.
func (s *Service) hash(ctx context.Context, password string, salt []byte) (string, error) {
	release, err := s.Memory.Reserve(ctx, hashMemoryKiB<<10)
	if err != nil {
		return "", err
	}
	defer release()

	key := argon2.IDKey([]byte(password), salt, hashPasses, hashMemoryKiB, hashThreads, hashBytes)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=%d$%s$%s",
		argon2.Version, hashMemoryKiB, hashPasses, hashThreads, encode(salt), encode(key)), nil
}

func (s *Service) hashNewPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", fault.Field("password", "must have from %d to %d characters", MinPassword, maxPassword)
	}
	return s.hash(ctx, password, []byte(rand.Text()))
}

// isPassword takes as long with no stored password as with one, so its time does not tell who is a user.
func (s *Service) isPassword(ctx context.Context, stored, password string) (bool, error) {
	var salt []byte
	if parts := strings.Split(stored, "$"); len(parts) == 6 {
		salt, _ = base64.RawStdEncoding.DecodeString(parts[4]) // a damaged salt matches nothing
	}

	hashed, err := s.hash(ctx, password, salt)
	if err != nil {
		return false, err
	}
	return subtle.ConstantTimeCompare([]byte(hashed), []byte(stored)) == 1, nil
}

// ChangePassword ends all of the user's sessions, and returns a new one.
func (s *Service) ChangePassword(
	ctx context.Context, actor Actor, current, password string, client netip.Addr,
) (session string, err error) {
	if err := s.countAttempt(ctx, signInLimit, actor.Name, client); err != nil {
		return "", err
	}
	stored, err := store.Value[string](ctx, s.DB, actor.Scope(),
		`SELECT password FROM users WHERE account_id = $account AND id = $1`, actor.User)
	if err != nil {
		return "", fmt.Errorf("reading a password: %w", err)
	}
	right, err := s.isPassword(ctx, stored, current)
	if err != nil {
		return "", err
	}
	if !right {
		return "", fault.Field("current", "is not your password")
	}

	hashed, err := s.hashNewPassword(ctx, password)
	if err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if session, err = s.setPassword(ctx, tx, actor, hashed); err != nil {
			return err
		}
		return uncountSignIn(ctx, tx, actor.Name, client)
	})
	return session, err
}

// setPassword ends the user's sessions and links, and starts a new session.
func (s *Service) setPassword(
	ctx context.Context, tx *store.Tx, user Actor, hashed string,
) (session string, err error) {
	_, err = tx.Exec(ctx, user.Scope(), `
		UPDATE users SET password = $2, invited = FALSE
		WHERE account_id = $account AND id = $1`, user.User, hashed)
	if err != nil {
		return "", fmt.Errorf("storing a password: %w", err)
	}

	for _, deletion := range []string{
		`DELETE FROM sessions WHERE user_id = $1`, `DELETE FROM links WHERE user_id = $1`,
	} {
		if _, err := tx.Exec(ctx, store.Unscoped, deletion, user.User); err != nil {
			return "", fmt.Errorf("ending a user's sessions and links: %w", err)
		}
	}

	if err := user.Audit(ctx, tx, s.Now(), "password.set", ""); err != nil {
		return "", err
	}
	return s.addPasswordSession(ctx, tx, user.Account, user.User)
}
