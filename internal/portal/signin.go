package portal

import (
	"github.com/stayparity/stayparity/internal/account"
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
		if err := p.Accounts.SignOut(v.ctx, v.cookie(SessionCookie)); err != nil {
			return err
		}
		v.setCookie(SessionCookie, "", 0)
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
	v.setCookie(SessionCookie, session, account.SessionLife)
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
