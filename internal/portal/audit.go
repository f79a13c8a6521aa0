package portal

import (
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

// AuditLog adds the administrators' page of who changed what.
func (p *Portal) AuditLog() {
	const path = "/settings/audit"
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Audit log", Path: path})
	p.page("GET "+path, admins, p.showAuditLog)
}

// actionWords turn an action, such as provider_key.saved, into the words that the pages use.
var actionWords = strings.NewReplacer(
	"provider_key.budget_", "source budget ",
	"provider_key", "source key",
	"user.role_", "role ",
	"user.hotels_", "user’s hotels ",
	"sign_on", "single sign-on",
	"url", "URL",
	"token", "API token",
	".", " ",
)

type auditRow struct {
	account.AuditEntry
	What string
}

func (p *Portal) showAuditLog(req *request) error {
	log, err := p.Accounts.AuditLog(req.ctx, req.Actor, req.listPage(50))
	if err != nil {
		return err
	}

	rows := store.MapList(log, func(entry *account.AuditEntry) auditRow {
		return auditRow{AuditEntry: *entry, What: label(actionWords.Replace(string(entry.Action)))}
	})
	return req.render("audit", rows)
}
