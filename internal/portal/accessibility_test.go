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
	addIdleHotels(a)
	ids := wildcards(t, h, f)

	// The pages are walked in two halves, for two cores.
	var daily, settings []string
	for _, route := range s.Portal.Routes() {
		path, isGet := strings.CutPrefix(route.Pattern, "GET ")
		switch {
		case !isGet || strings.HasPrefix(path, "/screenshots/"):
		case strings.HasSuffix(path, "/cases/export") || strings.HasSuffix(path, "/parity/export"): // downloads
		case strings.HasSuffix(path, "/price-list-template"):
		case strings.Contains(path, "/settings/"):
			settings = append(settings, path)
		default:
			daily = append(daily, path)
		}
	}

	asFileName := strings.NewReplacer("/", "-", "{", "", "}", "", "$", "")
	for name, paths := range map[string][]string{"the daily pages are": daily, "the settings are": settings} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := browsertest.Start(t)
			b.Open(signInLink(t, s, a.Actor.User))

			for _, path := range paths {
				b.Open(s.URL + ids.Replace(path))
				b.Inspect("page" + asFileName.Replace(path))
			}
		})
	}
}

// addIdleHotels gives the overview one hotel with no prices and one with stale ones.
func addIdleHotels(a *servertest.Account) {
	a.NewHotel("Penzion U Řeky")

	stale := a.NewHotel("Villa Marisol")
	readings := stale.Pair("booking", 5, 14000, 14000)
	for i := range readings {
		readings[i].ReadAt = a.Server.Now().Add(-100 * time.Hour)
	}
	stale.Check(readings...)
}
