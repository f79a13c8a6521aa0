package portal

import (
	"github.com/stayparity/stayparity/internal/account"
)

// Team adds the pages of users, API tokens and one's own password.
func (p *Portal) Team() {
	p.users()
	p.tokens()
	p.ownPassword()
}

func (p *Portal) users() {
	const path = "/settings/team"
	show := func(req *request) error {
		team, err := p.Accounts.Team(req.ctx, req.Actor, req.listPage(100))
		if err != nil {
			return err
		}
		return req.render("team", team)
	}
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Team", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, admins, func(req *request) error {
		invitation, err := p.Accounts.Invite(req.ctx, req.Actor, req.text("email"), account.Role(req.text("role")))
		switch {
		case err != nil:
			return err
		case invitation.Link == "":
			return req.redirectWithNotice(path, "An invitation is on its way to %s.", invitation.Email)
		}
		return req.redirectWithFlash(path, flash{"No e-mail was sent, so pass this link on to " + invitation.Email + ". It works once, for seven days.", invitation.Link})
	}, show)
	p.form(path+"/{user}/role", admins, func(req *request) error {
		if err := p.Accounts.SetRole(req.ctx, req.Actor, req.pathID("user"), account.Role(req.text("role"))); err != nil {
			return err
		}
		return req.redirectWithNotice(path, "The role is changed.")
	}, show)
	p.form(path+"/{user}/remove", admins, func(req *request) error {
		if err := p.Accounts.RemoveUser(req.ctx, req.Actor, req.pathID("user")); err != nil {
			return err
		}
		return req.redirectWithNotice(path, "The user is removed, with their sessions and API tokens.")
	}, show)
}

func (p *Portal) tokens() {
	const path = "/settings/tokens"
	show := func(req *request) error {
		tokens, err := p.Accounts.Tokens(req.ctx, req.Actor, req.listPage(100))
		if err != nil {
			return err
		}
		return req.render("tokens", tokens)
	}
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "API tokens", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		token, err := p.Accounts.CreateToken(req.ctx, req.Actor, account.TokenDetails{Name: req.text("name"), ChecksOnly: req.text("kind") == "checks"})
		if err != nil {
			return err
		}
		return req.redirectWithFlash(path, flash{"Copy this token now. It is not shown again.", token.Secret})
	}, show)
	p.form(path+"/{token}/revoke", members, func(req *request) error {
		if err := p.Accounts.RevokeToken(req.ctx, req.Actor, req.pathID("token")); err != nil {
			return err
		}
		return req.redirectWithNotice(path, "The token is revoked.")
	}, show)
}

func (p *Portal) ownPassword() {
	const path = "/settings/password"
	show := func(req *request) error { return req.render("ownpassword", nil) }
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Your password", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, members, func(req *request) error {
		session, err := p.Accounts.ChangePassword(req.ctx, req.Actor, req.password("current"), req.password("password"))
		if err != nil {
			return err
		}
		req.setCookie(SessionCookie, session, account.SessionLife)
		return req.redirectWithNotice(path, "Your password is changed, and your other browsers are signed out.")
	}, show)
}
