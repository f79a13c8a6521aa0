package portal

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/prose"
)

//go:embed templates
var templateFiles embed.FS

// shared is the frame and the components, which every page can use.
var shared = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(fieldFuncs).Funcs(formatFuncs).ParseFS(templateFiles, "templates/shared/*.html"))
})

// pages holds each template from its first use on, so that an idle server parses none.
var pages sync.Map

func pageNamed(name string) *template.Template {
	page, known := pages.Load(name)
	if !known {
		page, _ = pages.LoadOrStore(name, template.Must(template.Must(shared().Clone()).ParseFS(templateFiles, "templates/"+name+".html")))
	}
	return page.(*template.Template)
}

// view is what a template gets.
type view struct {
	*request
	Data    any
	Now     chrono.Instant
	Flash   flash
	Refusal string
	Menus   menus
	Content template.HTML

	fields   int
	formPath string
}

// render draws templates/NAME.html, which defines "title" and "content", inside the frame.
func (req *request) render(name string, data any) error {
	if req.refusal != nil {
		return req.renderAs(int(req.refusal.Kind), name, data)
	}
	return req.renderAs(http.StatusOK, name, data)
}

func (req *request) renderAs(status int, name string, data any) (err error) {
	page, view := pageNamed(name), &view{request: req, Data: data, Now: req.portal.Now(), Flash: req.takeFlash()}
	if req.refusal != nil {
		view.Refusal = sentence(req.refusal.Error())
	}
	if view.Menus, err = req.menus(); err != nil {
		return err
	}
	// The content comes first, because one of its fields may take up the refusal.
	var out bytes.Buffer
	if err := page.ExecuteTemplate(&out, "content", view); err != nil {
		return err
	}
	view.Content = template.HTML(out.String())
	out.Reset()
	if err := page.ExecuteTemplate(&out, "frame", view); err != nil {
		return err
	}
	body := out.Bytes()
	// The size of a compressed page could give away a secret on it.
	if view.Flash.Secret == "" && useGzip(req.w, req.r) {
		body = compress(body)
	}
	req.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	req.w.WriteHeader(status)
	_, _ = req.w.Write(body) // the browser has gone
	return nil
}

// Admin reports that the user is an administrator.
func (v *view) Admin() bool { return v.Actor.Role == account.Admin }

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

// Pager is the links under a list whose next cursor is given.
func (v *view) Pager(next *string) (links struct{ First, Next string }) {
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

func (req *request) zone() *time.Location {
	if req.Hotel == nil {
		return time.UTC
	}
	return req.Hotel.Zone()
}

// Ago says how long ago an instant was.
func (v *view) Ago(at chrono.Instant) string {
	switch age := v.Now.Sub(at); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < 48*time.Hour:
		return prose.Count(int(age/time.Hour), "hour") + " ago"
	default:
		return prose.Count(int(age/(24*time.Hour)), "day") + " ago"
	}
}
