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
	show := func(v *visit) error {
		team, err := p.Accounts.Team(v.ctx, v.Actor, v.pageOf(100))
		if err != nil {
			return err
		}
		return v.render("team", team)
	}
	p.link(accountSettings, menuLink{Label: "Team", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, admins, func(v *visit) error {
		invitation, err := p.Accounts.Invite(v.ctx, v.Actor, v.text("email"), account.Role(v.text("role")))
		switch {
		case err != nil:
			return err
		case invitation.Link == "":
			return v.done(path, "An invitation is on its way to %s.", invitation.Email)
		}
		return v.reveal(path, flash{"No e-mail was sent, so pass this link on to " + invitation.Email + ". It works once, for seven days.", invitation.Link})
	}, show)
	p.form(path+"/{user}/role", admins, func(v *visit) error {
		if err := p.Accounts.SetRole(v.ctx, v.Actor, v.id("user"), account.Role(v.text("role"))); err != nil {
			return err
		}
		return v.done(path, "The role is changed.")
	}, show)
	p.form(path+"/{user}/remove", admins, func(v *visit) error {
		if err := p.Accounts.RemoveUser(v.ctx, v.Actor, v.id("user")); err != nil {
			return err
		}
		return v.done(path, "The user is removed, with their sessions and API tokens.")
	}, show)
}

func (p *Portal) tokens() {
	const path = "/settings/tokens"
	show := func(v *visit) error {
		tokens, err := p.Accounts.Tokens(v.ctx, v.Actor, v.pageOf(100))
		if err != nil {
			return err
		}
		return v.render("tokens", tokens)
	}
	p.link(accountSettings, menuLink{Label: "API tokens", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, members, func(v *visit) error {
		token, err := p.Accounts.CreateToken(v.ctx, v.Actor, account.TokenDetails{Name: v.text("name"), ChecksOnly: v.text("kind") == "checks"})
		if err != nil {
			return err
		}
		return v.reveal(path, flash{"Copy this token now. It is not shown again.", token.Secret})
	}, show)
	p.form(path+"/{token}/revoke", members, func(v *visit) error {
		if err := p.Accounts.RevokeToken(v.ctx, v.Actor, v.id("token")); err != nil {
			return err
		}
		return v.done(path, "The token is revoked.")
	}, show)
}

func (p *Portal) ownPassword() {
	const path = "/settings/password"
	show := func(v *visit) error { return v.render("ownpassword", nil) }
	p.link(accountSettings, menuLink{Label: "Your password", Path: path})
	p.page("GET "+path, members, show)
	p.form(path, members, func(v *visit) error {
		session, err := p.Accounts.ChangePassword(v.ctx, v.Actor, v.password("current"), v.password("password"))
		if err != nil {
			return err
		}
		v.setCookie(SessionCookie, session, account.SessionLife)
		return v.done(path, "Your password is changed, and your other browsers are signed out.")
	}, show)
}
