package mail_test

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
)

func TestAMessageArrivesAsWritten(t *testing.T) {
	server := mailtest.Start(t)
	mailer, err := mail.New(server.URL, "Rates <rates@hotel.example>")
	if err != nil {
		t.Fatal(err)
	}
	sent := mail.Message{To: "desk@hotel.example", Subject: "Düne\r\nBcc: other@hotel.example", Text: "Žluťoučký", HTML: "<p>€179</p>", Unsubscribe: "https://parity.example/u/1"}
	if err := mailer.Send(t.Context(), sent); err != nil {
		t.Fatal(err)
	}
	got := server.Next(t)
	if got.To != sent.To || got.Subject != sent.Subject || strings.TrimSpace(got.Text) != sent.Text || strings.TrimSpace(got.HTML) != sent.HTML {
		t.Errorf("got %+v", got)
	}
	if got.Header.Get("Bcc") != "" || got.Header.Get("List-Unsubscribe") != "<https://parity.example/u/1>" {
		t.Errorf("headers: %v", got.Header)
	}

	server.Refusing.Store(true)
	if mailer.Send(t.Context(), sent) == nil {
		t.Error("a refusal went unreported")
	}
}

func TestABadURLIsRefusedWithoutRepeatingIt(t *testing.T) {
	for _, url := range []string{"mail.example:25", "http://user:hunter2@mail.example", "smtp://user:hunter2@mail.example:port"} {
		if _, err := mail.New(url, ""); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", url, err)
		}
	}
}
