package portal

import (
	"github.com/stayparity/stayparity/internal/account"
)

const ownPasswordPath = "/settings/password"

// passwordLinks adds the pages for someone who was invited, or has forgotten their password.
func (p *Portal) passwordLinks() {
	p.page("GET /forgot", anyone, p.showForgotten)
	p.form("/forgot", anyone, p.requestReset, p.showForgotten)

	p.page("GET /password", anyone, p.showPasswordLink)
	p.form("/password", anyone, p.usePasswordLink, p.showPasswordLink)
}

func (p *Portal) showForgotten(req *request) error {
	sendsMail := p.Accounts.Mailer != nil
	return req.render("forgot", sendsMail)
}

func (p *Portal) requestReset(req *request) error {
	if err := p.Accounts.RequestReset(req.ctx, req.text("email"), req.clientAddress()); err != nil {
		return err
	}
	return req.redirectWithNotice("/sign-in",
		"If that address is a user’s, a link is on its way. It works for an hour.")
}

func (p *Portal) showPasswordLink(req *request) error {
	user, err := p.Accounts.LinkHolder(req.ctx, req.Query("token"))
	if err != nil {
		return err
	}

	required, err := p.Accounts.RequiresSignOn(req.ctx, user.Account)
	if err != nil {
		return err
	}
	if required {
		return req.redirect("/sign-on?account=" + user.Account.String())
	}
	return req.render("password", user.Name)
}

func (p *Portal) usePasswordLink(req *request) error {
	session, err := p.Accounts.UseLink(req.ctx, req.Query("token"), req.password("password"))
	if err != nil {
		return err
	}
	return req.startSession(session, "/")
}

func (p *Portal) ownPassword() {
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Your password", Path: ownPasswordPath})
	p.page("GET "+ownPasswordPath, viewers, showOwnPassword)
	p.form(ownPasswordPath, viewers, p.changeOwnPassword, showOwnPassword)
}

type ownPasswordPage struct {
	RequiresSignOn bool
}

func showOwnPassword(req *request) error {
	required, err := req.portal.Accounts.RequiresSignOn(req.ctx, req.Actor.Account)
	if err != nil {
		return err
	}
	return req.render("ownpassword", ownPasswordPage{RequiresSignOn: required})
}

func (p *Portal) changeOwnPassword(req *request) error {
	current, chosen := req.password("current"), req.password("password")
	session, err := p.Accounts.ChangePassword(req.ctx, req.Actor, current, chosen, req.clientAddress())
	if err != nil {
		return err
	}

	req.setCookie(SessionCookie, session, account.SessionLife)
	return req.redirectWithNotice(ownPasswordPath, "Your password is changed, and your other browsers are signed out.")
}

// password is read as typed: its spaces count.
func (req *request) password(name string) string { return req.r.PostForm.Get(name) }
