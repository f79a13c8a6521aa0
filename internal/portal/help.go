package portal

import "slices"

// helpTopics says which part of the manual explains each page, by the names of their templates.
var helpTopics = map[string][]string{
	"guide.md#add-your-hotel":             {"newhotel", "hotel"},
	"guide.md#bring-in-prices":            {"prices", "sources", "connect"},
	"guide.md#work-through-the-checklist": {"checklist"},
	"guide.md#match-rooms-and-rate-plans": {"rooms", "rateplans"},
	"guide.md#add-taxes-and-fees":         {"taxes"},
	"guide.md#choose-where-alerts-go":     {"alerts", "alertrule", "alertcopy"},
	"guide.md#each-morning":               {"overview", "queue", "calendar", "night"},
	"guide.md#look-into-a-case":           {"case", "finding"},
	"guide.md#confirm-it-yourself":        {"confirm"},
	"guide.md#send-the-complaint":         {"evidence"},

	"accounts.md":                            {"team", "user", "tokens", "ownpassword", "audit"},
	"accounts.md#regions-and-who-sees-what":  {"regions", "region"},
	"accounts.md#single-sign-on":             {"signonsettings"},
	"alerts.md":                              {"destinations", "destination", "destinationform"},
	"alerts.md#when-it-does-not-get-through": {"failures"},
	"cases.md":                               {"groupqueue", "patterns", "pattern", "nopattern"},
	"cases.md#other-leaks":                   {"leaks"},
	"checks.md":                              {"check", "checklog", "nocheck", "enginesample"},
	"sources.md#a-saved-page":                {"savedpage"},
	"digests.md":                             {"recipient", "digest", "groupdigests"},
	"imports.md#exports":                     {"export"},
	"imports.md#history-and-undo":            {"pastimport"},
	"imports.md#importing":                   {"import", "imported"},
	"operations.md":                          {"status"},
	"portal.md#exchange-rates":               {"rates"},
	"report.md":                              {"report", "groupreport", "costs"},
	"sources.md#getting-a-key":               {"sourcekeys", "sourcekey"},
	"spreadsheets.md":                        {"preview"},
	"webhooks.md":                            {"webhooks", "deliveries"},
}

// helpFor is the address of a page's help, or else of the guide's start.
func helpFor(template string) string {
	for topic, templates := range helpTopics {
		if slices.Contains(templates, template) {
			return "/help/" + topic
		}
	}
	return "/help/guide.md"
}
