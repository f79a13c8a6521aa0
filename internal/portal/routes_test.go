package portal_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// public is every route that needs no sign-in. Adding one is a decision, so it is made here too.
var public = []string{
	"GET /sign-on", "POST /sign-on", "GET /sign-on/callback",
	"GET /sign-in", "POST /sign-in", "GET /setup", "POST /setup", "GET /forgot", "POST /forgot", "GET /password", "POST /password", "GET /developers/webhooks",
}

// adminOnly is every route that a member is refused.
var adminOnly = []string{
	"GET /settings/sign-on", "POST /settings/sign-on", "POST /settings/sign-on/remove",
	"POST /hotels/{hotel}/settings/alerts/test", "POST /hotels/{hotel}/settings/deliveries/retry", "POST /hotels/{hotel}/settings/deliveries/{delivery}/retry",
	"POST /hotels/{hotel}/settings/hotel/delete", "POST /settings/webhooks",
	"POST /settings/team", "POST /settings/team/{user}/role", "POST /settings/team/{user}/remove", "GET /settings/audit",
	"GET /settings/team/{user}", "POST /settings/team/{user}/hotels",
	"POST /settings/regions", "GET /settings/regions/{region}", "POST /settings/regions/{region}", "POST /settings/regions/{region}/delete",
	"POST /hotels/{hotel}/settings/alerts/webhook", "POST /hotels/{hotel}/settings/sources/{provider}/key",
	"GET /settings/sources/{provider}", "POST /settings/sources/{provider}", "POST /settings/sources/{provider}/budget",
	"POST /settings/sources/{provider}/test", "POST /settings/sources/{provider}/remove",
}

// notOwned drops the wildcards that name nothing of an account's.
var notOwned = strings.NewReplacer("{$}", "", "{provider}", "")

const markup = `"'><marquee>`

func TestEveryRoute(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		h, f := busyHotel(t, s.NewAccount(), markup)
		ids := wildcards(t, h, f)
		member, outsider := invite(t, h.Account, account.Member).ID, s.NewAccount().Actor.User
		for _, route := range s.Portal.Routes() {
			method, path, _ := strings.Cut(ids.Replace(route.Pattern), " ")
			t.Run(route.Pattern, func(t *testing.T) {
				if strings.Contains(path, "{") {
					t.Fatal("wildcards does not know this route's")
				}
				visitor := stranger(t, s).do(method, path, nil)
				if policy := visitor.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
					t.Errorf("the content security policy is %q", policy)
				}
				admin := signedIn(t, s, h.Actor.User)
				if method != http.MethodGet {
					admin.header.Set("Sec-Fetch-Site", "cross-site")
					admin.do(method, path, nil).want(t, http.StatusForbidden, "another site")
				}
				if slices.Contains(public, route.Pattern) {
					return
				}
				if !strings.HasPrefix(visitor.header.Get("Location"), "/sign-in") {
					t.Errorf("a stranger got %d", visitor.status)
				}
				if method == http.MethodGet {
					staysText(t, admin.get(path).want(t, http.StatusOK))
				}

				other := signedIn(t, s, outsider).do(method, path, nil)
				if strings.Contains(other.body, "Aurora") || strings.Contains(notOwned.Replace(route.Pattern), "{") && other.status != http.StatusNotFound {
					t.Errorf("another account got %d", other.status)
				}

				got := signedIn(t, s, member).do(method, path, url.Values{"webhookUrl": {s.Receiver.URL + "/…"}, "enabled": {"on"}})
				if refused := got.status == http.StatusForbidden; refused != slices.Contains(adminOnly, route.Pattern) || got.status >= 500 {
					t.Errorf("a member got %d", got.status)
				}
				if staysText(t, got); strings.Contains(got.body, h.Hook) {
					t.Error("a member sees the webhook URL's path")
				}
			})
		}
	})
}

func staysText(t *testing.T, r reply) {
	t.Helper()
	isLetter := strings.Contains(r.header.Get("Content-Security-Policy"), "frame-ancestors 'self'") // a mail has inline styles
	for _, banned := range []string{"<marquee", " style=", "ZgotmplZ"} {
		if strings.Contains(r.body, banned) && (banned != " style=" || !isLetter) {
			t.Errorf("the page has %q in it", banned)
		}
	}
}
