package portal_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// With STAYPARITY_TEST_SCREENSHOTS set to a folder, this also leaves a picture of every page there.
func TestEveryPageIsAccessible(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	a := s.NewAccount()
	h, f := busyHotel(t, a, "")
	a.NewHotel("Penzion U Řeky")
	stale := a.NewHotel("Villa Marisol")
	readings := stale.Pair("booking", 5, 14000, 14000)
	readings[0].ReadAt, readings[1].ReadAt = s.Now().Add(-100*time.Hour), s.Now().Add(-100*time.Hour)
	stale.Check(readings...)
	ids := wildcards(t, h, f)
	walks := map[string][]string{} // two, for two cores
	for _, route := range s.Portal.Routes() {
		if path, isPage := strings.CutPrefix(route.Pattern, "GET "); isPage && !strings.HasPrefix(path, "/screenshots/") {
			walk := "daily work"
			if strings.Contains(path, "/settings/") {
				walk = "settings"
			}
			walks[walk] = append(walks[walk], path)
		}
	}
	for walk, paths := range walks {
		t.Run(walk, func(t *testing.T) {
			t.Parallel()
			b := browsertest.Start(t)
			b.Open(signInLink(t, s, a.Actor.User))
			for _, path := range paths {
				b.Open(s.URL + ids.Replace(path))
				b.Inspect("page" + strings.NewReplacer("/", "-", "{", "", "}", "", "$", "").Replace(path))
			}
		})
	}
}
