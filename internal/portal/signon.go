package portal

import (
	"encoding/base64"
	"net/url"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
)

const (
	signOnSettingsPath = "/settings/sign-on"
	signOnCookie       = "stayparity_sign_on" // the attempt, and the page to go on to
)

// signOn adds the way in through an account's own provider.
func (p *Portal) signOn() {
	p.page("GET /sign-on", anyone, p.beginSignOn)
	p.page("GET "+account.SignOnCallbackPath, anyone, p.finishSignOn)
	p.form("/sign-on", anyone, p.findSignOnAccounts, showSignOnSearch)
}

func (p *Portal) beginSignOn(req *request) error {
	id := ident.Parse(req.Query("account"))
	if id == 0 {
		accounts, err := p.Accounts.SignOnAccounts(req.ctx, "")
		if err != nil {
			return err
		}
		if len(accounts) != 1 {
			return showSignOnSearch(req)
		}
		id = accounts[0].ID
	}

	providerPage, attempt, err := p.Accounts.BeginSignOn(req.ctx, id)
	if err != nil {
		return err
	}
	kept := url.Values{"attempt": {base64.RawURLEncoding.EncodeToString(attempt)}, "next": {req.Query("next")}}
	req.setCookie(signOnCookie, kept.Encode(), account.SignOnTimeLimit)
	return req.redirect(providerPage)
}

func (p *Portal) finishSignOn(req *request) error {
	// A damaged cookie gives no attempt, which FinishSignOn refuses.
	kept, _ := url.ParseQuery(req.cookie(signOnCookie))
	attempt, _ := base64.RawURLEncoding.DecodeString(kept.Get("attempt"))
	req.setCookie(signOnCookie, "", 0)

	session, err := p.Accounts.FinishSignOn(req.ctx, attempt, req.r.URL.Query())
	if err != nil {
		return err
	}
	return req.startSession(session, kept.Get("next"))
}

type signOnSearchPage struct {
	Searched bool
	Accounts []account.Account
}

func showSignOnSearch(req *request) error { return req.render("signon", signOnSearchPage{}) }

// findSignOnAccounts answers with links, since the portal's policy lets no form lead to another site.
func (p *Portal) findSignOnAccounts(req *request) error {
	email, err := account.ParseEmail(req.text("email"))
	if err != nil {
		return err
	}
	accounts, err := p.Accounts.SignOnAccounts(req.ctx, email)
	if err != nil {
		return err
	}
	return req.render("signon", signOnSearchPage{Searched: true, Accounts: accounts})
}

func (p *Portal) signOnSettings() {
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "Single sign-on", Path: signOnSettingsPath})
	p.page("GET "+signOnSettingsPath, adminsOfAllHotels, p.showSignOnSettings)
	p.form(signOnSettingsPath, adminsOfAllHotels, p.saveSignOn, p.showSignOnSettings)
	p.form(signOnSettingsPath+"/remove", adminsOfAllHotels, p.removeSignOn, p.showSignOnSettings)
}

type signOnSettingsPage struct {
	account.SignOn
	RedirectURL string
}

func (p *Portal) showSignOnSettings(req *request) error {
	settings, err := p.Accounts.SignOnSettings(req.ctx, req.Actor)
	if err != nil {
		return err
	}
	page := signOnSettingsPage{SignOn: settings, RedirectURL: p.Accounts.PublicURL + account.SignOnCallbackPath}
	return req.render("signonsettings", page)
}

func (p *Portal) saveSignOn(req *request) error {
	settings := account.SignOn{
		Issuer:       req.text("issuer"),
		ClientID:     req.text("clientId"),
		ClientSecret: req.text("clientSecret"),
		Required:     req.ticked("required"),
	}
	if err := p.Accounts.SetSignOn(req.ctx, req.Actor, settings); err != nil {
		return err
	}
	return req.redirectWithNotice(signOnSettingsPath,
		"Single sign-on is saved. Only signing in tests the client and its secret.")
}

func (p *Portal) removeSignOn(req *request) error {
	if err := p.Accounts.RemoveSignOn(req.ctx, req.Actor); err != nil {
		return err
	}
	return req.redirectWithNotice(signOnSettingsPath, "Single sign-on is removed. Everyone signs in with a password.")
}
