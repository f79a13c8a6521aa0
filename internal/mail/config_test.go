package mail_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/mail/mailtest"
)

// signInURL is a server's URL with a user, a password and the server's certificate authority.
func signInURL(server *mailtest.Server, password string) string {
	url := strings.Replace(server.URL, "://", "://rates%40hotel.example:"+password+"@", 1)
	if server.CAFile != "" {
		url += "?ca=" + server.CAFile
	}
	return url
}

func startWithSignIn(t *testing.T, encryption mailtest.Encryption, mechanisms ...string) *mailtest.Server {
	t.Helper()
	return mailtest.StartWith(t, mailtest.Options{
		Encryption: encryption,
		Mechanisms: mechanisms,
		User:       "rates@hotel.example",
		Secret:     "pass/word",
	})
}

func TestTheMailerSignsIn(t *testing.T) {
	for _, test := range []struct {
		name       string
		encryption mailtest.Encryption
		offered    []string
		want       string
	}{
		{"It signs in after STARTTLS", mailtest.StartTLS, []string{"PLAIN"}, "PLAIN"},
		{"It signs in over implicit TLS", mailtest.ImplicitTLS, []string{"PLAIN"}, "PLAIN"},
		{"It takes LOGIN over NTLM and CRAM-MD5", mailtest.StartTLS, []string{"NTLM", "CRAM-MD5", "LOGIN"}, "LOGIN"},
		{"It takes LOGIN from a local relay with no TLS", mailtest.Unencrypted, []string{"LOGIN"}, "LOGIN"},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := startWithSignIn(t, test.encryption, test.offered...)

			got := deliver(t, server, mail.Config{URL: signInURL(server, "pass%2Fword")}, hello)

			if got.SignIn != test.want || got.Encrypted != (test.encryption != mailtest.Unencrypted) {
				t.Errorf("signed in with %q; encrypted: %t", got.SignIn, got.Encrypted)
			}
		})
	}
}

func TestALocalRelayMayOfferItsSignInOnlyAfterSTARTTLS(t *testing.T) {
	server := startWithSignIn(t, mailtest.StartTLS, "PLAIN")
	server.CAFile = ""

	if got := deliver(t, server, mail.Config{URL: signInURL(server, "pass%2Fword")}, hello); got.SignIn != "PLAIN" {
		t.Errorf("signed in with %q", got.SignIn)
	}
}

func TestAFailedConnectionIsExplained(t *testing.T) {
	secure := startWithSignIn(t, mailtest.ImplicitTLS, "PLAIN")
	plain := startWithSignIn(t, mailtest.Unencrypted, "PLAIN")

	for url, want := range map[string]string{
		signInURL(secure, "wrong"): "refused the sign-in (SMTP 535)",
		secure.URL:                 "certificate is not valid",
		// Where TLS is required, a server without it is not given the password.
		signInURL(plain, "pass%2Fword") + "?ca=" + secure.CAFile: "connection to the mail server failed",
	} {
		err := newMailer(t, mail.Config{URL: url}).Send(t.Context(), hello)
		if err == nil || !strings.Contains(mail.Explain(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheMailerSignsInWithAnOAuthTokenAndKeepsIt(t *testing.T) {
	var issued atomic.Int32
	identity := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got := r.FormValue("grant_type") + " " + r.FormValue("client_id") + " " + r.FormValue("client_secret")
		if got != "client_credentials app s3cret" || r.FormValue("scope") != "https://outlook.office365.com/.default" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		issued.Add(1)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"token_type": "Bearer", "expires_in": 3599, "access_token": "pass/word"}`)
	}))
	defer identity.Close()
	server := startWithSignIn(t, mailtest.StartTLS, "LOGIN", "XOAUTH2")
	options := "&oauth_client_id=app&oauth_token_url=" + identity.URL

	mailer := newMailer(t, mail.Config{URL: signInURL(server, "s3cret") + options})
	for range 2 {
		if err := mailer.Send(t.Context(), hello); err != nil {
			t.Fatal(err)
		}
		if got := server.Next(t); got.SignIn != "XOAUTH2" {
			t.Errorf("signed in with %q", got.SignIn)
		}
	}
	if issued.Load() != 1 {
		t.Errorf("%d tokens were fetched", issued.Load())
	}

	err := newMailer(t, mail.Config{URL: signInURL(server, "expired") + options}).Send(t.Context(), hello)
	if !strings.Contains(mail.Explain(err), "no OAuth token") {
		t.Errorf("a wrong client secret gave %v", err)
	}
}

func TestTheGreetingIsAFullHostName(t *testing.T) {
	server := mailtest.Start(t)
	for want, config := range map[string]mail.Config{
		"out.hotel.example":     {URL: server.URL + "?ehlo=out.hotel.example", PublicURL: "https://p.hotel.example"},
		"p.hotel.example":       {URL: server.URL, PublicURL: "https://p.hotel.example:8443"},
		"hotel.example":         {URL: server.URL, PublicURL: "http://127.0.0.1:8080", From: "rates@hotel.example"},
		"localhost.localdomain": {URL: server.URL},
	} {
		if got := deliver(t, server, config, hello).Greeting; got != want {
			t.Errorf("greeted as %q, want %q", got, want)
		}
	}
}

func TestABadURLIsRefusedWithAHintAndWithoutItsPassword(t *testing.T) {
	for _, url := range []string{
		"mail.example:25",
		"http://user:hunter2@mail.example",
		"smtp://user:hunter2@mail.example:port",
		"smtp://user:a/hunter2@mail.example",
		"smtp://user:12/hunter2@mail.example",
		"smtp://user:12?hunter2@mail.example",
		"smtp://user:12#hunter2@mail.example",
	} {
		_, err := mail.New(mail.Config{URL: url})
		if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), "%2F") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestACheckSignsInAndSendsNothing(t *testing.T) {
	server := startWithSignIn(t, mailtest.StartTLS, "PLAIN")

	right := newMailer(t, mail.Config{URL: signInURL(server, "pass%2Fword")}).Check(t.Context())
	wrong := newMailer(t, mail.Config{URL: signInURL(server, "wrong")}).Check(t.Context())

	if right != nil || wrong == nil || len(server.Inbox) > 0 {
		t.Errorf("the checks gave %v and %v, and %d mails", right, wrong, len(server.Inbox))
	}
}
