package account

import (
	"context"
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Action is a kind of change in the audit log, such as signing_key.replaced.
type Action string

// AuditEntry says who changed what.
type AuditEntry struct {
	ID     ident.ID       `json:"id"`
	At     chrono.Instant `json:"at"`
	Actor  string         `json:"actor" doc:"The user's e-mail address."`
	Action Action         `json:"action" example:"signing_key.replaced"`
	Detail string         `json:"detail"`
	Hotel  ident.ID       `json:"hotelId,omitzero" doc:"If the change was to one hotel."`
}

var auditLog = store.Table[AuditEntry]{
	Name:   "audit_log",
	Select: "id, at, actor, action, detail, hotel_id",
	Columns: func(e *AuditEntry) []any {
		return []any{&e.ID, &e.At, &e.Actor, &e.Action, &e.Detail, &e.Hotel}
	},
	ID: func(e *AuditEntry) ident.ID { return e.ID },
}

// Audit records a change to the account, in the transaction that makes it. The detail must hold no secret.
func (a Actor) Audit(
	ctx context.Context, tx *store.Tx, at chrono.Instant, action Action, detail string, args ...any,
) error {
	const noHotel = 0
	return a.AuditHotel(ctx, tx, at, noHotel, action, detail, args...)
}

// AuditHotel is Audit for a change to one hotel, which that hotel's administrators see too.
func (a Actor) AuditHotel(
	ctx context.Context, tx *store.Tx, at chrono.Instant, hotel ident.ID, action Action, detail string, args ...any,
) error {
	// The detail may quote a seller's label, and PostgreSQL stores no NUL in text.
	detail = strings.ReplaceAll(fmt.Sprintf(detail, args...), "\x00", "\uFFFD")

	_, err := tx.Insert(ctx, `
		INSERT INTO audit_log (id, account_id, hotel_id, at, actor, action, detail)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		tx.NewID(), a.Account, hotel, at, a.Name, action, detail)
	if err != nil {
		return fmt.Errorf("writing the audit log: %w", err)
	}
	return nil
}

// AuditLog lists the changes, newest first. An administrator of some hotels sees only the changes to those.
func (s *Service) AuditLog(ctx context.Context, actor Actor, page store.Page) (store.List[AuditEntry], error) {
	if err := actor.Require(Admin); err != nil {
		return store.List[AuditEntry]{}, err
	}

	var where store.Where
	where.And("account_id = $account")
	where.AndIf(actor.Limited, "hotel_id IN ($hotels)")
	return auditLog.List(ctx, s.DB, actor.Scope(), where, store.Order{}, page)
}
