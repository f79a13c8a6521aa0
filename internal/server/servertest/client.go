package servertest

import (
	"bytes"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/store/secret"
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

// As is the same account with the token of a new user, who is a member, a viewer or may only post checks.
func (a *Account) As(role account.Role) *Account {
	t, db := a.Server.T, a.Server.DB
	t.Helper()
	other, user := *a, db.NewID()
	userRole := role
	if role == account.Poster {
		userRole = account.Member
	}
	other.Token = secret.NewToken("sp_")
	_, err := db.Insert(t.Context(), `INSERT INTO users (id, account_id, email, role) VALUES ($1, $2, $3, $4)`,
		user, a.Actor.Account, "user-"+user.String()+"@hotel.example", userRole)
	Must(t, err)
	_, err = db.Insert(t.Context(), `INSERT INTO api_tokens (id, user_id, hash, name, checks_only, created_at) VALUES ($1, $2, $3, 'Test', $4, $5)`,
		db.NewID(), user, secret.Hash(other.Token), role == account.Poster, a.Server.Now())
	Must(t, err)
	other.Actor, err = a.Server.Accounts.Authenticate(t.Context(), other.Token)
	Must(t, err)
	return &other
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
