package portal

import (
	"crypto/rand"
	"fmt"
	"html"
	"regexp"
	"strings"
)

// The frame adds these hidden fields to a page's forms after the page is drawn, so that no template can forget
// them.
const (
	// pageIDField is in every form that posts. doubleclick.go reads it.
	pageIDField = "_page"

	// shownField is in every form that has the attribute data-record. staleform.go reads it.
	shownField = "_shown"
)

// postingFormTag can match only a template's own text, since users' text is escaped.
var postingFormTag = regexp.MustCompile(`<form\s[^>]*\bmethod="post"[^>]*>`)

func (req *request) addFormState(content string) string {
	pageID := hiddenInput(pageIDField, rand.Text())

	var out strings.Builder
	for _, part := range strings.SplitAfter(content, "</form>") {
		tag := postingFormTag.FindStringIndex(part)
		if tag == nil {
			out.WriteString(part)
			continue
		}

		out.WriteString(strings.TrimSuffix(part, "</form>"))
		out.WriteString(pageID)
		if strings.Contains(part[tag[0]:tag[1]], recordAttribute) {
			out.WriteString(hiddenInput(shownField, req.shownIn(part[tag[0]:])))
		}
		out.WriteString("</form>")
	}
	return out.String()
}

func hiddenInput(name, value string) string {
	return fmt.Sprintf(`<input type="hidden" name="%s" value="%s">`, name, html.EscapeString(value))
}
