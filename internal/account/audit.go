package account

import (
	"context"
	"fmt"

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
}

var auditLog = store.Table[AuditEntry]{
	Name: "audit_log", Select: "id, at, actor, action, detail",
	Columns: func(e *AuditEntry) []any { return []any{&e.ID, &e.At, &e.Actor, &e.Action, &e.Detail} },
	ID:      func(e *AuditEntry) ident.ID { return e.ID },
}

// Audit records a change in the transaction that makes it. The detail must hold no secret.
func (a Actor) Audit(ctx context.Context, tx *store.Tx, at chrono.Instant, action Action, detail string, args ...any) error {
	_, err := tx.Insert(ctx, `INSERT INTO audit_log (id, account_id, at, actor, action, detail) VALUES ($1, $2, $3, $4, $5, $6)`,
		tx.NewID(), a.Account, at, a.Name, action, fmt.Sprintf(detail, args...))
	return err
}

// AuditLog lists the account's changes, newest first, for administrators.
func (s *Service) AuditLog(ctx context.Context, actor Actor, page store.Page) (store.List[AuditEntry], error) {
	if err := actor.Require(Admin); err != nil {
		return store.List[AuditEntry]{}, err
	}
	var where store.Where
	where.And("account_id = ?", actor.Account)
	return auditLog.List(ctx, s.DB, store.Unscoped, where, store.Order{}, page)
}
