package portal_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestUsersSignInByPasswordOrByAMailedLink(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		post := mailtest.Start(t)
		s := servertest.Start(t, at, func(c *server.Config) { c.SMTPURL = post.URL })
		admin := stranger(t, s)

		const eva = "eva@hotel.example"
		mailedLink := func() string { return regexp.MustCompile(`http\S+`).FindString(post.Next(t).Text) }
		signedOut := func(t *testing.T, c *client) {
			t.Helper()
			c.get("/").want(t, http.StatusSeeOther)
		}

		t.Run("only the printed link claims a fresh server, once", func(t *testing.T) {
			first, err := s.Accounts.SetupLink(t.Context())
			must(t, err)
			second, err := s.Accounts.SetupLink(t.Context())
			must(t, err)

			fields := []string{"name", "Aurora", "email", eva, "password", password}
			admin.post("/setup?token=guess", fields...).want(t, http.StatusNotFound)
			tooShort := admin.post(first, "name", "Aurora", "email", eva, "password", "short")
			tooShort.want(t, http.StatusUnprocessableEntity, "10 to 200", eva)

			admin.submit(first, fields...).want(t, http.StatusOK, "Get started")

			tooLate := stranger(t, s).post(second, "name", "Late", "email", "late@hotel.example", "password", password)
			tooLate.want(t, http.StatusNotFound)
			if link, err := s.Accounts.SetupLink(t.Context()); link != "" || err != nil {
				t.Errorf("a claimed server gave %q, %v", link, err)
			}
		})

		t.Run("a sign-in leads only to this site", func(t *testing.T) {
			got := stranger(t, s).post("/sign-in?next=//other.example",
				"email", " Eva@Hotel.example", "password", password)
			got.want(t, http.StatusSeeOther)

			cookie := got.header.Get("Set-Cookie")
			if got.header.Get("Location") != "/" || !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
				t.Errorf("the reply is %v", got.header)
			}
		})

		t.Run("guesses are limited, and a reset ends the limit and all sessions", func(t *testing.T) {
			c := stranger(t, s)
			for range 10 {
				c.post("/sign-in", "email", eva, "password", "wrong").want(t, http.StatusUnprocessableEntity)
			}
			c.post("/sign-in", "email", eva, "password", password).want(t, http.StatusTooManyRequests)

			c.submit("/forgot", "email", eva)
			link := mailedLink()
			c.submit(link, "password", password+"!").want(t, http.StatusOK, "Overview")
			c.get(link).want(t, http.StatusNotFound)
			signedOut(t, admin)
			admin.submit("/sign-in", "email", eva, "password", password+"!")
		})

		t.Run("an account keeps an administrator, and a removed user keeps nothing", func(t *testing.T) {
			script := &servertest.Account{
				Server: s,
				Token:  admin.submit("/settings/tokens", "name", "Script").text(t, ".copyable code"),
			}
			invitation := servertest.Call[account.Invitation](script, "POST", "/invitations",
				`{"email": "jan@hotel.example", "role": "admin"}`)
			users := servertest.Call[store.List[account.User]](script, "GET", "/users", nil).Items

			self := "/settings/team/" + users[1].ID.String()
			admin.post(self+"/role", "role", "member").want(t, http.StatusUnprocessableEntity, "last administrator")
			admin.post(self+"/remove").want(t, http.StatusUnprocessableEntity, "last administrator")

			jan := stranger(t, s)
			jan.submit(mailedLink(), "password", password)
			jan.submit(self + "/remove")
			signedOut(t, admin)

			status, _ := script.Do("GET", "/users", nil)
			if status != http.StatusUnauthorized || invitation.Link != "" {
				t.Errorf("the token gave %d, and the mailed invitation the link %q", status, invitation.Link)
			}
		})

		t.Run("cookies are secure under https", func(t *testing.T) {
			node := s.Node(func(c *server.Config) { c.PublicURL = "https://parity.hotel.example" })
			defer node.Stop()
			links, err := node.Accounts.ResetLinks(t.Context(), s.NewAccount().Actor.Name)
			must(t, err)

			cookie := stranger(t, node).post(links[0].URL, "password", password).header.Get("Set-Cookie")
			if !strings.HasPrefix(cookie, "__Host-") || !strings.Contains(cookie, "; Secure") {
				t.Errorf("the cookie is %s", cookie)
			}
		})

		t.Run("a token for checks reads nothing, and works until it is revoked", func(t *testing.T) {
			h := s.NewAccount().NewHotel("Hotel Aurora")
			token := servertest.Call[account.Token](h.Account, "POST", "/tokens",
				account.TokenDetails{Name: "Feed", ChecksOnly: true})

			feed := &servertest.Account{Server: s, Token: token.Secret}
			feed.OK("POST", h.Path+"/checks", `{"readings": []}`)
			feed.WantStatus(http.StatusForbidden, "GET", "/tokens", nil)

			h.As(account.Member).WantStatus(http.StatusNotFound, "DELETE", "/tokens/"+token.ID.String(), nil)
			h.OK("DELETE", "/tokens/"+token.ID.String(), nil)
			feed.WantStatus(http.StatusUnauthorized, "POST", h.Path+"/checks", `{"readings": []}`)
		})

		t.Run("links and sessions run out", func(t *testing.T) {
			created, err := s.Accounts.Create(t.Context(), "Second", "petr@hotel.example")
			must(t, err)
			c := stranger(t, s)
			c.submit(created.PasswordLink, "password", password)

			refused := c.post("/settings/password", "current", "wrong", "password", password)
			refused.want(t, http.StatusUnprocessableEntity, "Is not your password")
			changed := c.submit("/settings/password", "current", password, "password", password+"?")
			changed.want(t, http.StatusOK, "is changed")

			links, err := s.Accounts.ResetLinks(t.Context(), "petr@hotel.example")
			must(t, err)
			s.Clock.Advance(61 * time.Minute)
			c.get(links[0].URL).want(t, http.StatusNotFound)

			s.Clock.Advance(account.SessionLife)
			signedOut(t, c)
		})
	})
}
