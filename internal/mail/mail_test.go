package mail_test

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
)

var hello = mail.Message{To: "desk@hotel.example", Subject: "Hello", Text: "Hello"}

func newMailer(t *testing.T, config mail.Config) *mail.Mailer {
	t.Helper()
	mailer, err := mail.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return mailer
}

// deliver sends a message that must arrive.
func deliver(t *testing.T, server *mailtest.Server, config mail.Config, message mail.Message) mailtest.Received {
	t.Helper()
	if err := newMailer(t, config).Send(t.Context(), message); err != nil {
		t.Fatal(err)
	}
	return server.Next(t)
}

func TestAMessageArrivesAsWritten(t *testing.T) {
	server := mailtest.Start(t)
	sent := mail.Message{
		To:      "desk@hotel.example",
		Subject: "Düne\r\nBcc: other@hotel.example",
		Text:    "Žluťoučký",
		HTML:    "<p>€179</p>",
	}

	got := deliver(t, server, mail.Config{URL: server.URL, From: "Rates <rates@hotel.example>"}, sent)

	if got.To != sent.To || got.Subject != sent.Subject || got.Header.Get("Bcc") != "" {
		t.Errorf("the headers are %v", got.Header)
	}
	if strings.TrimSpace(got.Text) != sent.Text || strings.TrimSpace(got.HTML) != sent.HTML {
		t.Errorf("the parts are %q and %q", got.Text, got.HTML)
	}
}

func TestOneClickUnsubscribingIsOfferedOnlyOverHTTPS(t *testing.T) {
	server := mailtest.Start(t)
	for link, want := range map[string]string{
		"https://parity.example/u/1": "List-Unsubscribe=One-Click",
		"http://parity.example/u/1":  "",
	} {
		message := hello
		message.Unsubscribe = link

		header := deliver(t, server, mail.Config{URL: server.URL}, message).Header
		if header.Get("List-Unsubscribe") != "<"+link+">" || header.Get("List-Unsubscribe-Post") != want {
			t.Errorf("for %s, the headers are %v", link, header)
		}
	}
}

func TestARefusalIsExplained(t *testing.T) {
	server := mailtest.Start(t)
	mailer := newMailer(t, mail.Config{URL: server.URL})

	err := mailer.Send(t.Context(), mail.Message{To: "nobody@hotel.example", Text: "Hello"})
	if !mail.IsBadAddress(err) || mail.Explain(err) != "the mail server refused the address (SMTP 550)" {
		t.Errorf("an unknown address gave %v", err)
	}

	server.Refusing.Store(true)
	err = mailer.Send(t.Context(), hello)
	if mail.IsBadAddress(err) || mail.Explain(err) != "the mail server refused the message (SMTP 451)" {
		t.Errorf("a busy server gave %v", err)
	}
}
