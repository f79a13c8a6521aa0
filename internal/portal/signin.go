package portal

import (
	"errors"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
)

// signIn adds the ways in and out.
func (p *Portal) signIn() {
	p.page("GET /sign-in", anyone, p.showSignIn)
	p.form("/sign-in", anyone, p.signInWithPassword, p.showSignIn)
	p.page("POST /sign-out", viewers, p.signOut)

	p.page("GET /setup", anyone, p.showSetup)
	p.form("/setup", anyone, p.setUp, p.showSetup)

	p.passwordLinks()
	p.signOn()
}

type signInPage struct {
	HasUsers  bool
	HasSignOn bool
	Accounts  []option // to choose among, if the password opens several
}

func (p *Portal) showSignIn(req *request) error { return p.showSignInTo(req, nil) }

func (p *Portal) showSignInTo(req *request, accounts []account.Account) error {
	hasUsers, err := p.Accounts.HasUsers(req.ctx)
	if err != nil {
		return err
	}

	withSignOn, err := p.Accounts.SignOnAccounts(req.ctx, "")
	if err != nil {
		return err
	}

	page := signInPage{HasUsers: hasUsers, HasSignOn: len(withSignOn) > 0}
	for _, a := range accounts {
		page.Accounts = append(page.Accounts, option{Value: a.ID.String(), Label: a.Name})
	}
	return req.render("signin", page)
}

func (p *Portal) signInWithPassword(req *request) error {
	typed := account.Credentials{
		Email:    req.text("email"),
		Password: req.password("password"),
		Account:  req.postedID("account"),
	}

	session, err := p.Accounts.SignIn(req.ctx, typed, req.clientAddress())
	if several, ok := errors.AsType[*account.SeveralAccountsError](err); ok {
		req.refusal = fault.Public(req.ctx, p.Log, err)
		return p.showSignInTo(req, several.Accounts)
	}
	if err != nil {
		return err
	}
	return req.startSession(session, req.Query("next"))
}

// startSession gives the browser a session, and sends it on to the page that it came for.
func (req *request) startSession(session, next string) error {
	req.setCookie(SessionCookie, session, account.SessionLife)
	return req.redirect(localPath(next, "/"))
}

func (p *Portal) signOut(req *request) error {
	if err := p.Accounts.SignOut(req.ctx, req.cookie(SessionCookie)); err != nil {
		return err
	}
	req.setCookie(SessionCookie, "", 0)
	return req.redirectWithNotice("/sign-in", "You are signed out.")
}

func (p *Portal) showSetup(req *request) error {
	if err := p.Accounts.CheckSetupLink(req.ctx, req.Query("token")); err != nil {
		return err
	}
	return req.render("setup", nil)
}

func (p *Portal) setUp(req *request) error {
	name, email, password := req.text("name"), req.text("email"), req.password("password")
	session, err := p.Accounts.SetUp(req.ctx, req.Query("token"), name, email, password)
	if err != nil {
		return err
	}
	return req.startSession(session, "/")
}
