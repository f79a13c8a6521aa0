package connect

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/source"
)

// KeyTest is what a provider said to a key.
type KeyTest struct {
	OK      bool
	Cause   source.Cause
	Message string
}

// TestKey tries the stored key at no cost. One that works is no longer paused, and one that is refused is.
func (s *Service) TestKey(ctx context.Context, actor account.Actor, name string) (KeyTest, error) {
	provider, err := providerToAdminister(actor, name)
	if err != nil {
		return KeyTest{}, err
	}
	k, err := findKey(ctx, s.DB, actor.Scope(), provider)
	if err != nil {
		return KeyTest{}, err
	}
	connection, err := s.connect(k)
	if err != nil {
		return KeyTest{}, err
	}

	err = s.testConnection(ctx, connection, k)
	switch cause := source.CauseOf(err); {
	case cause != "":
		return KeyTest{Cause: cause, Message: err.Error()}, s.pauseFor(ctx, k, cause)
	case fault.Is(err, fault.Invalid):
		return KeyTest{}, fault.New(fault.Invalid,
			"%s can test a key only with a hotel; link one first", provider.Title)
	case err != nil:
		return KeyTest{}, err
	}
	return KeyTest{OK: true, Message: provider.Title + " accepted the key"}, s.resume(ctx, k)
}

// testConnection tests with the healthiest of a key's links, if it has any: some providers need a hotel.
func (s *Service) testConnection(ctx context.Context, connection *source.Connection, k *key) error {
	link, err := links.One(ctx, s.DB, k.scope(), ofKey+`ORDER BY failures LIMIT 1`, k.providerName)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return fmt.Errorf("finding a link to test a key with: %w", err)
	}
	return connection.Test(ctx, link.Reference)
}
