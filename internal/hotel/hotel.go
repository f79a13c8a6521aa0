// Package hotel holds an account's hotels and their settings.
package hotel

import (
	"context"
	"fmt"
	"regexp"
	"sync"
	"time"
	_ "time/tzdata" // the binary must know every zone on any machine

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// MaxHotels is how many hotels one account may have.
const MaxHotels = 5000

// Service is the operations on hotels. Settings that change findings are set through the monitor.
type Service struct {
	DB     *store.DB
	Box    *secret.Box
	Egress egress.Policy
	Now    chrono.Clock
}

// Details is what a user says of a hotel.
type Details struct {
	Name     string         `json:"name" maxLength:"200"`
	Currency money.Currency `json:"currency" example:"EUR" doc:"ISO 4217."`
	Timezone string         `json:"timezone" example:"Europe/Prague" doc:"An IANA time zone. It says when a night has passed."`
}

// Hotel is one property.
type Hotel struct {
	ID ident.ID `json:"id"`
	Details
	Account ident.ID       `json:"-"`
	ReadAt  chrono.Instant `json:"lastReadAt,omitzero" doc:"The time of its newest reading."`
	Open    OpenCounts     `json:"openFindings"`
}

// Scope is this hotel alone. Only a hotel that was found within an actor's scope is ever loaded.
func (h Hotel) Scope() store.Scope { return store.HotelsScope(h.Account, h.ID) }

// OpenCounts is a hotel's open findings by trust.
type OpenCounts struct {
	Confirmed int `json:"confirmed"`
	SeenTwice int `json:"seenTwice"`
	SeenOnce  int `json:"seenOnce"`
}

// Table reads hotels. Whoever uses it answers for staying within an account.
var Table = store.Table[Hotel]{
	Name: "hotels", Select: "id, account_id, name, currency, timezone, read_at, open_confirmed, open_seen_twice, open_seen_once",
	Columns: func(h *Hotel) []any {
		return []any{&h.ID, &h.Account, &h.Name, &h.Currency, &h.Timezone, &h.ReadAt, &h.Open.Confirmed, &h.Open.SeenTwice, &h.Open.SeenOnce}
	},
	ID: func(h *Hotel) ident.ID { return h.ID },
}

var (
	zones sync.Map // loading one reads and parses a file
	// Files such as posix/Europe/Prague and localtime load on some machines, and would mean UTC on the rest.
	zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*)*$`)
)

func loadZone(name string) (*time.Location, error) {
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" || !zoneName.MatchString(name) {
		return time.UTC, fault.Field("timezone", "%.60q is not an IANA time zone, such as Europe/Prague", name)
	}
	zones.Store(name, zone)
	return zone, nil
}

// Zone is the hotel's time zone.
func (d Details) Zone() *time.Location {
	zone, _ := loadZone(d.Timezone) // checked when saved
	return zone
}

// Today is the date at the hotel.
func (d Details) Today(now chrono.Instant) chrono.Date { return now.Date(d.Zone()) }

// Validate names the first field that is wrong.
func (d Details) Validate() error {
	if err := fault.CheckName("name", d.Name); err != nil {
		return err
	}
	if !d.Currency.Valid() {
		return fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	}
	_, err := loadZone(d.Timezone)
	return err
}

// Create adds a hotel to the actor's account.
func (s *Service) Create(ctx context.Context, actor account.Actor, details Details) (Hotel, error) {
	if err := actor.Require(account.Member); err != nil {
		return Hotel{}, err
	}
	if err := details.Validate(); err != nil {
		return Hotel{}, err
	}
	h := Hotel{ID: s.DB.NewID(), Account: actor.Account, Details: details}
	added, err := s.DB.Insert(ctx, `
		INSERT INTO hotels (id, account_id, name, currency, timezone)
		SELECT $1, $2, $3, $4, $5 WHERE (SELECT count(*) FROM hotels WHERE account_id = $2) < $6`,
		h.ID, h.Account, h.Name, h.Currency, h.Timezone, MaxHotels)
	if err == nil && added == 0 {
		err = fault.New(fault.Invalid, "an account may have at most %d hotels", MaxHotels)
	}
	return h, err
}

// Get finds one of the actor's hotels.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Hotel, error) {
	return Find(ctx, s.DB, actor, account.Member, id)
}

// Find is how an operation on a hotel starts: another account's is missing, and a lesser role is refused.
func Find(ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID) (Hotel, error) {
	h, err := Table.One(ctx, q, store.Unscoped, `WHERE id = $1 AND account_id = $2`, id, actor.Account)
	if err != nil {
		return Hotel{}, store.OrMissing(err, "hotel")
	}
	return h, actor.Require(role)
}

// List pages through the actor's hotels, newest first.
func (s *Service) List(ctx context.Context, actor account.Actor, page store.Page) (store.List[Hotel], error) {
	if err := actor.Require(account.Member); err != nil {
		return store.List[Hotel]{}, err
	}
	var where store.Where
	where.And("account_id = ?", actor.Account)
	return Table.List(ctx, s.DB, store.Unscoped, where, store.Order{}, page)
}

// All is every hotel of the actor's, by name.
func (s *Service) All(ctx context.Context, actor account.Actor) ([]Hotel, error) {
	if err := actor.Require(account.Member); err != nil {
		return nil, err
	}
	return Table.All(ctx, s.DB, store.Unscoped, `WHERE account_id = $1 ORDER BY lower(name), id`, actor.Account)
}

// Delete removes a hotel with its readings, findings and deliveries.
func (s *Service) Delete(ctx context.Context, actor account.Actor, id ident.ID) error {
	return store.RetryDeadlocks(func() error { return s.delete(ctx, actor, id) })
}

func (s *Service) delete(ctx context.Context, actor account.Actor, id ident.ID) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		h, err := Find(ctx, tx, actor, account.Admin, id)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM hotels WHERE id = $1`, id); err != nil {
			return fmt.Errorf("deleting a hotel: %w", err)
		}
		return actor.Audit(ctx, tx, s.Now(), "hotel.deleted", "%s", h.Name)
	})
}
