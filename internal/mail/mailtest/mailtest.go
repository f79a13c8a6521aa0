// Package mailtest is a real SMTP server on loopback, for tests.
package mailtest

import (
	"crypto/tls"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
)

// Encryption is how a server protects its connections.
type Encryption int

// The kinds of encryption.
const (
	Unencrypted Encryption = iota
	StartTLS               // and no sign-in is offered before it
	ImplicitTLS
)

// Options describe a server. The zero value takes mail from anyone, unencrypted.
type Options struct {
	Encryption Encryption
	Mechanisms []string // the sign-ins that it lists; only PLAIN, LOGIN and XOAUTH2 can succeed
	User       string
	Secret     string // the password, or the token of XOAUTH2
}

// Server keeps what it is sent. It has a mailbox for every address but nobody@….
type Server struct {
	URL      string // with no user and no options
	Address  string
	CAFile   string      // holds its certificate, if it has one
	Refusing atomic.Bool // answer every message with a temporary failure
	Inbox    chan Received

	options Options
}

// Start runs a plain server until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	return StartWith(t, Options{})
}

// StartWith runs a server until the test ends.
func StartWith(t testing.TB, options Options) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}

	address := listener.Addr().String()
	s := &Server{URL: "smtp://" + address, Address: address, Inbox: make(chan Received, 1000), options: options}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: conn}, nil
	}))

	switch options.Encryption {
	case Unencrypted:
		server.AllowInsecureAuth = true
	case StartTLS:
		server.TLSConfig = s.newTLSConfig(t)
	case ImplicitTLS:
		listener = tls.NewListener(listener, s.newTLSConfig(t))
		s.URL = "smtps://" + address
	}

	go server.Serve(listener) //nolint:errcheck // it ends when closed
	t.Cleanup(func() { server.Close() })
	return s
}

// newTLSConfig borrows the standard library's certificate for 127.0.0.1, and saves it as CAFile.
func (s *Server) newTLSConfig(t testing.TB) *tls.Config {
	t.Helper()
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()

	s.CAFile = filepath.Join(t.TempDir(), "ca.pem")
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})
	if err := os.WriteFile(s.CAFile, certificate, 0o600); err != nil {
		t.Fatal(err)
	}
	return &tls.Config{Certificates: lender.TLS.Certificates}
}

// Next waits for a message. The deadline only ends a test that has failed.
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
