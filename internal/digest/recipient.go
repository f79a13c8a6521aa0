package digest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// leastGap keeps a very late digest from being followed at once by the next.
const leastGap = 4 * time.Hour

// Subscription is what a user says of any recipient.
type Subscription struct {
	Email string `json:"email" maxLength:"254"`
	Schedule
}

// Group is what a user says of a recipient that follows several hotels.
type Group struct {
	account.Selection
	Timezone string `json:"timezone,omitzero" example:"Europe/Prague" doc:"Of the hour, for several hotels."`
}

// State says whether a recipient's mails go out.
type State string

// The states.
const (
	Active       State = "active"
	Paused       State = "paused" // each of its hotels is deleted, has Alerting off or is out of its user's reach
	Unsubscribed State = "unsubscribed"
)

// Recipient is an address that follows one hotel, or a group.
type Recipient struct {
	ID    ident.ID `json:"id"`
	Hotel ident.ID `json:"hotelId,omitzero" doc:"Absent if it follows several hotels."`
	Subscription
	Group

	State     State          `json:"state" enum:"active,paused,unsubscribed"`
	NextAt    chrono.Instant `json:"nextAt,omitzero" doc:"When its next mail is due, or is tried again."`
	SentAt    chrono.Instant `json:"lastSentAt,omitzero"`
	LastError string         `json:"lastError,omitzero" doc:"Why the mail that is due has not gone out."`
}

// address is a person, as far as one account knows.
type address struct {
	account ident.ID
	email   string
}

// storedRecipient is a recipient with its place in time. Its State and NextAt are not set.
type storedRecipient struct {
	Recipient
	account      ident.ID
	addedAt      chrono.Instant
	dueAt        chrono.Instant
	retryAt      chrono.Instant
	servedSlot   chrono.Instant
	unsubscribed bool
}

const isUnsubscribed = `EXISTS (
	SELECT 1 FROM unsubscribed u WHERE u.account_id = recipients.account_id AND u.email = recipients.email)`

var recipients = store.Table[storedRecipient]{
	Name: "recipients",
	Select: `id, account_id, coalesce(hotel_id, 0), selection,
		email, frequency, weekday, hour, timezone,
		added_at, due_at, retry_at, served_slot, sent_at, last_error, ` + isUnsubscribed,
	Columns: func(r *storedRecipient) []any {
		return []any{
			&r.ID, &r.account, &r.Hotel, store.JSON(&r.Selection),
			&r.Email, &r.Frequency, &r.Weekday, &r.Hour, &r.Timezone,
			&r.addedAt, &r.dueAt, &r.retryAt, &r.servedSlot, &r.SentAt, &r.LastError, &r.unsubscribed,
		}
	},
}

func (r *storedRecipient) address() address { return address{account: r.account, email: r.Email} }

func (r *storedRecipient) zone() *time.Location {
	zone, _ := hotel.LoadZone(r.Timezone) // checked when saved
	return zone
}

// followed is the hotels that the recipient was given.
func (r *storedRecipient) followed() account.Selection {
	if r.Hotel != 0 {
		return account.Selection{Hotels: []ident.ID{r.Hotel}}
	}
	return r.Selection
}

// hotels is those that its mail is about now, within a scope. That leaves out those which the address's own
// user does not reach and, from a digest, those whose Alerting is off.
func (r *storedRecipient) hotels(ctx context.Context, q store.Querier, within store.Scope) ([]hotel.Setup, error) {
	scope, err := r.followed().Scope(ctx, q, r.account)
	if err != nil {
		return nil, err
	}
	followed, err := hotel.All(ctx, q, scope)
	if err != nil {
		return nil, err
	}
	user, isUser, err := account.FindUser(ctx, q, r.account, r.Email)
	if err != nil {
		return nil, err
	}

	var ids []ident.ID
	for _, h := range followed {
		if !isUser || user.Scope().Reaches(h.Account, h.ID) {
			ids = append(ids, h.ID)
		}
	}
	setups, err := hotel.Setups(ctx, q, within, ids)
	if err != nil || r.IsReport() {
		return setups, err
	}
	return slices.DeleteFunc(setups, func(setup hotel.Setup) bool { return setup.IsOff() }), nil
}

func (r *storedRecipient) show(ctx context.Context, q store.Querier) (Recipient, error) {
	shown := r.Recipient
	if r.unsubscribed {
		shown.State = Unsubscribed
		return shown, nil
	}

	hotels, err := r.hotels(ctx, q, store.AccountScope(r.account))
	if err != nil {
		return Recipient{}, err
	}
	shown.State = Paused
	if len(hotels) > 0 {
		shown.State, shown.NextAt = Active, max(r.dueAt, r.retryAt)
	}
	return shown, nil
}

// save works out when the next mail is due, and stores the recipient.
func (r *storedRecipient) save(ctx context.Context, tx *store.Tx, now chrono.Instant) error {
	r.dueAt = r.next(now, r.servedSlot, max(r.addedAt, r.SentAt.Add(leastGap)), r.zone())

	_, err := tx.Insert(ctx, `
		INSERT INTO recipients (
			id, account_id, hotel_id, email, selection, frequency, weekday, hour, timezone,
			added_at, due_at, retry_at, served_slot, sent_at, last_error)
		VALUES ($1, $2, nullif(CAST($3 AS BIGINT), 0), $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
		ON CONFLICT (id) DO UPDATE SET
			(selection, frequency, weekday, hour, timezone) = ($5, $6, $7, $8, $9),
			(added_at, due_at, retry_at, served_slot, sent_at, last_error) = ($10, $11, $12, $13, $14, $15)`,
		r.ID, r.account, r.Hotel, r.Email, store.JSON(&r.Selection), r.Frequency, r.Weekday, r.Hour, r.Timezone,
		r.addedAt, r.dueAt, r.retryAt, r.servedSlot, r.SentAt, r.LastError)
	if err != nil {
		return fmt.Errorf("storing a recipient: %w", err)
	}
	return nil
}

// findRecipient is how an operation on a recipient starts. One that follows a hotel which the actor does not
// reach is missing, and a lesser role is refused. In a transaction, it is locked.
func findRecipient(
	ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID,
) (*storedRecipient, error) {
	r, err := recipients.One(ctx, q, actor.Scope(), `WHERE id = $1 AND account_id = $account FOR UPDATE`, id)
	if err != nil {
		return nil, store.OrMissing(fmt.Errorf("loading a recipient: %w", err), "recipient")
	}
	if err := account.DropDeleted(ctx, q, actor.Account, &r.Selection); err != nil {
		return nil, err
	}
	if !actor.Covers(r.followed()) {
		return nil, fault.Missing("recipient")
	}
	return &r, actor.Require(role)
}
