package portal

import (
	"encoding/json"
	"strings"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// actionWords say an action, such as provider_key.saved, as the pages do.
var actionWords = strings.NewReplacer("provider_key.budget_", "source budget ", "provider_key", "source key", "user.role_", "role ", "url", "URL", "token", "API token", ".", " ")

type auditRow struct {
	account.AuditEntry
	What string
	Rule *hotel.Rule // that a change left, which the log keeps as JSON after the hotel's name
}

func auditRowOf(entry *account.AuditEntry) auditRow {
	row, rule := auditRow{AuditEntry: *entry, What: label(actionWords.Replace(string(entry.Action)))}, hotel.Rule{}
	if at := strings.LastIndex(entry.Detail, ": {"); entry.Action == "alert_rule.changed" && at >= 0 && json.Unmarshal([]byte(entry.Detail[at+1:]), &rule) == nil {
		row.Detail, row.Rule = entry.Detail[:at], &rule
	}
	return row
}

// AuditLog adds the administrators' page of who changed what.
func (p *Portal) AuditLog() {
	const path = "/settings/audit"
	p.link(accountSettings, menuLink{Label: "Audit log", Path: path, Role: admins})
	p.page("GET "+path, admins, func(v *visit) error {
		log, err := p.Accounts.AuditLog(v.ctx, v.Actor, v.pageOf(50))
		if err != nil {
			return err
		}
		return v.render("audit", store.MapList(log, auditRowOf))
	})
}
