// Package mailtest is a real SMTP server on loopback, for tests.
package mailtest

import (
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
)

// Server keeps what it is sent. It has a mailbox for every address but nobody@….
type Server struct {
	URL      string
	Refusing atomic.Bool // answer every message with a temporary failure
	Inbox    chan Received
}

// Received is a message, decoded.
type Received struct {
	To, Subject string
	Text, HTML  string
	Header      mail.Header
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{URL: "smtp://" + listener.Addr().String(), Inbox: make(chan Received, 1000)}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{Server: s}, nil }))
	go server.Serve(listener) //nolint:errcheck // it ends when closed
	t.Cleanup(func() { server.Close() })
	return s
}

// Next waits for a message.
func (s *Server) Next(t testing.TB) Received {
	t.Helper()
	select {
	case message := <-s.Inbox:
		return message
	case <-time.After(time.Minute):
		t.Fatal("no e-mail came")
		return Received{}
	}
}

type session struct {
	*Server
	to string
}

func (*session) Reset()                               {}
func (*session) Logout() error                        { return nil }
func (*session) Mail(string, *smtp.MailOptions) error { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.Refusing.Load() {
		return &smtp.SMTPError{Code: 451, Message: "try later"}
	}
	if strings.HasPrefix(to, "nobody@") {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}
	s.to = to
	return nil
}

func (s *session) Data(data io.Reader) error {
	message, err := mail.ReadMessage(data)
	if err != nil {
		return err
	}
	received := Received{To: s.to, Header: message.Header}
	if received.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject")); err != nil {
		return err
	}
	if _, params, _ := mime.ParseMediaType(message.Header.Get("Content-Type")); params["boundary"] == "" {
		received.Text, err = readText(quotedprintable.NewReader(message.Body))
	} else {
		parts := multipart.NewReader(message.Body, params["boundary"])
		for _, into := range []*string{&received.Text, &received.HTML} {
			var part io.Reader
			if part, err = parts.NextPart(); err == nil {
				*into, err = readText(part)
			}
		}
	}
	if err == nil {
		s.Inbox <- received
	}
	return err
}

func readText(part io.Reader) (string, error) {
	text, err := io.ReadAll(part)
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}
