package portal

import (
	"fmt"
	"html/template"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
)

// view is what a template gets.
type view struct {
	*request
	Data    any // the page's own
	Now     chrono.Instant
	Flash   flash
	Refusal string
	Menus   menus
	Content template.HTML // for the frame
	Help    string        // the address of the page's part of the manual

	fieldCount int    // gives each field an id of its own
	formPath   string // of the form that is being drawn
}

func (req *request) newView(data any) (*view, error) {
	menus, err := req.menus()
	if err != nil {
		return nil, err
	}

	v := &view{request: req, Data: data, Now: req.portal.Now(), Menus: menus}
	if req.drawInto == nil {
		v.Flash = req.takeFlash()
	}
	if req.refusal != nil {
		v.Refusal = sentence(req.refusal.Error())
	}
	return v, nil
}

// Admin reports that the user is an administrator.
func (v *view) Admin() bool { return v.Actor.Role == account.Admin }

// CanEdit reports that the user is more than a viewer.
func (v *view) CanEdit() bool { return v.Actor.Role.Includes(account.Member) }

// Money writes a sum in the hotel's currency.
func (v *view) Money(sum money.Minor) string { return v.Hotel.Currency.Format(sum) }

// Decimal writes a sum in the hotel's currency for a form's field, which is empty for zero.
func (v *view) Decimal(sum money.Minor) string {
	if sum == 0 {
		return ""
	}
	return v.Hotel.Currency.Decimal(sum)
}

// Today is the date at the hotel.
func (v *view) Today() chrono.Date { return v.Now.Date(v.zone()) }

// Here is the page's own path and query.
func (v *view) Here() string { return v.r.URL.RequestURI() }

// With is the page's query with one parameter changed, from the start of its list.
func (v *view) With(name string, value any) string {
	query := v.r.URL.Query()
	query.Del("cursor")
	query.Set(name, fmt.Sprint(value))
	return "?" + query.Encode()
}

// pager is the links under a list. One that leads nowhere is empty.
type pager struct{ First, Next string }

// Pager takes the cursor of the list's next page.
func (v *view) Pager(next *string) pager {
	var links pager
	if v.Query("cursor") != "" {
		links.First = v.With("cursor", "")
	}
	if next != nil {
		links.Next = v.With("cursor", *next)
	}
	return links
}

// Time writes an instant in the hotel's time zone, or else in UTC.
func (v *view) Time(at chrono.Instant) string {
	return at.Time().In(v.zone()).Format("2 Jan 2006, 15:04 MST")
}

func (req *request) today() chrono.Date { return req.portal.Now().Date(req.zone()) }

func (req *request) zone() *time.Location {
	if req.Hotel == nil {
		return time.UTC
	}
	return req.Hotel.Zone()
}

// Ago says how long ago an instant was.
func (v *view) Ago(at chrono.Instant) string {
	const day = 24 * time.Hour

	age := v.Now.Sub(at)
	switch {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < 2*day:
		return prose.Count(int(age/time.Hour), "hour") + " ago"
	default:
		return prose.Count(int(age/day), "day") + " ago"
	}
}
