package portal

import (
	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

const teamPath = "/settings/team"

// Team adds the pages of users, regions, API tokens and one's own password.
func (p *Portal) Team() {
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Team", Path: teamPath})
	p.page("GET "+teamPath, viewers, p.showTeam)
	p.form(teamPath, admins, p.invite, p.showTeam)

	p.page("GET "+teamPath+"/{user}", admins, p.showUser)
	p.form(teamPath+"/{user}/role", admins, p.changeRole, p.showUser)
	p.form(teamPath+"/{user}/hotels", admins, p.changeUserHotels, p.showUser)
	p.form(teamPath+"/{user}/remove", admins, p.removeUser, p.showUser)

	p.regions()
	p.signOnSettings()
	p.tokens()
	p.ownPassword()
}

type teamPage struct {
	Users   store.List[teamRow]
	Choices selectionChoices
}

type teamRow struct {
	account.User
	Manageable bool
}

func (p *Portal) showTeam(req *request) error {
	team, err := p.Accounts.Team(req.ctx, req.Actor, req.listPage(100))
	if err != nil {
		return err
	}
	choices, err := p.selectionChoices(req)
	if err != nil {
		return err
	}

	rows := store.MapList(team, func(user *account.User) teamRow {
		return teamRow{User: *user, Manageable: req.Actor.Role == account.Admin && !user.BeyondReach}
	})
	return req.render("team", teamPage{Users: rows, Choices: choices})
}

func (p *Portal) invite(req *request) error {
	selection, err := req.selection()
	if err != nil {
		return err
	}
	invitee := account.Invitee{Email: req.text("email"), Role: account.Role(req.text("role")), Selection: selection}

	invitation, err := p.Accounts.Invite(req.ctx, req.Actor, invitee)
	if err != nil {
		return err
	}
	if invitation.Link == "" {
		return req.redirectWithNotice(teamPath, "An invitation is on its way to %s.", invitation.Email)
	}
	return req.redirectWithFlash(teamPath, flash{
		Notice: "No e-mail was sent, so pass this link on to " + invitation.Email + ". It works once, for seven days.",
		Secret: invitation.Link,
	})
}

type userPage struct {
	account.User
	Choices selectionChoices
}

func (p *Portal) showUser(req *request) error {
	user, err := p.Accounts.ManagedUser(req.ctx, req.Actor, req.pathID("user"))
	if err != nil {
		return err
	}
	choices, err := p.selectionChoices(req)
	if err != nil {
		return err
	}
	return req.render("user", userPage{User: user, Choices: choices})
}

func (p *Portal) changeRole(req *request) error {
	if err := p.Accounts.SetRole(req.ctx, req.Actor, req.pathID("user"), account.Role(req.text("role"))); err != nil {
		return err
	}
	return req.redirectWithNotice(teamPath, "The role is saved.")
}

func (p *Portal) changeUserHotels(req *request) error {
	selection, err := req.selection()
	if err != nil {
		return err
	}
	if err := p.Accounts.SetHotels(req.ctx, req.Actor, req.pathID("user"), selection); err != nil {
		return err
	}
	return req.redirectWithNotice(teamPath, "The user’s hotels are saved.")
}

func (p *Portal) removeUser(req *request) error {
	if err := p.Accounts.RemoveUser(req.ctx, req.Actor, req.pathID("user")); err != nil {
		return err
	}
	return req.redirectWithNotice(teamPath, "The user is removed, with their sessions and API tokens.")
}
