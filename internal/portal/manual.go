package portal

import (
	"html/template"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"github.com/stayparity/stayparity/docs"
)

// Manual adds the page for those who receive webhooks. It needs no sign-in: they often have none.
func (p *Portal) Manual() {
	manual := sync.OnceValues(func() (template.HTML, error) {
		var out strings.Builder
		markdown := goldmark.New(
			goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
			goldmark.WithParserOptions(parser.WithAutoHeadingID()))
		err := markdown.Convert([]byte(docs.Webhooks), &out)
		// What scrolls sideways must be reachable by keyboard.
		return template.HTML(strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`).Replace(out.String())), err
	})
	p.page("GET /developers/webhooks", anyone, func(req *request) error {
		html, err := manual()
		if err != nil {
			return err
		}
		return req.render("manual", html)
	})
}
