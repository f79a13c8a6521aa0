package portal

import (
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"github.com/stayparity/stayparity/internal/account"
)

//go:embed templates
var templateFiles embed.FS

// sharedTemplates is the frame and the components, which every page can use.
var sharedTemplates = sync.OnceValue(func() *template.Template {
	empty := template.New("").Funcs(fieldFuncs).Funcs(formatFuncs)
	return template.Must(empty.ParseFS(templateFiles, "templates/shared/*.html"))
})

// pageTemplates holds each page's template from its first use on, so that an idle server parses none.
var pageTemplates sync.Map

func pageTemplate(name string) *template.Template {
	if page, known := pageTemplates.Load(name); known {
		return page.(*template.Template)
	}

	shared := template.Must(sharedTemplates().Clone())
	page := template.Must(shared.ParseFS(templateFiles, "templates/"+name+".html"))
	pageTemplates.Store(name, page)
	return page
}

// render draws templates/NAME.html, which defines "title" and "content", inside the frame.
func (req *request) render(name string, data any) error {
	if req.refusal != nil {
		return req.renderAs(int(req.refusal.Kind), name, data)
	}
	return req.renderAs(http.StatusOK, name, data)
}

// renderAs is render with a status of the caller's choice.
func (req *request) renderAs(status int, name string, data any) error {
	v, err := req.newView(data)
	if err != nil {
		return err
	}

	// The content is drawn before the frame, because one of its fields may reword the refusal.
	content, err := v.draw(name, "content")
	if err != nil {
		return err
	}
	if req.drawInto != nil {
		*req.drawInto = content
		return nil
	}
	v.Content = template.HTML(req.addFormState(content))
	v.Help = helpFor(name)

	page, err := v.draw(name, "frame")
	if err == nil && (req.Actor.Role == account.Viewer || req.Actor.Limited) {
		page, err = req.withoutForbiddenControls(page)
	}
	if err != nil {
		return err
	}

	// The size of a compressed page could give away a secret on it.
	body := []byte(page)
	if v.Flash.Secret == "" && useGzip(req.w, req.r) {
		body = compress(body)
	}

	req.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	req.w.WriteHeader(status)
	_, _ = req.w.Write(body) // it fails only if the browser has gone
	return nil
}

func (v *view) draw(page, part string) (string, error) {
	var html strings.Builder
	if err := pageTemplate(page).ExecuteTemplate(&html, part, v); err != nil {
		return "", fmt.Errorf("drawing the page %q: %w", page, err)
	}
	return html.String(), nil
}
