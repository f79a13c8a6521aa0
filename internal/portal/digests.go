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
func (v *visit) recipient() ident.ID { return ident.Parse(v.Query("recipient")) }

// recipients adds the forms behind "Where alerts go". A refused test shows on the page that lists them.
func (p *Portal) recipients(digests *digest.Service, list handler) {
	const path = "/hotels/{hotel}" + alertsPath + "/recipient"
	show := func(v *visit) (err error) {
		page := recipientPage{CanMail: digests.CheckMailServer() == nil}
		page.Schedule = digest.Schedule{Frequency: digest.Daily, Hour: 7}
		if v.recipient() != 0 {
			if page.Recipient, err = digests.Recipient(v.ctx, v.Actor, v.recipient()); err != nil {
				return err
			}
		}
		if page.Rule, err = p.alertRuleToSave(v); err != nil {
			return err
		}
		return v.render("recipient", page)
	}
	p.form("/hotels/{hotel}"+alertsPath+"/webhook", admins, func(v *visit) error {
		rule, err := p.alertRuleToSave(v)
		if err != nil {
			return err
		}
		rule.WebhookURL = v.text("webhookUrl")
		if _, err := p.Hotels.SetAlertRule(v.ctx, v.Actor, v.Hotel.ID, rule); err != nil {
			return err
		}
		return v.done(v.At(alertsPath), "The webhook URL is saved.")
	}, show)
	p.page("GET "+path, members, show)
	p.form(path, members, func(v *visit) error {
		wanted := digest.Subscription{Email: v.text("email"), Schedule: digest.Schedule{
			Frequency: digest.Frequency(v.text("frequency")), Weekday: digest.Weekday(v.text("weekday")), Hour: v.number("hour"),
		}}
		if v.mistake != nil {
			return v.mistake
		}
		save, id := digests.Add, v.Hotel.ID
		if v.recipient() != 0 {
			save, id = digests.Change, v.recipient()
		}
		saved, err := save(v.ctx, v.Actor, id, wanted)
		if err != nil {
			return err
		}
		return v.done(v.At(alertsPath), "The digest for %s is set: %s.", saved.Email, saved.InWords())
	}, show)
	p.form(path+"/test", members, func(v *visit) error {
		if err := digests.SendTest(v.ctx, v.Actor, v.recipient()); err != nil {
			return err
		}
		return v.done(v.At(alertsPath), "The mail server has taken the test digest.")
	}, list)
	p.form(path+"/remove", members, func(v *visit) error {
		if err := digests.Delete(v.ctx, v.Actor, v.recipient()); err != nil {
			return err
		}
		return v.done(v.At(alertsPath), "The recipient is removed.")
	}, list)
}

// alertRuleToSave is the hotel's rule or, if it has none, the default one turned on.
func (p *Portal) alertRuleToSave(v *visit) (hotel.AlertRule, error) {
	setup, err := p.Hotels.Setup(v.ctx, v.Actor, v.Hotel.ID)
	if err != nil {
		return hotel.AlertRule{}, err
	}
	rule, err := p.Hotels.AlertRule(v.ctx, v.Actor, v.Hotel.ID)
	rule.Enabled = rule.Enabled || !setup.HasRule()
	return rule, err
}

func (p *Portal) digestPreview(digests *digest.Service) {
	const path = "/hotels/{hotel}" + alertsPath + "/digest"
	preview := func(v *visit) (digest.Preview, error) {
		if v.recipient() != 0 {
			return digests.Preview(v.ctx, v.Actor, v.recipient())
		}
		return digests.PreviewHotel(v.ctx, v.Actor, v.Hotel.ID)
	}
	p.page("GET "+path, members, func(v *visit) error {
		letter, err := preview(v)
		if err != nil {
			return err
		}
		v.w.Header().Set("Content-Security-Policy", contentSecurityPolicy+"; frame-src 'self'")
		return v.render("digest", letter)
	})
	p.page("GET "+path+"/letter", members, func(v *visit) error {
		letter, err := preview(v)
		if err != nil {
			return err
		}
		v.w.Header().Set("Content-Security-Policy", letterPolicy)
		v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
		// Its links lead to pages that refuse to be framed.
		_, _ = io.WriteString(v.w, strings.Replace(letter.HTML, "<head>", `<head><base target="_top">`, 1)) // the browser has gone
		return nil
	})
}
