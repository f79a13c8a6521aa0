package portal_test

import (
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/server/servertest/printed"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// startIdentityProvider runs a real provider for a server's address, and returns its issuer.
func startIdentityProvider(t *testing.T, publicURL string) string {
	if _, err := os.Stat("testdata/oidc/node_modules"); err != nil {
		storetest.SkipOrFail(t, "oidc-provider is not installed: run npm ci in internal/portal/testdata/oidc")
	}

	var output printed.Text
	node := exec.CommandContext(t.Context(), "node", "testdata/oidc/provider.js", publicURL+account.SignOnCallbackPath)
	node.Stdout = &output
	must(t, node.Start())
	t.Cleanup(func() { _ = node.Wait() }) // the end of the test has killed it

	announcement := regexp.MustCompile(`issuer (\S+)\n`)
	servertest.Eventually(t, "the provider listens", func() bool { return announcement.MatchString(output.String()) })
	return announcement.FindStringSubmatch(output.String())[1]
}

// atProvider goes from one of the portal's pages through the provider's sign-in, and returns the address
// that the provider sends the browser back to.
func (c *client) atProvider(start, login string) string {
	next, err := url.Parse(c.get(start).want(c.t, http.StatusSeeOther).header.Get("Location"))
	must(c.t, err)

	for !strings.HasPrefix(next.String(), c.server.URL) {
		if strings.HasPrefix(next.Path, "/interaction/") {
			next.RawQuery = url.Values{"login": {login}}.Encode()
		}
		response, err := c.http.Get(next.String())
		must(c.t, err)
		response.Body.Close()
		next, err = response.Location()
		must(c.t, err)
	}
	return next.String()
}

func TestPeopleSignInThroughTheirOrganisationsProvider(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		var issuer string
		inbox := mailtest.Start(t)
		s := servertest.Start(t, at, func(config *server.Config) {
			issuer = startIdentityProvider(t, config.PublicURL)
			config.WebhookAllow = append(config.WebhookAllow, issuer)
		})
		a := s.NewAccount()
		admin := signedIn(t, s, a.Actor.User)
		settings := []string{"issuer", issuer, "clientId", "stayparity", "clientSecret", "test-secret"}
		required := []string{"issuer", issuer, "clientId", "stayparity", "required", "on"}

		signOn := func(t *testing.T, login string) (*client, reply) {
			c := stranger(t, s)
			return c, c.get(c.atProvider("/sign-on?next=/settings/team", login))
		}

		t.Run("a mistyped issuer or secret is named as the cause", func(t *testing.T) {
			admin.post("/settings/sign-on", "issuer", issuer+"/", "clientId", "stayparity", "clientSecret", "y").
				want(t, http.StatusUnprocessableEntity, "“"+issuer+"”")

			admin.submit("/settings/sign-on", "issuer", issuer, "clientId", "stayparity", "clientSecret", "mistyped")
			_, got := signOn(t, "admin,"+a.Actor.Name)
			got.want(t, http.StatusForbidden, "wrong or has expired")
		})

		t.Run("an issuer must pass the rules for addresses, and its secret is never shown", func(t *testing.T) {
			admin.post("/settings/sign-on", "issuer", "https://idp.internal", "clientId", "x", "clientSecret", "y").
				want(t, http.StatusUnprocessableEntity, "public host")

			if page := admin.submit("/settings/sign-on", settings...); strings.Contains(page.body, "test-secret") {
				t.Error("the page shows the secret")
			}
		})

		t.Run("only an invited address that the provider has verified gets in", func(t *testing.T) {
			eva := invite(t, a, account.Viewer).Email

			_, got := signOn(t, "mallory,nobody@hotel.example")
			got.want(t, http.StatusForbidden, "no open invitation")
			_, got = signOn(t, "mallory,"+eva+",unverified")
			got.want(t, http.StatusForbidden, "has not verified")

			c, got := signOn(t, "eva,"+strings.ToUpper(eva))
			c.get(got.want(t, http.StatusSeeOther).header.Get("Location")).want(t, http.StatusOK,
				"Viewer · All hotels · you")

			_, got = signOn(t, "successor,"+eva)
			got.want(t, http.StatusForbidden)
			_, got = signOn(t, "eva,married-name@hotel.example")
			got.want(t, http.StatusSeeOther)
		})

		t.Run("an invitation that has run out admits nobody", func(t *testing.T) {
			late := invite(t, a, account.Member).Email
			s.Clock.Advance(8 * 24 * time.Hour)

			_, got := signOn(t, "late,"+late)
			got.want(t, http.StatusForbidden, "no open invitation")
		})

		t.Run("an answer works only once, in the browser that asked", func(t *testing.T) {
			asker, other := stranger(t, s), stranger(t, s)
			answer := asker.atProvider("/sign-on", "eva,eva@hotel.example")
			other.get("/sign-on")

			other.get(answer).want(t, http.StatusUnprocessableEntity, "another browser")
			asker.get(answer).want(t, http.StatusSeeOther)
			asker.get(answer).want(t, http.StatusUnprocessableEntity)
		})

		t.Run("an account can require it once it has worked, and the operator can undo that", func(t *testing.T) {
			jan, janInvited := stranger(t, s), invite(t, a, account.Member)
			jan.submit(janInvited.Link, "password", password)
			withPassword := []string{"email", janInvited.Email, "password", password}

			admin.post("/settings/sign-on", required...).want(t, http.StatusUnprocessableEntity, "sign in once")
			signOn(t, "admin,"+a.Actor.Name)
			admin.submit("/settings/sign-on", required...)

			admin.get("/settings/password").want(t, http.StatusOK, "takes no password")
			jan.get("/").want(t, http.StatusSeeOther)
			jan.post("/sign-in", withPassword...).want(t, http.StatusUnprocessableEntity, "takes no password")
			newcomer := invite(t, a, account.Member)
			jan.post(newcomer.Link, "password", password).want(t, http.StatusSeeOther)
			jan.get("/").want(t, http.StatusSeeOther)

			mailing := s.Node(func(config *server.Config) {
				config.SMTPURL, config.MailFrom = inbox.URL, "parity@hotel.example"
			})
			stranger(t, mailing).submit("/forgot", "email", janInvited.Email)
			if text := inbox.Next(t).Text; !strings.Contains(text, "takes no password") {
				t.Errorf("the mail for a forgotten password says %q", text)
			}

			_, err := s.Accounts.AllowPasswords(t.Context(), a.Actor.Name)
			must(t, err)
			jan.submit("/sign-in", withPassword...).want(t, http.StatusOK)
		})

		t.Run("with several accounts, the address's domain leads to one", func(t *testing.T) {
			second, err := s.Accounts.Create(t.Context(), "Linden Group", "admin@linden.example")
			must(t, err)
			signedIn(t, s, second.UserID).submit("/settings/sign-on", settings...)

			c := stranger(t, s)
			c.get("/sign-on").want(t, http.StatusOK, "Work e-mail")
			c.post("/sign-on", "email", "anyone@linden.example").want(t, http.StatusOK, "Continue to Linden Group")
			c.post("/sign-on", "email", "anyone@den.example").want(t, http.StatusOK, "No account has")
		})
	})
}
