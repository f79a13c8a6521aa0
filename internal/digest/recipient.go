// Package digest e-mails hotels what is new, worse, still open and fixed, each day or week.
package digest

import (
	"context"
	"log/slog"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// MaxRecipients is how many addresses one hotel's digest may go to.
const MaxRecipients = 50

// leastGap keeps a very late digest from being followed at once by the next.
const leastGap = 4 * time.Hour

// Service is the operations on digests.
type Service struct {
	DB     *store.DB
	Box    *secret.Box
	Hotels *hotel.Service
	Mailer *mail.Mailer // nil without a mail server
	Portal mail.Links
	Now    chrono.Clock
	Log    *slog.Logger
}

// Subscription is what a user says of a recipient.
type Subscription struct {
	Email string `json:"email" maxLength:"254"`
	Schedule
}

// State says whether a recipient's digests go out.
type State string

// The states.
const (
	Active       State = "active"
	Paused       State = "paused" // the hotel's Alerting is off
	Unsubscribed State = "unsubscribed"
)

// Recipient is one address on one hotel's list.
type Recipient struct {
	ID    ident.ID `json:"id"`
	Hotel ident.ID `json:"hotelId"`
	Subscription
	State     State          `json:"state" enum:"active,paused,unsubscribed" doc:"Paused while the hotel's Alerting is off."`
	NextAt    chrono.Instant `json:"nextAt,omitzero" doc:"When its next digest is due, or is tried again."`
	SentAt    chrono.Instant `json:"lastSentAt,omitzero"`
	LastError string         `json:"lastError,omitzero" doc:"Why the digest that is due has not gone out."`
}

// entry is a recipient with its place in time, and what that depends on of its hotel.
type entry struct {
	Recipient
	account                                               ident.ID
	place                                                 hotel.Details
	alerts                                                hotel.Alerts
	addedAt, dueAt, heldUntil, servedSlot, unsubscribedAt chrono.Instant
}

var entries = store.Table[entry]{
	Name: "recipients r JOIN hotels h ON h.id = r.hotel_id",
	Select: `r.id, hotel_id, r.account_id, email, frequency, weekday, hour, added_at, due_at, held_until, served_slot, sent_at,
		last_error, unsubscribed_at, h.name, h.timezone, ` + hotel.AlertsColumns,
	Columns: func(e *entry) []any {
		return append([]any{&e.ID, &e.Hotel, &e.account, &e.Email, &e.Frequency, &e.Weekday, &e.Hour, &e.addedAt, &e.dueAt, &e.heldUntil,
			&e.servedSlot, &e.SentAt, &e.LastError, &e.unsubscribedAt, &e.place.Name, &e.place.Timezone}, e.alerts.Columns()...)
	},
}

// A hotel with no alert rule yet has not turned anything off.
func (e *entry) paused() bool { return e.alerts.HasRule() && !e.alerts.Rule().Enabled }

func (e *entry) shown() Recipient {
	r := e.Recipient
	switch {
	case e.unsubscribedAt != 0:
		r.State = Unsubscribed
	case e.paused():
		r.State = Paused
	default:
		r.State, r.NextAt = Active, max(e.dueAt, e.heldUntil)
	}
	return r
}

// plan works out when the next digest is due, and stores the entry.
func (e *entry) plan(ctx context.Context, tx *store.Tx, now chrono.Instant) error {
	e.dueAt = e.next(now, e.servedSlot, max(e.addedAt, e.SentAt.Add(leastGap)), e.place.Zone())
	_, err := tx.Insert(ctx, `
		INSERT INTO recipients (id, hotel_id, account_id, email, frequency, weekday, hour, added_at, planned_in, due_at, held_until, served_slot, sent_at, last_error)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (id) DO UPDATE SET (frequency, weekday, hour, added_at, planned_in, due_at, held_until, served_slot, sent_at, last_error)
			= ($5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
		e.ID, e.Hotel, e.account, e.Email, e.Frequency, e.Weekday, e.Hour, e.addedAt, e.place.Timezone, e.dueAt, e.heldUntil, e.servedSlot, e.SentAt, e.LastError)
	return err
}

// CheckMailServer says, in words for users, when digests cannot be sent at all.
func (s *Service) CheckMailServer() error {
	if s.Mailer == nil {
		return fault.New(fault.Invalid, "this server cannot send e-mail: whoever runs it must give it a mail server with --smtp-url")
	}
	return nil
}

func (sub Subscription) cleaned() (Subscription, error) {
	email, err := account.ParseEmail(sub.Email)
	if err != nil {
		return sub, err
	}
	if sub.Email = email; sub.Frequency == Daily {
		sub.Weekday = ""
	}
	return sub, sub.validate()
}

// Recipients is all of a hotel's, by address.
func (s *Service) Recipients(ctx context.Context, actor account.Actor, hotelID ident.ID) ([]Recipient, error) {
	if _, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID); err != nil {
		return nil, err
	}
	all, err := entries.All(ctx, s.DB, store.Unscoped, `WHERE hotel_id = $1 ORDER BY email`, hotelID)
	return store.MapList(store.List[entry]{Items: all}, (*entry).shown).Items, err
}

// Recipient finds one of the actor's recipients.
func (s *Service) Recipient(ctx context.Context, actor account.Actor, id ident.ID) (Recipient, error) {
	e, err := find(ctx, s.DB, actor, id, "")
	return e.shown(), err
}

const locked = " FOR UPDATE OF r"

func find(ctx context.Context, q store.Querier, actor account.Actor, id ident.ID, locking string) (entry, error) {
	e, err := entries.One(ctx, q, store.Unscoped, `WHERE r.id = $1 AND r.account_id = $2`+locking, id, actor.Account)
	if err != nil {
		return entry{}, store.OrMissing(err, "recipient")
	}
	return e, actor.Require(account.Member)
}

// Add puts an address on a hotel's list. Its first digest comes at the next scheduled time.
func (s *Service) Add(ctx context.Context, actor account.Actor, hotelID ident.ID, sub Subscription) (Recipient, error) {
	var e entry
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		setup, err := hotel.LockSetup(ctx, tx, actor, account.Member, hotelID)
		if err != nil {
			return err
		}
		if err := s.CheckMailServer(); err != nil {
			return err
		}
		count, err := store.Value[int](ctx, tx, store.Unscoped, `SELECT count(*) FROM recipients WHERE hotel_id = $1`, hotelID)
		if err != nil {
			return err
		}
		if count >= MaxRecipients {
			return fault.New(fault.Invalid, "a hotel's digest may have at most %d recipients", MaxRecipients)
		}
		e = entry{Recipient: Recipient{ID: tx.NewID(), Hotel: hotelID}, account: actor.Account, place: setup.Details, alerts: setup.Alerts}
		return s.save(ctx, tx, actor, &e, sub, "recipient.added")
	})
	return e.shown(), err
}

// Change replaces a recipient's address and schedule. Another address starts afresh, as if it were added.
func (s *Service) Change(ctx context.Context, actor account.Actor, id ident.ID, sub Subscription) (Recipient, error) {
	var e entry
	err := s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if e, err = find(ctx, tx, actor, id, locked); err != nil {
			return err
		}
		return s.save(ctx, tx, actor, &e, sub, "recipient.changed")
	})
	return e.shown(), err
}

func (s *Service) save(ctx context.Context, tx *store.Tx, actor account.Actor, e *entry, sub Subscription, action account.Action) error {
	sub, err := sub.cleaned()
	if err != nil || sub == e.Subscription {
		return err
	}
	now := s.Now()
	if sub.Email != e.Email {
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM recipients WHERE id = $1`, e.ID); err != nil {
			return err
		}
		*e = entry{Recipient: Recipient{ID: e.ID, Hotel: e.Hotel}, account: e.account, place: e.place, alerts: e.alerts, addedAt: now}
	}
	e.Subscription = sub
	if err := e.plan(ctx, tx, now); store.IsDuplicate(err) {
		return fault.Field("email", "%s is already on this hotel's list", sub.Email)
	} else if err != nil {
		return err
	}
	return actor.Audit(ctx, tx, now, action, "%s: %s, %s", e.place.Name, e.Email, e.InWords())
}

// Delete takes a recipient off its hotel's list.
func (s *Service) Delete(ctx context.Context, actor account.Actor, id ident.ID) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		e, err := find(ctx, tx, actor, id, locked)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM recipients WHERE id = $1`, id); err != nil {
			return err
		}
		return actor.Audit(ctx, tx, s.Now(), "recipient.deleted", "%s: %s", e.place.Name, e.Email)
	})
}
