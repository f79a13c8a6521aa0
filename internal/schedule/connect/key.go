package connect

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/providers"
	"github.com/stayparity/stayparity/internal/store"
)

// key is an account's credentials at one provider, with its budget.
type key struct {
	account      ident.ID
	providerName string
	version      ident.ID // new with each replacement, so that the old one's failure pauses nothing
	sealed       []byte
	savedAt      chrono.Instant

	budget     int
	needed     int // the least budget that reads every stay in range this month
	projected  int // the reads that it will have made by the month's end
	allocateAt chrono.Instant

	pausedFor   source.Cause
	pausedAt    chrono.Instant
	pausedUntil chrono.Instant
}

var keys = store.Table[key]{
	Name: "provider_keys",
	Select: `account_id, provider, version, credentials, saved_at,
		budget, needed, projected, allocate_at,
		paused_for, paused_at, paused_until`,
	Columns: func(k *key) []any {
		return []any{
			&k.account, &k.providerName, &k.version, &k.sealed, &k.savedAt,
			&k.budget, &k.needed, &k.projected, &k.allocateAt,
			&k.pausedFor, &k.pausedAt, &k.pausedUntil,
		}
	},
}

// ofKey finds a key's own row, its links or its spend. The provider's name is the first argument.
const ofKey = ` WHERE account_id = $account AND provider = $1 `

func (k *key) scope() store.Scope { return store.AccountScope(k.account) }

func (k *key) provider() *source.Provider { return providers.Named(k.providerName) }

// loadKeys gives an account's keys by the names of their providers.
func loadKeys(ctx context.Context, q store.Querier, scope store.Scope) (map[string]*key, error) {
	all, err := keys.All(ctx, q, scope, `WHERE account_id = $account`)
	if err != nil {
		return nil, fmt.Errorf("loading the provider keys: %w", err)
	}

	byProvider := make(map[string]*key, len(all))
	for i := range all {
		byProvider[all[i].providerName] = &all[i]
	}
	return byProvider, nil
}

// lockKeys comes first in each transaction that changes many of an account's links or schedules, so that two of
// them cannot deadlock.
func lockKeys(ctx context.Context, tx *store.Tx, scope store.Scope) ([]key, error) {
	all, err := keys.All(ctx, tx, scope, `WHERE account_id = $account ORDER BY provider FOR NO KEY UPDATE`)
	if err != nil {
		return nil, fmt.Errorf("locking the provider keys: %w", err)
	}
	return all, nil
}

// findKey loads a key that the user needs, or says how to get one.
func findKey(ctx context.Context, q store.Querier, scope store.Scope, provider *source.Provider) (*key, error) {
	k, err := keys.One(ctx, q, scope, ofKey, provider.Name)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.New(fault.Invalid,
			"there is no key for %s yet; an administrator enters one under Source keys", provider.Title)
	}
	if err != nil {
		return nil, fmt.Errorf("loading a provider key: %w", err)
	}
	return &k, nil
}

func (s *Service) connect(k *key) (*source.Connection, error) {
	text, err := s.Box.Open(k.sealed)
	if err != nil {
		return nil, fmt.Errorf("decrypting a provider key: %w", err)
	}

	var credentials source.Values
	if json.Unmarshal([]byte(text), &credentials) != nil {
		return nil, errors.New("a stored provider key is damaged") // the decoder's message could quote it
	}
	return s.Network.Connect(k.provider(), credentials)
}

// providerToAdminister starts an operation on a key, which serves all of the account's hotels.
func providerToAdminister(actor account.Actor, name string) (*source.Provider, error) {
	if err := actor.RequireAllHotels(account.Admin); err != nil {
		return nil, err
	}
	return providerNamed(name)
}
