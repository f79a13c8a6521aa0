package account

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-json-experiment/json"
	"golang.org/x/oauth2"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// SignOnCallbackPath is where the provider sends the browser back to.
	SignOnCallbackPath = "/sign-on/callback"
	// SignOnTimeLimit is how long someone may stay at the provider.
	SignOnTimeLimit = 15 * time.Minute

	// Limits on each request to a provider.
	ProviderTimeout  = 10 * time.Second
	MaxProviderReply = 1 << 20

	// signOnSessionLife is short, so that someone whom the provider no longer knows is soon out.
	signOnSessionLife = 24 * time.Hour
)

// identityProvider is a provider whose discovery document has been read.
type identityProvider struct {
	*oidc.Provider
	client oauth2.Config
}

func (s *Service) discover(ctx context.Context, settings SignOn) (identityProvider, error) {
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, s.HTTP), settings.Issuer)
	if err != nil {
		return identityProvider{}, err
	}

	client := oauth2.Config{
		ClientID:     settings.ClientID,
		ClientSecret: settings.ClientSecret,
		Endpoint:     provider.Endpoint(),
		RedirectURL:  s.PublicURL + SignOnCallbackPath,
		Scopes:       []string{oidc.ScopeOpenID, "email"},
	}
	return identityProvider{Provider: provider, client: client}, nil
}

func (s *Service) providerOf(ctx context.Context, account ident.ID) (identityProvider, error) {
	settings, err := s.loadSignOn(ctx, account)
	if err != nil {
		return identityProvider{}, err
	}
	if settings.Issuer == "" {
		return identityProvider{}, fault.New(fault.NotFound, "this account has no single sign-on")
	}

	provider, err := s.discover(ctx, settings)
	if err != nil {
		return identityProvider{}, fmt.Errorf("%w: %w",
			fault.New(fault.Unavailable, "your organisation's sign-in service did not answer; try again shortly"), err)
	}
	return provider, nil
}

// signOnAttempt is what the browser keeps, sealed, while it is at the provider.
type signOnAttempt struct {
	Account   ident.ID
	State     string // ties the provider's answer to this browser
	Nonce     string // ties the identity to this attempt
	Verifier  string // ties the code to this attempt
	ExpiresAt chrono.Instant
}

// BeginSignOn gives the provider's page for a browser to go to, and what it must bring back to FinishSignOn.
func (s *Service) BeginSignOn(ctx context.Context, account ident.ID) (page string, sealedAttempt []byte, err error) {
	provider, err := s.providerOf(ctx, account)
	if err != nil {
		return "", nil, err
	}

	attempt := signOnAttempt{
		Account:   account,
		State:     rand.Text(),
		Nonce:     rand.Text(),
		Verifier:  oauth2.GenerateVerifier(),
		ExpiresAt: s.Now().Add(SignOnTimeLimit),
	}
	text, err := json.Marshal(attempt)
	if err != nil {
		return "", nil, fmt.Errorf("encoding a sign-on attempt: %w", err)
	}

	page = provider.client.AuthCodeURL(attempt.State,
		oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier))
	return page, s.Box.Seal(string(text)), nil
}

// FinishSignOn takes the query that the provider sent the browser back with, and returns a new session.
func (s *Service) FinishSignOn(
	ctx context.Context, sealedAttempt []byte, answer url.Values,
) (session string, err error) {
	attempt, ok := s.openAttempt(sealedAttempt)
	if !ok || answer.Get("state") != attempt.State {
		return "", fault.New(fault.Invalid, "this sign-in has expired, or began in another browser; start again")
	}
	if refusal := answer.Get("error"); refusal != "" {
		return "", fault.New(fault.Forbidden, "your organisation's sign-in service refused: %.100s", refusal)
	}

	provider, err := s.providerOf(ctx, attempt.Account)
	if err != nil {
		return "", err
	}
	person, err := provider.identify(oidc.ClientContext(ctx, s.HTTP), attempt, answer.Get("code"))
	if err != nil {
		s.Log.WarnContext(ctx, "a single sign-on failed", "account", attempt.Account, "error", err)
		return "", explainNotIdentified(err)
	}

	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		user, err := s.userOf(ctx, tx, store.AccountScope(attempt.Account), person)
		if err != nil {
			return err
		}
		session, err = s.addSession(ctx, tx, user, signOnSessionLife)
		return err
	})
	return session, err
}

func explainNotIdentified(err error) error {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_client" {
		return fault.New(fault.Forbidden,
			"your organisation's sign-in service refused this server's client secret, which is wrong or has expired")
	}
	return fault.New(fault.Forbidden,
		"your organisation's sign-in service did not confirm who you are; the server's log says why")
}

func (s *Service) openAttempt(sealed []byte) (attempt signOnAttempt, ok bool) {
	text, err := s.Box.Open(sealed)
	if err != nil || json.Unmarshal([]byte(text), &attempt) != nil {
		return signOnAttempt{}, false
	}
	return attempt, s.Now() < attempt.ExpiresAt
}

// identity is who a provider says that someone is.
type identity struct {
	Subject       string `json:"sub"`
	Email         string `json:"email"`
	EmailVerified bool   `json:"email_verified"`
	// Entra ID has no email_verified. This says that the address's domain belongs to the user's tenant.
	DomainVerified bool `json:"xms_edov"`
}

func (i identity) hasVerifiedEmail() bool {
	return i.Email != "" && (i.EmailVerified || i.DomainVerified)
}

func (p identityProvider) identify(ctx context.Context, attempt signOnAttempt, code string) (identity, error) {
	tokens, err := p.client.Exchange(ctx, code, oauth2.VerifierOption(attempt.Verifier))
	if err != nil {
		return identity{}, fmt.Errorf("exchanging the code: %w", err)
	}

	signed, _ := tokens.Extra("id_token").(string) // a missing one fails to verify
	idToken, err := p.VerifierContext(ctx, &oidc.Config{ClientID: p.client.ClientID}).Verify(ctx, signed)
	if err != nil {
		return identity{}, fmt.Errorf("verifying the ID token: %w", err)
	}
	if idToken.Nonce != attempt.Nonce || idToken.Subject == "" {
		return identity{}, fmt.Errorf("the ID token of %q is not for this attempt", idToken.Subject)
	}

	var person identity
	if err := idToken.Claims(&person); err != nil {
		return identity{}, fmt.Errorf("reading the ID token: %w", err)
	}
	if person.hasVerifiedEmail() || p.UserInfoEndpoint() == "" {
		return person, nil
	}

	// The standard lets a provider give the address only when asked for it.
	info, err := p.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return identity{}, fmt.Errorf("asking for the address: %w", err)
	}
	if info.Subject != idToken.Subject {
		return identity{}, fmt.Errorf("asked for the address of %q, and got that of %q", idToken.Subject, info.Subject)
	}
	return identity{Subject: info.Subject, Email: info.Email, EmailVerified: info.EmailVerified}, nil
}

// userOf finds a person among an account's users. The address counts only the first time; from then on they
// are known by the provider's id, since an address may pass to someone else.
func (s *Service) userOf(ctx context.Context, tx *store.Tx, scope store.Scope, person identity) (ident.ID, error) {
	known, err := store.Values[ident.ID](ctx, tx, scope,
		`SELECT id FROM users WHERE account_id = $account AND subject = $1`, person.Subject)
	if err != nil {
		return 0, fmt.Errorf("finding a user by the provider's id: %w", err)
	}
	if len(known) > 0 {
		return known[0], nil
	}

	if !person.hasVerifiedEmail() {
		return 0, fault.New(fault.Forbidden, "your organisation's sign-in service has not verified your e-mail address")
	}
	invited, err := store.Values[ident.ID](ctx, tx, scope, `
		UPDATE users SET subject = $1, invited = FALSE
		WHERE account_id = $account AND email = $2 AND subject = ''
			AND (NOT invited OR id IN (SELECT user_id FROM links WHERE expires_at > $3))
		RETURNING id`, person.Subject, strings.ToLower(person.Email), s.Now())
	if err != nil {
		return 0, fmt.Errorf("finding a user by address: %w", err)
	}
	if len(invited) == 0 {
		return 0, fault.New(fault.Forbidden, "%.100s has no open invitation; ask an administrator for one",
			person.Email)
	}
	return invited[0], nil
}
