package portal_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAViewerSeesNoControlThatWouldRefuseHer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	h, f := busyHotel(t, s.NewAccount(), "")
	ids := wildcards(t, h, f)
	viewer := signedIn(t, s, invite(t, h.Account, account.Viewer).ID)

	routes := http.NewServeMux()
	var pages []string
	for _, route := range s.Portal.Routes() {
		routes.Handle(route.Pattern, http.NotFoundHandler())

		path, isPage := strings.CutPrefix(route.Pattern, "GET ")
		if isPage && route.Role == account.Viewer {
			pages = append(pages, ids.Replace(path))
		}
	}

	for _, path := range pages {
		page, err := goquery.NewDocumentFromReader(strings.NewReader(viewer.get(path).want(t, http.StatusOK).body))
		must(t, err)
		here, err := url.Parse(path)
		must(t, err)

		for _, control := range page.Find("a[href^='/'], form:has(button)").EachIter() {
			target, err := here.Parse(control.AttrOr("href", control.AttrOr("action", "")))
			must(t, err)

			method := strings.ToUpper(control.AttrOr("method", "get"))
			_, pattern := routes.Handler(&http.Request{Method: method, URL: target})
			if needsMoreThanAViewer(s, pattern) {
				t.Errorf("%s offers a viewer %s", path, pattern)
			}
		}
	}

	settings := viewer.get(h.Path + "/settings/hotel")
	settings.want(t, http.StatusOK, `value="Hotel Aurora"`).lacks(t, "main", "Save hotel")
	viewer.get(h.Path+"/settings/rooms").shows(t, "main", "Junior Suite")
}

func TestAnAdministratorOfSomeHotelsIsLedToNoPageThatWouldRefuseHer(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	h := s.NewAccount().NewHotel("Hotel Aurora")
	north := h.NewRegion("North", h)
	user := h.AsUserOf(account.Admin, account.Selection{Regions: []ident.ID{north.ID}}).Actor.User
	admin := signedIn(t, s, user)

	for _, path := range []string{"/", "/settings/sources", "/settings/regions"} {
		page, err := goquery.NewDocumentFromReader(strings.NewReader(admin.get(path).body))
		must(t, err)

		for _, link := range page.Find("a[href^='/']").EachIter() {
			admin.get(link.AttrOr("href", "")).want(t, http.StatusOK)
		}
	}
	admin.get("/settings/regions").lacks(t, "main", "Add region")

	h.OK("DELETE", "/regions/"+north.ID.String(), nil)
	admin.get("/").want(t, http.StatusOK, "You reach no hotel").lacks(t, "main", "Add your hotel")
}

func needsMoreThanAViewer(s *servertest.Server, pattern string) bool {
	for _, route := range s.Portal.Routes() {
		if route.Pattern == pattern {
			return route.Role != "" && route.Role != account.Viewer
		}
	}
	return false
}
