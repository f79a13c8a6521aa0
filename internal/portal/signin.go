package portal

import (
	"github.com/stayparity/stayparity/internal/account"
)

func (p *Portal) signIn() {
	show := func(req *request) error {
		unclaimed, err := p.Accounts.Unclaimed(req.ctx)
		if err != nil {
			return err
		}
		return req.render("signin", unclaimed)
	}
	p.page("GET /sign-in", anyone, show)
	p.form("/sign-in", anyone, func(req *request) error {
		return req.enter(p.Accounts.SignIn(req.ctx, req.text("email"), req.password("password"), req.clientAddress()))
	}, show)
	p.page("POST /sign-out", members, func(req *request) error {
		if err := p.Accounts.SignOut(req.ctx, req.cookie(SessionCookie)); err != nil {
			return err
		}
		req.setCookie(SessionCookie, "", 0)
		return req.redirectWithNotice("/sign-in", "You are signed out.")
	})
	p.firstAdministrator()
	p.passwordLinks()
}

// password is read as typed: its spaces count.
func (req *request) password(name string) string { return req.r.PostForm.Get(name) }

// enter gives the browser a session, and sends it on to the page that it came for.
func (req *request) enter(session string, err error) error {
	if err != nil {
		return err
	}
	req.setCookie(SessionCookie, session, account.SessionLife)
	return req.redirect(localPath(req.Query("next"), "/"))
}

func (p *Portal) firstAdministrator() {
	show := func(req *request) error {
		if err := p.Accounts.CheckSetupLink(req.ctx, req.Query("token")); err != nil {
			return err
		}
		return req.render("setup", nil)
	}
	p.page("GET /setup", anyone, show)
	p.form("/setup", anyone, func(req *request) error {
		return req.enter(p.Accounts.SetUp(req.ctx, req.Query("token"), req.text("name"), req.text("email"), req.password("password")))
	}, show)
}

func (p *Portal) passwordLinks() {
	ask := func(req *request) error { return req.render("forgot", p.Accounts.Mailer != nil) }
	p.page("GET /forgot", anyone, ask)
	p.form("/forgot", anyone, func(req *request) error {
		if err := p.Accounts.RequestReset(req.ctx, req.text("email"), req.clientAddress()); err != nil {
			return err
		}
		return req.redirectWithNotice("/sign-in", "If that address is a user’s, a link is on its way. It works for an hour.")
	}, ask)

	choose := func(req *request) error {
		user, err := p.Accounts.LinkHolder(req.ctx, req.Query("token"))
		if err != nil {
			return err
		}
		return req.render("password", user.Name)
	}
	p.page("GET /password", anyone, choose)
	p.form("/password", anyone, func(req *request) error {
		return req.enter(p.Accounts.UseLink(req.ctx, req.Query("token"), req.password("password")))
	}, choose)
}
