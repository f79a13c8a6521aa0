package portal

import (
	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/store"
)

const tokensPath = "/settings/tokens"

func (p *Portal) tokens() {
	p.addMenuLink(accountSettingsMenu, menuLink{Label: "API tokens", Path: tokensPath})
	p.page("GET "+tokensPath, members, p.showTokens)
	p.form(tokensPath, members, p.createToken, p.showTokens)
	p.form(tokensPath+"/{token}/revoke", members, p.revokeToken, p.showTokens)
}

type tokensPage struct {
	Tokens  store.List[account.Token]
	Choices selectionChoices
}

func (p *Portal) showTokens(req *request) error {
	tokens, err := p.Accounts.Tokens(req.ctx, req.Actor, req.listPage(100))
	if err != nil {
		return err
	}
	choices, err := p.selectionChoices(req)
	if err != nil {
		return err
	}
	return req.render("tokens", tokensPage{Tokens: tokens, Choices: choices})
}

func (p *Portal) createToken(req *request) error {
	selection, err := req.selection()
	if err != nil {
		return err
	}
	details := account.TokenDetails{
		Name:       req.text("name"),
		ChecksOnly: req.text("kind") == "checks",
		Selection:  selection,
	}

	token, err := p.Accounts.CreateToken(req.ctx, req.Actor, details)
	if err != nil {
		return err
	}
	return req.redirectWithFlash(tokensPath, flash{
		Notice: "Copy this token now. It is not shown again.",
		Secret: token.Secret,
	})
}

func (p *Portal) revokeToken(req *request) error {
	if err := p.Accounts.RevokeToken(req.ctx, req.Actor, req.pathID("token")); err != nil {
		return err
	}
	return req.redirectWithNotice(tokensPath, "The token is revoked.")
}
