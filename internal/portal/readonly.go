package portal

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// withoutForbiddenControls takes from a drawn page every form and link whose route would refuse the user. It is
// for viewers and for users of some hotels, for whom each template would otherwise be written twice.
func (req *request) withoutForbiddenControls(html string) (string, error) {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(html))
	if err != nil {
		return "", fmt.Errorf("parsing a page: %w", err)
	}

	for _, form := range page.Find("form[method=post]").EachIter() {
		if !req.mayUse(http.MethodPost, form.AttrOr("action", "")) {
			disableForm(form)
		}
	}
	for _, link := range page.Find("a[href]").EachIter() {
		if !req.mayUse(http.MethodGet, link.AttrOr("href", "")) {
			disableLink(link)
		}
	}

	// A disclosure whose form has gone would open on nothing.
	page.Find("details.pop:not(:has(.panel))").Remove()
	return page.Html()
}

func disableForm(form *goquery.Selection) {
	switch {
	case form.Is("[" + recordAttribute + "]"): // it shows a setting, which stays readable
		form.Find("input, select, textarea").SetAttr("disabled", "")
		form.Find("button, [type=hidden]").Remove()
	case form.HasClass("form"): // it only asks for something new
		form.Remove()
	default: // a list or a row, with buttons among its text
		form.Find(".field, .tick, input, select, textarea, button").Remove()
	}
	form.RemoveAttr("method").RemoveAttr("action")
}

func disableLink(link *goquery.Selection) {
	if link.HasClass("button") || link.Parent().Is("nav, header, .panel, .actions, .links") {
		link.Remove()
		return
	}
	link.ReplaceWithSelection(link.Contents())
}

// mayUse reports whether the user's role and hotels are enough for a target, which may be relative to the page.
func (req *request) mayUse(method, target string) bool {
	address, err := req.r.URL.Parse(target)
	if err != nil || address.Host != "" {
		return true // not one of ours
	}

	_, pattern := req.portal.mux.Handler(&http.Request{Method: method, URL: address})
	return req.portal.access[pattern].check(req.Actor) == nil
}
