// Package mail sends e-mail through the operator's SMTP server.
package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

// Mailer sends through one server, from one address.
type Mailer struct {
	host    string
	options []gomail.Option
	from    string
	domain  string // of from
}

// New reads smtp://user:password@host:587 (STARTTLS) or smtps://… (TLS from the start). Only a server on
// this machine, or one given ?tls=off, is spoken to unencrypted. With no URL there is no mailer, and no error.
func New(smtpURL, from string) (*Mailer, error) {
	if smtpURL == "" {
		return nil, nil
	}
	u, err := url.Parse(smtpURL)
	if err != nil || u.Hostname() == "" || u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errors.New("--smtp-url must be of the form smtp://user:password@host:587 or smtps://user:password@host:465")
	}
	m := &Mailer{host: u.Hostname(), from: cmp.Or(from, defaultSender(u)), options: []gomail.Option{gomail.WithTimeout(30 * time.Second)}}
	sender, err := netmail.ParseAddress(m.from)
	if err != nil {
		return nil, fmt.Errorf("--mail-from: %q is not an e-mail address", m.from)
	}
	m.domain = sender.Address[strings.LastIndex(sender.Address, "@")+1:]
	port, auth := 587, gomail.SMTPAuthAutoDiscover
	switch ip, _ := netip.ParseAddr(m.host); {
	case u.Scheme == "smtps":
		port, m.options = 465, append(m.options, gomail.WithSSL())
	case ip.IsLoopback() || m.host == "localhost" || u.Query().Get("tls") == "off":
		auth, m.options = gomail.SMTPAuthPlainNoEnc, append(m.options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	given, _ := strconv.Atoi(u.Port())
	m.options = append(m.options, gomail.WithPort(cmp.Or(given, port)))
	if password, ok := u.User.Password(); ok {
		m.options = append(m.options, gomail.WithSMTPAuth(auth), gomail.WithUsername(u.User.Username()), gomail.WithPassword(password))
	}
	return m, nil
}

// defaultSender is the user that signs in, if that is an address: most servers accept no other.
func defaultSender(u *url.URL) string {
	if user, err := netmail.ParseAddress(u.User.Username()); err == nil {
		return "StayParity <" + user.Address + ">"
	}
	return "StayParity <stayparity@localhost>"
}

// Message is one e-mail to one person.
type Message struct {
	To, Subject string
	Text, HTML  string // HTML may be empty
	Unsubscribe string // a URL that takes a one-click POST; may be empty
	ID          string // letters, digits and dots, the same each time that it is tried; may be empty
}

// Send returns once the server has accepted the message.
func (m *Mailer) Send(ctx context.Context, message Message) error {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := errors.Join(msg.From(m.from), msg.To(message.To)); err != nil {
		return err
	}
	if strings.Contains(message.Subject, "=?") {
		message.Subject += "\u00a0" // has it encoded, so that mail programs do not decode a name that only looks so
	}
	msg.Subject(message.Subject)
	if message.ID != "" {
		msg.SetMessageIDWithValue(message.ID + "@" + m.domain)
	}
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	if message.Unsubscribe != "" {
		msg.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+message.Unsubscribe+">")
		msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	msg.SetBodyString(gomail.TypeTextPlain, message.Text)
	if message.HTML != "" {
		msg.AddAlternativeString(gomail.TypeTextHTML, message.HTML)
	}
	client, err := gomail.NewClient(m.host, m.options...)
	if err != nil {
		return err
	}
	// A server that took the message and then hung up has it all the same.
	if err := client.DialAndSendWithContext(ctx, msg); err != nil && !msg.IsDelivered() {
		return fmt.Errorf("sending e-mail: %w", err)
	}
	return nil
}
