package portal

import (
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// actionWords say an action, such as provider_key.saved, as the pages do.
var actionWords = strings.NewReplacer("provider_key.budget_", "source budget ", "provider_key", "source key", "user.role_", "role ", "url", "URL", "token", "API token", ".", " ")

// AuditLog adds the administrators' page of who changed what.
func (p *Portal) AuditLog() {
	const path = "/settings/audit"
	type row struct {
		account.AuditEntry
		What string
	}
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Audit log", Path: path, Role: admins})
	p.page("GET "+path, admins, func(req *request) error {
		log, err := p.Accounts.AuditLog(req.ctx, req.Actor, req.listPage(50))
		if err != nil {
			return err
		}
		return req.render("audit", store.MapList(log, func(e *account.AuditEntry) row { return row{*e, label(actionWords.Replace(string(e.Action)))} }))
	})
}
