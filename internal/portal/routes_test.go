package portal_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/portal"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// public is every route that needs no sign-in. Adding one is a decision, so it is made here too.
var public = []string{
	"GET /developers/webhooks",
	"GET /forgot",
	"POST /forgot",
	"GET /help/{page}",
	"GET /password",
	"POST /password",
	"GET /setup",
	"POST /setup",
	"GET /sign-in",
	"POST /sign-in",
	"GET /sign-on",
	"POST /sign-on",
	"GET /sign-on/callback",
}

// adminOnly is every route that a member is refused.
var adminOnly = []string{
	"POST /hotels/{hotel}/settings/alerts/test",
	"POST /hotels/{hotel}/settings/alerts/webhook",
	"POST /hotels/{hotel}/settings/deliveries/retry",
	"POST /hotels/{hotel}/settings/hotel/delete",
	"POST /hotels/{hotel}/settings/sources/{provider}/key",
	"GET /settings/audit",
	"GET /settings/destinations/new",
	"POST /settings/destinations/new",
	"GET /settings/destinations/{destination}/edit",
	"POST /settings/destinations/{destination}/edit",
	"POST /settings/destinations/{destination}/delete",
	"POST /settings/destinations/{destination}/test",
	"POST /settings/failures/retry",
	"POST /settings/failures/{delivery}/retry",
	"POST /settings/regions",
	"GET /settings/regions/{region}",
	"POST /settings/regions/{region}",
	"POST /settings/regions/{region}/delete",
	"GET /settings/sign-on",
	"POST /settings/sign-on",
	"POST /settings/sign-on/remove",
	"GET /settings/sources/{provider}",
	"POST /settings/sources/{provider}",
	"POST /settings/sources/{provider}/budget",
	"POST /settings/sources/{provider}/remove",
	"POST /settings/sources/{provider}/test",
	"GET /settings/status",
	"POST /settings/team",
	"GET /settings/team/{user}",
	"POST /settings/team/{user}/hotels",
	"POST /settings/team/{user}/remove",
	"POST /settings/team/{user}/role",
	"POST /settings/webhooks",
	"POST /settings/webhooks/send",
}

// viewersMayPost is every form that a viewer may send. None of them changes a hotel or the account.
var viewersMayPost = []string{
	"POST /export",
	"POST /hotels/{hotel}/export",
	"POST /hotels/{hotel}/parity",
	"POST /parity",
	"POST /settings/password",
	"POST /settings/tokens",
	"POST /settings/tokens/{token}/revoke",
	"POST /sign-out",
}

// notOwned drops the wildcards that name nothing of an account's.
var notOwned = strings.NewReplacer("{$}", "", "{provider}", "")

// markup would show as such on any page that did not escape it.
const markup = `"'><marquee>`

// routeWalk tries one route as every kind of user.
type routeWalk struct {
	hotel  *servertest.Hotel
	route  portal.Route
	method string
	path   string
}

func TestEveryRouteServesOnlyThoseWhoMayUseIt(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		h, f := busyHotel(t, s.NewAccount(), markup)
		ids := wildcards(t, h, f)

		member := invite(t, h.Account, account.Member).ID
		viewer := invite(t, h.Account, account.Viewer).ID
		outsider := s.NewAccount().Actor.User
		moravia := h.NewRegion("Moravia", h.NewHotel("Penzion Pálava"))
		ofOtherRegion := h.AsUserOf(account.Admin, account.Selection{Regions: []ident.ID{moravia.ID}}).Actor.User

		for _, route := range s.Portal.Routes() {
			method, path, _ := strings.Cut(ids.Replace(route.Pattern), " ")
			walk := routeWalk{hotel: h, route: route, method: method, path: path}

			t.Run(route.Pattern, func(t *testing.T) {
				if strings.Contains(path, "{") {
					t.Fatal("wildcards does not know this route's")
				}

				walk.asStranger(t)
				walk.fromAnotherSite(t)
				if slices.Contains(public, route.Pattern) {
					return
				}

				walk.asAdministrator(t)
				walk.asOutsider(t, outsider)
				walk.asUserOfAnotherRegion(t, ofOtherRegion)
				walk.asViewer(t, viewer)
				walk.asMember(t, member)
			})
		}
	})
}

func (w routeWalk) as(t *testing.T, user ident.ID, form url.Values) reply {
	return signedIn(t, w.hotel.Server, user).do(w.method, w.path, form)
}

func (w routeWalk) asStranger(t *testing.T) {
	got := stranger(t, w.hotel.Server).do(w.method, w.path, nil)

	policy := got.header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the content security policy is %q", policy)
	}
	if !slices.Contains(public, w.route.Pattern) && !strings.HasPrefix(got.header.Get("Location"), "/sign-in") {
		t.Errorf("a stranger got %d", got.status)
	}
}

func (w routeWalk) fromAnotherSite(t *testing.T) {
	if w.method == http.MethodGet {
		return
	}

	admin := signedIn(t, w.hotel.Server, w.hotel.Actor.User)
	admin.header.Set("Sec-Fetch-Site", "cross-site")
	admin.do(w.method, w.path, nil).want(t, http.StatusForbidden, "another site")
}

func (w routeWalk) asAdministrator(t *testing.T) {
	if w.method == http.MethodGet {
		staysText(t, w.as(t, w.hotel.Actor.User, nil).want(t, http.StatusOK))
	}
}

func (w routeWalk) asOutsider(t *testing.T, user ident.ID) {
	got := w.as(t, user, nil)

	namesSomething := strings.Contains(notOwned.Replace(w.route.Pattern), "{")
	if strings.Contains(got.body, "Aurora") || (namesSomething && got.status != http.StatusNotFound) {
		t.Errorf("another account got %d", got.status)
	}
}

func (w routeWalk) asUserOfAnotherRegion(t *testing.T, user ident.ID) {
	got := w.as(t, user, nil)
	if strings.Contains(got.body, "Aurora") {
		t.Error("a user of another region sees the hotel's name")
	}

	for _, ofTheHotel := range []string{"{hotel}", "{finding}", "{case}", "{screenshot}", "{check}", "{delivery}"} {
		if strings.Contains(w.route.Pattern, ofTheHotel) && got.status != http.StatusNotFound {
			t.Errorf("a user of another region got %d", got.status)
		}
	}
}

func (w routeWalk) asViewer(t *testing.T, user ident.ID) {
	got := w.as(t, user, nil)
	refused := got.status == http.StatusForbidden

	if w.method == http.MethodGet && w.route.Role == account.Viewer && got.status != http.StatusOK {
		t.Errorf("a viewer got %d for a page of hers", got.status)
	}
	if w.method != http.MethodGet && !refused && !slices.Contains(viewersMayPost, w.route.Pattern) {
		t.Errorf("a viewer got %d", got.status)
	}
	if strings.Contains(got.body, w.hotel.Hook) {
		t.Error("a viewer sees the webhook URL's path")
	}
}

func (w routeWalk) asMember(t *testing.T, user ident.ID) {
	got := w.as(t, user, url.Values{"webhookUrl": {w.hotel.Server.Receiver.URL + "/…"}, "enabled": {"on"}})

	refused := got.status == http.StatusForbidden
	if refused != slices.Contains(adminOnly, w.route.Pattern) || got.status >= http.StatusInternalServerError {
		t.Errorf("a member got %d", got.status)
	}
	if strings.Contains(got.body, w.hotel.Hook) {
		t.Error("a member sees the webhook URL's path")
	}
	staysText(t, got)
}

// staysText fails for a page on which a user's text became markup, or that a template had to censor.
func staysText(t *testing.T, r reply) {
	t.Helper()
	if r.header.Get("Content-Disposition") != "" {
		return // a download is no page
	}
	banned := []string{"<marquee", "ZgotmplZ"}

	// Only a mail's preview may have inline styles.
	if !strings.Contains(r.header.Get("Content-Security-Policy"), "frame-ancestors 'self'") {
		banned = append(banned, " style=")
	}

	for _, text := range banned {
		if strings.Contains(r.body, text) {
			t.Errorf("the page has %q in it", text)
		}
	}
}
