package servertest

import (
	"bytes"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
)

// Account calls the API with an administrator's token.
type Account struct {
	Server *Server
	Actor  account.Actor
	Token  string
	Key    string // the signing key
}

// NewAccount creates an account with a signing key.
func (s *Server) NewAccount() *Account {
	s.T.Helper()
	created, err := s.Accounts.Create(s.T.Context(), "Test group", "admin-"+s.DB.NewID().String()+"@hotel.example")
	Must(s.T, err)

	a := &Account{Server: s, Token: created.APIToken}
	a.Actor, err = s.Accounts.Authenticate(s.T.Context(), a.Token)
	Must(s.T, err)

	a.Key = Call[api.SigningKey](a, "POST", "/signing-key", nil).Key
	return a
}

// As is the same account with the token of a new user of all hotels.
func (a *Account) As(role account.Role) *Account {
	a.Server.T.Helper()
	return a.AsUserOf(role, account.Selection{})
}

// AsUserOf is the same account with the token of a new user of some regions and hotels.
func (a *Account) AsUserOf(role account.Role, selection account.Selection) *Account {
	t, accounts := a.Server.T, a.Server.Accounts
	t.Helper()

	// The user starts as a member, since a viewer may not make a token.
	email := "user-" + a.Server.DB.NewID().String() + "@hotel.example"
	invitee := account.Invitee{Email: email, Role: account.Member, Selection: selection}
	withoutMail := *accounts
	withoutMail.Mailer = nil
	_, err := withoutMail.Invite(t.Context(), a.Actor, invitee)
	Must(t, err)
	user, _, err := account.FindUser(t.Context(), a.Server.DB, a.Actor.Account, email)
	Must(t, err)

	token, err := accounts.CreateToken(t.Context(), user, account.TokenDetails{
		Name:       "Test",
		ChecksOnly: role == account.Poster,
	})
	Must(t, err)
	if role != account.Poster {
		Must(t, accounts.SetRole(t.Context(), a.Actor, user.User, role))
	}
	return a.WithToken(token.Secret)
}

// WithToken is the same account with another of its tokens.
func (a *Account) WithToken(token string) *Account {
	a.Server.T.Helper()
	actor, err := a.Server.Accounts.Authenticate(a.Server.T.Context(), token)
	Must(a.Server.T, err)
	return &Account{Server: a.Server, Actor: actor, Token: token, Key: a.Key}
}

// NewRegion creates a region of some hotels.
func (a *Account) NewRegion(name string, hotels ...*Hotel) account.Region {
	a.Server.T.Helper()
	details := account.RegionDetails{Name: name}
	for _, h := range hotels {
		details.Hotels = append(details.Hotels, h.ID)
	}
	return Call[account.Region](a, "POST", "/regions", details)
}

// Do calls a path below the API's prefix. A body is sent as it is if it is a string, and otherwise as JSON.
func (a *Account) Do(method, path string, body any) (status int, reply []byte) {
	t := a.Server.T
	t.Helper()

	var text []byte
	var err error
	if literal, ok := body.(string); ok {
		text = []byte(literal)
	} else if body != nil {
		text, err = json.Marshal(body)
		Must(t, err)
	}

	request, err := http.NewRequestWithContext(t.Context(), method, a.Server.URL+api.Prefix+path, bytes.NewReader(text))
	Must(t, err)
	request.Header.Set("Authorization", "Bearer "+a.Token)
	request.Close = true // a connection that is opened ahead and never used would hold up the server's shutdown

	response, err := http.DefaultClient.Do(request)
	Must(t, err)
	defer response.Body.Close()

	reply, err = io.ReadAll(response.Body)
	Must(t, err)
	return response.StatusCode, reply
}

// OK is Do for a call that must succeed.
func (a *Account) OK(method, path string, body any) []byte {
	a.Server.T.Helper()
	status, reply := a.Do(method, path, body)
	if status/100 != 2 {
		a.Server.T.Fatalf("%s %s: %d %s", method, path, status, reply)
	}
	return reply
}

// Call is OK with the reply decoded.
func Call[T any](a *Account, method, path string, body any) (reply T) {
	a.Server.T.Helper()
	Must(a.Server.T, json.Unmarshal(a.OK(method, path, body), &reply))
	return reply
}

// WantStatus fails the test unless a call is answered with a status.
func (a *Account) WantStatus(want int, method, path string, body any) {
	a.Server.T.Helper()
	if status, reply := a.Do(method, path, body); status != want {
		a.Server.T.Errorf("%s %s: got %d %.200s, want %d", method, path, status, reply, want)
	}
}
