package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// Audit adds the route of the audit log.
func (a *API) Audit() {
	g := a.group("Audit log", "Who changed keys, URLs, rules and roles. For administrators.")

	handle(g, route{
		pattern: "GET /audit-log",
		id:      "listAuditLog",
		summary: "List the account's changes",
	}, func(ctx context.Context, actor account.Actor, in *store.Page) (store.List[account.AuditEntry], error) {
		return a.accounts.AuditLog(ctx, actor, *in)
	})
}
