package mailtest

import (
	"io"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// session is one client's connection.
type session struct {
	server   *Server
	conn     *smtp.Conn
	signedIn string // with this mechanism
	to       string
}

func (*session) Reset() {}

func (*session) Logout() error { return nil }

func (s *session) AuthMechanisms() []string { return s.server.options.Mechanisms }

// Auth scripts a mechanism: what the server asks, and what it must be told.
func (s *session) Auth(mechanism string) (sasl.Server, error) {
	user, secret := s.server.options.User, s.server.options.Secret
	dialogue := &signIn{succeed: func() { s.signedIn = mechanism }}

	switch mechanism {
	case "PLAIN":
		dialogue.steps = []signInStep{{answer: "\x00" + user + "\x00" + secret}}
	case "LOGIN":
		dialogue.steps = []signInStep{{prompt: "Username:", answer: user}, {prompt: "Password:", answer: secret}}
	case "XOAUTH2":
		dialogue.steps = []signInStep{{answer: "user=" + user + "\x01auth=Bearer " + secret + "\x01\x01"}}
	default:
		return nil, smtp.ErrAuthFailed
	}
	return dialogue, nil
}

type signIn struct {
	steps   []signInStep
	succeed func()
}

type signInStep struct{ prompt, answer string }

// Next implements sasl.Server. The response is nil until the client has said something.
func (s *signIn) Next(response []byte) (challenge []byte, done bool, err error) {
	if response != nil {
		if string(response) != s.steps[0].answer {
			return nil, false, smtp.ErrAuthFailed
		}
		s.steps = s.steps[1:]
	}

	if len(s.steps) == 0 {
		s.succeed()
		return nil, true, nil
	}
	return []byte(s.steps[0].prompt), false, nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if s.server.options.User != "" && s.signedIn == "" {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.server.Refusing.Load() {
		return &smtp.SMTPError{Code: 451, Message: "try later"}
	}
	if strings.HasPrefix(to, "nobody@") {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}

	s.to = to
	return nil
}

func (s *session) Data(data io.Reader) error {
	received, err := decode(data)
	if err != nil {
		return err
	}

	received.To = s.to
	received.Greeting = s.conn.Hostname()
	received.SignIn = s.signedIn
	_, received.Encrypted = s.conn.TLSConnectionState()
	s.server.Inbox <- received
	return nil
}
