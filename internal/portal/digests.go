package portal

import (
	"fmt"
	"io"
	"strings"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
)

// groupDigestsPath lists the recipients that follow several hotels. Those of one hotel are on its Alerts page.
const groupDigestsPath = "/settings/digests"

// letterPolicy lets a mail keep its inline styles, and do nothing else.
const letterPolicy = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; " +
	"frame-ancestors 'self'"

type groupDigestsPage struct {
	Recipients []digest.Recipient
	Hotels     selectionChoices
	CanMail    bool
}

type recipientPage struct {
	digest.Recipient
	CanMail bool
	Choices selectionChoices // for a group
	Rule    hotel.AlertRule  // for a hotel, whose webhook URL is added on the same page
}

// Weekdays lists the days that a weekly digest can go out on.
func (recipientPage) Weekdays() []option {
	var days []option
	for _, day := range digest.Weekdays {
		days = append(days, option{Value: string(day), Label: label(day)})
	}
	return days
}

// Hours lists the hours of a day.
func (recipientPage) Hours() []option {
	var hours []option
	for hour := range 24 {
		hours = append(hours, option{Value: fmt.Sprint(hour), Label: fmt.Sprintf("%02d:00", hour)})
	}
	return hours
}

// RecipientsPath is the page that lists recipients: the hotel's or, with none, the account's.
func (req *request) RecipientsPath() string {
	if req.r.PathValue("hotel") == "" {
		return groupDigestsPath
	}
	return req.At(alertsPath)
}

// IsOfGroup reports a page about recipients that follow several hotels.
func (req *request) IsOfGroup() bool { return req.RecipientsPath() == groupDigestsPath }

// recipient is the one that the URL names, or zero.
func (req *request) recipient() ident.ID { return ident.Parse(req.Query("recipient")) }

// digestPages holds what the handlers of recipients share.
type digestPages struct {
	*Portal
	digests *digest.Service
}

// digests adds the pages of recipients. showAlerts is the hotel's page that lists its own.
func (p *Portal) digests(digests *digest.Service, showAlerts handler) {
	d := digestPages{Portal: p, digests: digests}
	const ofHotel = "/hotels/{hotel}" + alertsPath

	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Group digests", Path: groupDigestsPath})
	p.page("GET "+groupDigestsPath, viewers, d.showGroups)
	p.form(ofHotel+"/webhook", admins, d.saveWebhookURL, d.showForm)

	d.addRoutes(ofHotel, showAlerts)
	d.addRoutes(groupDigestsPath, d.showGroups)
}

// addRoutes adds the forms and previews below a page that lists recipients.
func (d digestPages) addRoutes(listPath string, showList handler) {
	d.page("GET "+listPath+"/recipient", members, d.showForm)
	d.form(listPath+"/recipient", members, d.save, d.showForm)
	d.form(listPath+"/recipient/test", members, d.sendTest, showList)
	d.form(listPath+"/recipient/remove", members, d.remove, showList)

	d.page("GET "+listPath+"/digest", viewers, d.showPreview)
	d.page("GET "+listPath+"/digest/letter", viewers, d.showLetter)
}

func (d digestPages) showGroups(req *request) error {
	recipients, err := d.digests.GroupRecipients(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	hotels, err := d.selectionChoices(req)
	if err != nil {
		return err
	}

	page := groupDigestsPage{Recipients: recipients, Hotels: hotels, CanMail: d.digests.CheckMailServer() == nil}
	return req.render("groupdigests", page)
}

func (d digestPages) showForm(req *request) error {
	page := recipientPage{CanMail: d.digests.CheckMailServer() == nil}
	page.Schedule = digest.Schedule{Frequency: digest.Daily, Hour: 7}

	var err error
	if req.recipient() != 0 {
		if page.Recipient, err = d.digests.Recipient(req.ctx, req.Actor, req.recipient()); err != nil {
			return err
		}
	}

	if !req.IsOfGroup() {
		if page.Rule, _, err = d.storedAlertRule(req); err != nil {
			return err
		}
		return req.render("recipient", page)
	}

	if page.Choices, err = d.selectionChoices(req); err != nil {
		return err
	}
	if page.Timezone == "" && len(page.Choices.Hotels) > 0 {
		page.Timezone = page.Choices.Hotels[0].Timezone
	}
	return req.render("recipient", page)
}

func (d digestPages) save(req *request) error {
	wanted := digest.Subscription{Email: req.text("email")}
	wanted.Frequency = digest.Frequency(req.text("frequency"))
	wanted.Weekday = digest.Weekday(req.text("weekday"))
	wanted.Hour = req.number("hour")
	if req.fieldError != nil {
		return req.fieldError
	}

	selection, err := req.selection()
	if err != nil {
		return err
	}
	group := digest.Group{Selection: selection, Timezone: req.text("timezone")}

	var saved digest.Recipient
	switch {
	case req.recipient() != 0:
		saved, err = d.digests.Change(req.ctx, req.Actor, req.recipient(), wanted, group)
	case req.IsOfGroup():
		saved, err = d.digests.AddGroup(req.ctx, req.Actor, wanted, group)
	default:
		saved, err = d.digests.Add(req.ctx, req.Actor, req.Hotel.ID, wanted)
	}
	if err != nil {
		return err
	}

	if saved.State == digest.Unsubscribed {
		return req.redirectWithNotice(req.RecipientsPath(), "%s has unsubscribed, and gets nothing.", saved.Email)
	}
	what := "digest"
	if saved.IsReport() {
		what = "report"
	}
	return req.redirectWithNotice(req.RecipientsPath(), "The %s for %s is set: %s.", what, saved.Email, saved.InWords())
}

func (d digestPages) sendTest(req *request) error {
	if err := d.digests.SendTest(req.ctx, req.Actor, req.recipient()); err != nil {
		return err
	}
	return req.redirectWithNotice(req.RecipientsPath(), "The mail server has taken the test digest.")
}

func (d digestPages) remove(req *request) error {
	if err := d.digests.Delete(req.ctx, req.Actor, req.recipient()); err != nil {
		return err
	}
	return req.redirectWithNotice(req.RecipientsPath(), "The recipient is removed.")
}

// saveWebhookURL turns alerting on too, if the hotel has no rule yet.
func (d digestPages) saveWebhookURL(req *request) error {
	rule, hasRule, err := d.storedAlertRule(req)
	if err != nil {
		return err
	}

	rule.Enabled = rule.Enabled || !hasRule
	rule.WebhookURL = req.text("webhookUrl")
	if _, err := d.Hotels.SetAlertRule(req.ctx, req.Actor, req.Hotel.ID, rule); err != nil {
		return err
	}
	return req.redirectWithNotice(req.At(alertsPath), "The webhook URL is saved.")
}

// preview is the mail of the recipient that the URL names or, with none, a new recipient's first digest.
func (d digestPages) preview(req *request) (digest.Preview, error) {
	switch {
	case req.recipient() != 0:
		return d.digests.Preview(req.ctx, req.Actor, req.recipient())
	case req.IsOfGroup():
		return d.digests.PreviewGroup(req.ctx, req.Actor)
	}
	return d.digests.PreviewHotel(req.ctx, req.Actor, req.Hotel.ID)
}

func (d digestPages) showPreview(req *request) error {
	letter, err := d.preview(req)
	if err != nil {
		return err
	}

	req.w.Header().Set("Content-Security-Policy", contentSecurityPolicy+"; frame-src 'self'")
	return req.render("digest", letter)
}

func (d digestPages) showLetter(req *request) error {
	letter, err := d.preview(req)
	if err != nil {
		return err
	}

	// Its links lead to pages that refuse to be framed.
	html := strings.Replace(letter.HTML, "<head>", `<head><base target="_top">`, 1)

	req.w.Header().Set("Content-Security-Policy", letterPolicy)
	req.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(req.w, html) // it fails only if the browser has gone
	return nil
}

// recipientRow is what the template "recipient-row" takes.
type recipientRow struct {
	Page *view
	digest.Recipient
	Follows string // of a group
}

// RecipientRow pairs a recipient with the page that lists it.
func (v *view) RecipientRow(recipient digest.Recipient, follows string) recipientRow {
	return recipientRow{Page: v, Recipient: recipient, Follows: follows}
}
