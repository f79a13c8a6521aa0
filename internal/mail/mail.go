// Package mail sends e-mail through the operator's SMTP server.
package mail

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
	"golang.org/x/oauth2"
)

// serverTimeout is how long the mail server may take to connect, and again to take a message.
const serverTimeout = 30 * time.Second

// Mailer sends through one server, from one address.
type Mailer struct {
	host       string
	options    []gomail.Option
	tokens     oauth2.TokenSource // nil unless it signs in with OAuth
	from       string
	fromDomain string
}

// Message is one e-mail to one person.
type Message struct {
	To          string
	Subject     string
	Text        string
	HTML        string // may be empty
	Unsubscribe string // a URL that takes a one-click POST; may be empty
	ID          string // letters, digits and dots, the same each time that it is tried; may be empty
}

// Send returns once the server has accepted the message.
func (m *Mailer) Send(ctx context.Context, message Message) error {
	composed, err := m.compose(message)
	if err != nil {
		return fmt.Errorf("composing an e-mail: %w", err)
	}

	client, err := m.newClient(ctx)
	if err != nil {
		return err
	}

	// A server that took the message and then hung up has it all the same.
	if err := client.DialAndSendWithContext(ctx, composed); err != nil && !composed.IsDelivered() {
		return fmt.Errorf("sending an e-mail: %w", err)
	}
	return nil
}

func (m *Mailer) newClient(ctx context.Context) (*gomail.Client, error) {
	// The library watches the context only while it dials.
	timeout := serverTimeout
	if deadline, ok := ctx.Deadline(); ok {
		timeout = min(timeout, time.Until(deadline))
	}
	options := append(slices.Clone(m.options), gomail.WithTimeout(timeout))

	if m.tokens != nil {
		token, err := m.tokens.Token()
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNoToken, err)
		}
		options = append(options, gomail.WithPassword(token.AccessToken))
	}

	client, err := gomail.NewClient(m.host, options...)
	if err != nil {
		return nil, fmt.Errorf("preparing the mail client: %w", err)
	}
	return client, nil
}

func (m *Mailer) compose(message Message) (*gomail.Msg, error) {
	composed := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := composed.From(m.from); err != nil {
		return nil, err
	}
	if err := composed.To(message.To); err != nil {
		return nil, err
	}

	// Mail programs would decode a name that only looks like an encoded word. A character beyond ASCII
	// makes the library encode the whole subject, so that it arrives as written.
	if strings.Contains(message.Subject, "=?") {
		message.Subject += "\u00a0"
	}
	composed.Subject(message.Subject)

	composed.SetGenHeader("Auto-Submitted", "auto-generated")
	if message.ID != "" {
		composed.SetMessageIDWithValue(message.ID + "@" + m.fromDomain)
	}
	if message.Unsubscribe != "" {
		composed.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+message.Unsubscribe+">")
	}
	// RFC 8058 allows one-click unsubscribing only over https.
	if strings.HasPrefix(message.Unsubscribe, "https://") {
		composed.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}

	composed.SetBodyString(gomail.TypeTextPlain, message.Text)
	if message.HTML != "" {
		composed.AddAlternativeString(gomail.TypeTextHTML, message.HTML)
	}
	return composed, nil
}

// Check connects to the server and signs in, and sends nothing. Explain words its error for users.
func (m *Mailer) Check(ctx context.Context) error {
	client, err := m.newClient(ctx)
	if err != nil {
		return err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return fmt.Errorf("connecting to the mail server: %w", err)
	}
	return client.Close()
}
