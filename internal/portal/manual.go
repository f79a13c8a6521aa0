package portal

import (
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"github.com/stayparity/stayparity/docs"
	"github.com/stayparity/stayparity/internal/base/fault"
)

// Manual adds the manual's pages under their files' names, so that the links between them work as they are written.
// They need no sign-in: a developer who receives webhooks often has none.
func (p *Portal) Manual() {
	p.page("GET /help/{page}", anyone, func(req *request) error { return req.showManual(req.r.PathValue("page")) })
	p.page("GET /developers/webhooks", anyone, func(req *request) error { return req.showManual("webhooks.md") })
	p.mux.Handle("GET /help/images/", http.StripPrefix("/help/", http.FileServerFS(docs.Manual)))
}

type manualPage struct {
	Title string
	Text  template.HTML
}

// markdown aligns no table cells, since that would take inline styles.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()),
)

// focusable lets a keyboard reach what scrolls sideways.
var focusable = strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`)

func (req *request) showManual(file string) error {
	source, err := docs.Manual.ReadFile(file)
	if err != nil {
		return fault.Missing("page")
	}

	var html strings.Builder
	if err := markdown.Convert(source, &html); err != nil {
		return fmt.Errorf("drawing %s: %w", file, err)
	}

	heading, _, _ := strings.Cut(string(source), "\n")
	return req.render("manual", manualPage{
		Title: strings.TrimPrefix(heading, "# "),
		Text:  template.HTML(focusable.Replace(html.String())),
	})
}
