package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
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
)

// hashing lets two passwords be hashed at a time, so that a flood of sign-ins cannot take all memory.
var hashing = make(chan struct{}, 2)

// hash gives the PHC form, whose parameters say how a stored password was hashed.
func hash(ctx context.Context, password string, salt []byte) (string, error) {
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	key := argon2.IDKey([]byte(password), salt, hashPasses, hashMemoryKiB, 1, 32)
	return fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=1$%s$%s", argon2.Version, hashMemoryKiB, hashPasses,
		base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(key)), nil
}

func hashNewPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", fault.Field("password", "must have from %d to %d characters", MinPassword, maxPassword)
	}
	return hash(ctx, password, []byte(rand.Text()))
}

// isPassword takes as long with no stored password as with one, so its time does not tell who is a user.
func isPassword(ctx context.Context, stored, password string) (bool, error) {
	var salt []byte
	if parts := strings.Split(stored, "$"); len(parts) == 6 {
		salt, _ = base64.RawStdEncoding.DecodeString(parts[4]) // a damaged salt matches nothing
	}
	hashed, err := hash(ctx, password, salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(hashed), []byte(stored)) == 1, err
}

// ChangePassword ends all of the user's sessions, and returns a new one.
func (s *Service) ChangePassword(ctx context.Context, actor Actor, current, password string) (session string, err error) {
	stored, err := store.Value[string](ctx, s.DB, store.Unscoped, `SELECT password FROM users WHERE id = $1`, actor.User)
	if err = cmp.Or(err, s.try(ctx, signInsOf(actor.Name))); err != nil {
		return "", err
	}
	if right, err := isPassword(ctx, stored, current); !right {
		return "", cmp.Or(err, fault.Field("current", "is not your password"))
	}
	hashed, err := hashNewPassword(ctx, password)
	if err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		session, err = s.setPassword(ctx, tx, actor, hashed)
		return err
	})
	return session, err
}

// setPassword ends the user's sessions, links and lock-out, and starts a session.
func (s *Service) setPassword(ctx context.Context, tx *store.Tx, user Actor, hashed string) (string, error) {
	if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE users SET password = $2, invited = FALSE WHERE id = $1`, user.User, hashed); err != nil {
		return "", err
	}
	for _, table := range []string{"sessions", "links"} {
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM `+table+` WHERE user_id = $1`, user.User); err != nil {
			return "", err
		}
	}
	if err := signInsOf(user.Name).forget(ctx, tx); err != nil {
		return "", err
	}
	if err := user.Audit(ctx, tx, s.Now(), "password.set", ""); err != nil {
		return "", err
	}
	return s.addSession(ctx, tx, user.User)
}
