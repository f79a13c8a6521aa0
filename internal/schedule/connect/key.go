package connect

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// Monthly budgets of paid reads.
const (
	DefaultBudget = 250
	MaxBudget     = 100_000_000
)

type key struct {
	account           ident.ID
	provider          string
	version           ident.ID
	sealed            []byte
	savedAt           chrono.Instant
	budget            int
	pausedFor         source.Cause
	pausedAt          chrono.Instant
	pausedUntil       chrono.Instant
	needed, projected int
}

var keys = store.Table[key]{
	Name: "provider_keys", Select: "account_id, provider, version, credentials, saved_at, budget, paused_for, paused_at, paused_until, needed, projected",
	Columns: func(k *key) []any {
		return []any{&k.account, &k.provider, &k.version, &k.sealed, &k.savedAt, &k.budget, &k.pausedFor, &k.pausedAt, &k.pausedUntil, &k.needed, &k.projected}
	},
}

const ofKey = ` WHERE account_id = $1 AND provider = $2`

func findKey(ctx context.Context, q store.Querier, accountID ident.ID, provider *source.Provider) (key, error) {
	k, err := keys.One(ctx, q, store.Unscoped, ofKey, accountID, provider.Name)
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.New(fault.Invalid, "there is no key for %s yet; an administrator enters one under Source keys", provider.Title)
	}
	return k, err
}

func (s *Service) connect(provider *source.Provider, k key) (*source.Connection, error) {
	text, err := s.Box.Open(k.sealed)
	if err != nil {
		return nil, err
	}
	var credentials source.Values
	if json.Unmarshal([]byte(text), &credentials) != nil {
		return nil, errors.New("a stored provider key is damaged") // the decoder's message could quote it
	}
	return s.Network.Connect(provider, credentials)
}

// KeyChange sets a key, its budget, or both.
type KeyChange struct {
	Credentials source.Values `json:"credentials,omitzero" doc:"By the names in credentialFields. Left out, the key stays. Never shown again."`
	Budget      *int          `json:"monthlyBudget,omitzero" doc:"Paid reads in a calendar month (UTC), shared among the hotels. Left out, it stays; at first it is 250."`
}

// SaveKey stores a key, unless the provider refuses it and it would replace another. A new key ends the old one's pause.
func (s *Service) SaveKey(ctx context.Context, actor account.Actor, name string, change KeyChange) error {
	provider, err := adminsProvider(actor, name)
	if err != nil {
		return err
	}
	if change.Budget != nil && (*change.Budget < 0 || *change.Budget > MaxBudget) {
		return fault.Field("monthlyBudget", "must be from 0 to %d reads", MaxBudget)
	}
	if len(change.Credentials) > 0 {
		if err := s.vetReplacement(ctx, actor.Account, provider, change.Credentials); err != nil {
			return err
		}
	}
	return s.change(ctx, actor.Account, func(tx *store.Tx) error {
		k, err := findKey(ctx, tx, actor.Account, provider)
		if isNew := fault.Is(err, fault.Invalid); isNew || len(change.Credentials) > 0 {
			err = s.replaceKey(ctx, tx, actor, provider, change.Credentials)
			if isNew {
				k.budget = DefaultBudget
			}
		}
		if budget := *cmp.Or(change.Budget, &k.budget); err == nil && budget != k.budget && provider.Paid {
			if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE provider_keys SET budget = $3`+ofKey, actor.Account, name, budget); err != nil {
				return err
			}
			return actor.Audit(ctx, tx, s.Now(), "provider_key.budget_changed", "%s: %d reads a month", provider.Title, budget)
		}
		return err
	})
}

// vetReplacement keeps a typing mistake from costing a key that works, which nobody can read back.
// A provider that is down, or cannot test without a hotel, does not stand in the way.
func (s *Service) vetReplacement(ctx context.Context, accountID ident.ID, provider *source.Provider, typed source.Values) error {
	working, err := keys.All(ctx, s.DB, store.Unscoped, ofKey+` AND paused_for <> $3`, accountID, provider.Name, source.BadKey)
	if err != nil || len(working) == 0 {
		return err
	}
	credentials, err := provider.Credentials.Clean(typed)
	if err != nil {
		return err
	}
	connection, err := s.Network.Connect(provider, credentials)
	if err == nil {
		err = s.try(ctx, connection, working[0])
	}
	if source.CauseOf(err) == source.BadKey {
		return fault.New(fault.Invalid, "%s refused the new key, so the old one stays. Check it, and enter it again", provider.Title)
	}
	return nil
}

// try tests a connection, with one of the key's hotels if it has any.
func (s *Service) try(ctx context.Context, connection *source.Connection, k key) error {
	anyLink, err := links.One(ctx, s.DB, store.Unscoped, ofKey+` ORDER BY failures LIMIT 1`, k.account, k.provider)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	return connection.Test(ctx, anyLink.Reference)
}

func (s *Service) replaceKey(ctx context.Context, tx *store.Tx, actor account.Actor, provider *source.Provider, typed source.Values) error {
	credentials, err := provider.Credentials.Clean(typed)
	if err != nil {
		return err
	}
	text, err := json.Marshal(credentials)
	if err != nil {
		return err
	}
	_, err = tx.Insert(ctx, `
		INSERT INTO provider_keys (account_id, provider, version, credentials, saved_at, budget) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (account_id, provider) DO UPDATE SET version = $3, credentials = $4, saved_at = $5`,
		actor.Account, provider.Name, tx.NewID(), s.Box.Seal(string(text)), s.Now(), DefaultBudget)
	if err != nil {
		return err
	}
	if err := s.resume(ctx, tx, actor.Account, provider.Name); err != nil {
		return err
	}
	return actor.Audit(ctx, tx, s.Now(), "provider_key.saved", "%s", provider.Title)
}

// DeleteKey removes a key and every hotel's link that uses it.
func (s *Service) DeleteKey(ctx context.Context, actor account.Actor, name string) error {
	provider, err := adminsProvider(actor, name)
	if err != nil {
		return err
	}
	return s.change(ctx, actor.Account, func(tx *store.Tx) error {
		deleted, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM provider_keys`+ofKey, actor.Account, name)
		if err != nil || deleted == 0 {
			return cmp.Or(err, fault.Missing("key"))
		}
		return actor.Audit(ctx, tx, s.Now(), "provider_key.deleted", "%s", provider.Title)
	})
}

// KeyTest is what a provider said to a key.
type KeyTest struct {
	OK      bool         `json:"ok"`
	Cause   source.Cause `json:"cause,omitzero" example:"bad_key"`
	Message string       `json:"message"`
}

// TestKey tries the stored key at no cost. One that works is no longer paused, and one that is refused is.
func (s *Service) TestKey(ctx context.Context, actor account.Actor, name string) (KeyTest, error) {
	provider, err := adminsProvider(actor, name)
	if err != nil {
		return KeyTest{}, err
	}
	k, err := findKey(ctx, s.DB, actor.Account, provider)
	if err != nil {
		return KeyTest{}, err
	}
	connection, err := s.connect(provider, k)
	if err != nil {
		return KeyTest{}, err
	}
	err = s.try(ctx, connection, k)
	switch cause := source.CauseOf(err); {
	case cause != "":
		return KeyTest{Cause: cause, Message: err.Error()}, s.pause(ctx, k, cause)
	case fault.Is(err, fault.Invalid):
		return KeyTest{}, fault.New(fault.Invalid, "%s can test a key only with a hotel; link one first", provider.Title)
	case err != nil:
		return KeyTest{}, err
	}
	return KeyTest{OK: true, Message: provider.Title + " accepted the key"},
		s.change(ctx, actor.Account, func(tx *store.Tx) error { return s.resume(ctx, tx, actor.Account, name) })
}

func adminsProvider(actor account.Actor, name string) (*source.Provider, error) {
	if err := actor.Require(account.Admin); err != nil {
		return nil, err
	}
	return providerNamed(name)
}

// change is a transaction on an account's keys, links or plans. Its budgets are dealt out anew after it.
func (s *Service) change(ctx context.Context, accountID ident.ID, work func(*store.Tx) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := LockAccount(ctx, tx, accountID); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE provider_keys SET deal_at = 0 WHERE account_id = $1`, accountID); err != nil {
			return err
		}
		return work(tx)
	})
}

// LockAccount comes first in each transaction that changes many of an account's links or schedules.
func LockAccount(ctx context.Context, tx *store.Tx, accountID ident.ID) error {
	_, err := store.Values[ident.ID](ctx, tx, store.Unscoped, `SELECT id FROM accounts WHERE id = $1 FOR NO KEY UPDATE`, accountID)
	return err
}
