package portal

import (
	"crypto/subtle"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/fault"
	"github.com/stayparity/stayparity/internal/ident"
	"github.com/stayparity/stayparity/internal/secret"
)

func (p *Portal) signIn() {
	show := func(v *visit) error {
		unclaimed, err := p.Accounts.Unclaimed(v.ctx)
		if err != nil {
			return err
		}
		return v.render("signin", unclaimed)
	}
	p.page("GET /sign-in", anyone, show)
	p.form("/sign-in", anyone, func(v *visit) error {
		return v.enter(p.Accounts.SignIn(v.ctx, v.text("email"), v.password("password"), v.client()))
	}, show)
	p.page("POST /sign-out", members, func(v *visit) error {
		if err := p.Accounts.SignOut(v.ctx, v.cookie(sessionCookie)); err != nil {
			return err
		}
		v.setCookie(sessionCookie, "", 0)
		return v.done("/sign-in", "You are signed out.")
	})
	p.firstAdministrator()
	p.passwordLinks()
}

// password is read as typed: its spaces count.
func (v *visit) password(name string) string { return v.r.PostForm.Get(name) }

// enter gives the browser a session, and sends it on to the page that it came for.
func (v *visit) enter(session string, err error) error {
	if err != nil {
		return err
	}
	v.setCookie(sessionCookie, session, account.SessionLife)
	return v.redirect(localPath(v.Query("next"), "/"))
}

func (p *Portal) firstAdministrator() {
	show := func(v *visit) error {
		if err := p.Accounts.CheckSetupLink(v.ctx, v.Query("token")); err != nil {
			return err
		}
		return v.render("setup", nil)
	}
	p.page("GET /setup", anyone, show)
	p.form("/setup", anyone, func(v *visit) error {
		return v.enter(p.Accounts.SetUp(v.ctx, v.Query("token"), v.text("name"), v.text("email"), v.password("password")))
	}, show)
}

func (p *Portal) passwordLinks() {
	ask := func(v *visit) error { return v.render("forgot", p.Accounts.Mailer != nil) }
	p.page("GET /forgot", anyone, ask)
	p.form("/forgot", anyone, func(v *visit) error {
		if err := p.Accounts.RequestReset(v.ctx, v.text("email"), v.client()); err != nil {
			return err
		}
		return v.done("/sign-in", "If that address is a user’s, a link is on its way. It works for an hour.")
	}, ask)

	choose := func(v *visit) error {
		user, err := p.Accounts.LinkHolder(v.ctx, v.Query("token"))
		if err != nil {
			return err
		}
		return v.render("password", user.Name)
	}
	p.page("GET /password", anyone, choose)
	p.form("/password", anyone, func(v *visit) error {
		return v.enter(p.Accounts.UseLink(v.ctx, v.Query("token"), v.password("password")))
	}, choose)
}

// OpenDoor returns a secret path that signs whoever opens it in as a user, for as long as the process runs.
func (p *Portal) OpenDoor(user ident.ID) string {
	// The token is in the query, since a route's pattern is logged.
	path, token := "/enter/"+secret.NewToken("")[:12], secret.NewToken("")
	p.mux.Handle("GET "+path, p.guard(anyone, func(v *visit) error {
		if subtle.ConstantTimeCompare([]byte(v.Query("token")), []byte(token)) != 1 {
			return fault.Missing("page")
		}
		return v.enter(p.Accounts.StartSession(v.ctx, user))
	}))
	return path + "?token=" + token
}
