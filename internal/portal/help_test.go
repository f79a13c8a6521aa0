package portal_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestEveryPageLinksToItsOwnPartOfTheManual(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	h, f := busyHotel(t, s.NewAccount(), "")
	ids, c := wildcards(t, h, f), visitorOf(t, h)

	for _, route := range s.Portal.Routes() {
		path, isGet := strings.CutPrefix(route.Pattern, "GET ")
		if !isGet || route.Role == "" {
			continue
		}
		page := c.get(ids.Replace(path))
		if !strings.Contains(page.body, `class="sidebar"`) {
			continue // a download or a picture
		}

		link := page.attribute(t, "a.help", "href")
		file, heading, hasHeading := strings.Cut(link, "#")
		help := c.get(file).want(t, http.StatusOK)

		if link == "/help/guide.md" || (hasHeading && !strings.Contains(help.body, `id="`+heading+`"`)) {
			t.Errorf("%s leads to %s", path, link)
		}
	}
}

func TestTheGuidesLinksAndPicturesWorkInThePortal(t *testing.T) {
	t.Parallel()
	c := stranger(t, servertest.Start(t, storetest.SQLite(t)))
	guide, err := goquery.NewDocumentFromReader(strings.NewReader(c.get("/help/guide.md").body))
	must(t, err)

	for _, picture := range guide.Find("article img").EachIter() {
		c.get("/help/"+picture.AttrOr("src", "")).want(t, http.StatusOK)
	}

	for _, link := range guide.Find("article a").EachIter() {
		file, heading, hasHeading := strings.Cut(link.AttrOr("href", ""), "#")
		if file == "" {
			file = "guide.md"
		}

		page := c.get("/help/"+file).want(t, http.StatusOK)
		if hasHeading && !strings.Contains(page.body, `id="`+heading+`"`) {
			t.Errorf("%s has no heading %s", file, heading)
		}
	}
}
