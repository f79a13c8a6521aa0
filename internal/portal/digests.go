package portal

import (
	"fmt"
	"io"
	"strings"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/hotel"
)

// letterPolicy lets a mail keep its inline styles, and do nothing else.
const letterPolicy = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; frame-ancestors 'self'"

type recipientPage struct {
	digest.Recipient
	CanMail bool
	Rule    hotel.AlertRule // a webhook URL is added on the same page
}

// Weekdays lists the days that a weekly digest can go out on.
func (recipientPage) Weekdays() (days []option) {
	for _, day := range digest.Weekdays {
		days = append(days, option{string(day), label(day)})
	}
	return days
}

// Hours lists the hours of a day.
func (recipientPage) Hours() (hours []option) {
	for hour := range 24 {
		hours = append(hours, option{fmt.Sprint(hour), fmt.Sprintf("%02d:00", hour)})
	}
	return hours
}

// recipient is the one that the URL names, or zero.
func (req *request) recipient() ident.ID { return ident.Parse(req.Query("recipient")) }

// recipients adds the forms behind "Where alerts go". A refused test shows on the page that lists them.
func (p *Portal) recipients(digests *digest.Service, list handler) {
	const path = "/hotels/{hotel}" + alertsPath + "/recipient"
	show := func(req *request) (err error) {
		page := recipientPage{CanMail: digests.CheckMailServer() == nil}
		page.Schedule = digest.Schedule{Frequency: digest.Daily, Hour: 7}
		if req.recipient() != 0 {
			if page.Recipient, err = digests.Recipient(req.ctx, req.Actor, req.recipient()); err != nil {
				return err
			}
		}
		if page.Rule, err = p.alertRuleToSave(req); err != nil {
			return err
		}
		return req.render("recipient", page)
	}
	p.form("/hotels/{hotel}"+alertsPath+"/webhook", admins, func(req *request) error {
		rule, err := p.alertRuleToSave(req)
		if err != nil {
			return err
		}
		rule.WebhookURL = req.text("webhookUrl")
		if _, err := p.Hotels.SetAlertRule(req.ctx, req.Actor, req.Hotel.ID, rule); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "The webhook URL is saved.")
	}, show)
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		wanted := digest.Subscription{Email: req.text("email"), Schedule: digest.Schedule{
			Frequency: digest.Frequency(req.text("frequency")), Weekday: digest.Weekday(req.text("weekday")), Hour: req.number("hour"),
		}}
		if req.fieldError != nil {
			return req.fieldError
		}
		save, id := digests.Add, req.Hotel.ID
		if req.recipient() != 0 {
			save, id = digests.Change, req.recipient()
		}
		saved, err := save(req.ctx, req.Actor, id, wanted)
		if err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "The digest for %s is set: %s.", saved.Email, saved.InWords())
	}, show)
	p.form(path+"/test", members, func(req *request) error {
		if err := digests.SendTest(req.ctx, req.Actor, req.recipient()); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "The mail server has taken the test digest.")
	}, list)
	p.form(path+"/remove", members, func(req *request) error {
		if err := digests.Delete(req.ctx, req.Actor, req.recipient()); err != nil {
			return err
		}
		return req.redirectWithNotice(req.At(alertsPath), "The recipient is removed.")
	}, list)
}

// alertRuleToSave is the hotel's rule or, if it has none, the default one turned on.
func (p *Portal) alertRuleToSave(req *request) (hotel.AlertRule, error) {
	setup, err := p.Hotels.Setup(req.ctx, req.Actor, req.Hotel.ID)
	if err != nil {
		return hotel.AlertRule{}, err
	}
	rule, err := p.Hotels.AlertRule(req.ctx, req.Actor, req.Hotel.ID)
	rule.Enabled = rule.Enabled || !setup.HasRule()
	return rule, err
}

func (p *Portal) digestPreview(digests *digest.Service) {
	const path = "/hotels/{hotel}" + alertsPath + "/digest"
	preview := func(req *request) (digest.Preview, error) {
		if req.recipient() != 0 {
			return digests.Preview(req.ctx, req.Actor, req.recipient())
		}
		return digests.PreviewHotel(req.ctx, req.Actor, req.Hotel.ID)
	}
	p.page("GET "+path, members, func(req *request) error {
		letter, err := preview(req)
		if err != nil {
			return err
		}
		req.w.Header().Set("Content-Security-Policy", contentSecurityPolicy+"; frame-src 'self'")
		return req.render("digest", letter)
	})
	p.page("GET "+path+"/letter", members, func(req *request) error {
		letter, err := preview(req)
		if err != nil {
			return err
		}
		req.w.Header().Set("Content-Security-Policy", letterPolicy)
		req.w.Header().Set("Content-Type", "text/html; charset=utf-8")
		// Its links lead to pages that refuse to be framed.
		_, _ = io.WriteString(req.w, strings.Replace(letter.HTML, "<head>", `<head><base target="_top">`, 1)) // the browser has gone
		return nil
	})
}
