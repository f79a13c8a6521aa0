package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// Config is what the operator says of the mail server.
type Config struct {
	URL       string // smtp://user:password@host:587 for STARTTLS, or smtps://… for TLS from the start
	From      string // may be empty
	PublicURL string // of the portal; its host name greets the mail server
}

// urlOptions are the parameters that the URL's query may have.
var urlOptions = []string{"tls", "ca", "ehlo", "oauth_token_url", "oauth_client_id", "oauth_scope"}

// microsoftScope lets an application send through Microsoft 365.
const microsoftScope = "https://outlook.office365.com/.default"

// New makes a mailer. With no URL there is no mailer, and no error.
func New(config Config) (*Mailer, error) {
	if config.URL == "" {
		return nil, nil
	}
	server, err := parseServerURL(config.URL)
	if err != nil {
		return nil, fmt.Errorf("--smtp-url %w", err)
	}

	from := cmp.Or(config.From, defaultSender(server))
	sender, err := netmail.ParseAddress(from)
	if err != nil {
		return nil, fmt.Errorf("--mail-from: %q is not an e-mail address", from)
	}
	fromDomain := sender.Address[strings.LastIndex(sender.Address, "@")+1:]

	connection, err := connectionOptions(server)
	if err != nil {
		return nil, fmt.Errorf("--smtp-url: %w", err)
	}
	tokens, err := tokenSource(server)
	if err != nil {
		return nil, fmt.Errorf("--smtp-url: %w", err)
	}

	options := slices.Concat(connection, signInOptions(server, tokens != nil))
	options = append(options, gomail.WithHELO(greetingName(server, config.PublicURL, fromDomain)))
	return &Mailer{host: server.Hostname(), options: options, tokens: tokens, from: from, fromDomain: fromDomain}, nil
}

// parseServerURL never repeats the URL in an error, since it holds a password.
func parseServerURL(text string) (*url.URL, error) {
	malformed := errors.New("must be smtp://user:password@host:587 or smtps://user:password@host:465; " +
		"in the password, write / as %2F, ? as %3F, # as %23 and % as %25")

	server, err := url.Parse(text)
	if err != nil || server.Hostname() == "" || (server.Scheme != "smtp" && server.Scheme != "smtps") {
		return nil, malformed
	}

	// With such a character after digits, the user and those digits pass for a host and its port.
	if strings.Trim(server.Path, "/") != "" || server.Fragment != "" {
		return nil, malformed
	}
	for name := range server.Query() {
		if !slices.Contains(urlOptions, name) {
			return nil, fmt.Errorf("%w; its only options are %s", malformed, strings.Join(urlOptions, ", "))
		}
	}
	return server, nil
}

// defaultSender is the user that signs in, if that is an address: most servers accept no other.
func defaultSender(server *url.URL) string {
	if user, err := netmail.ParseAddress(server.User.Username()); err == nil {
		return "StayParity <" + user.Address + ">"
	}
	return "StayParity <stayparity@localhost>"
}

// greetingName is the name to give in EHLO. Relays refuse one that is not a full host name.
func greetingName(server *url.URL, publicURL, fromDomain string) string {
	if name := server.Query().Get("ehlo"); name != "" {
		return name
	}
	if public, err := url.Parse(publicURL); err == nil && isFullHostName(public.Hostname()) {
		return public.Hostname()
	}
	if isFullHostName(fromDomain) {
		return fromDomain
	}
	return "localhost.localdomain"
}

func isFullHostName(host string) bool {
	_, notAnAddress := netip.ParseAddr(host)
	return notAnAddress != nil && strings.Contains(host, ".")
}

func isThisMachine(host string) bool {
	address, _ := netip.ParseAddr(host) // a name gives the zero address, which is not loopback
	return host == "localhost" || address.IsLoopback()
}

// mayBeUnencrypted reports a server that the operator has exempted from TLS, or one on this machine.
func mayBeUnencrypted(server *url.URL) bool {
	if server.Scheme == "smtps" || server.Query().Has("ca") {
		return false
	}
	return server.Query().Get("tls") == "off" || isThisMachine(server.Hostname())
}

func connectionOptions(server *url.URL) ([]gomail.Option, error) {
	tlsConfig := &tls.Config{ServerName: server.Hostname(), MinVersion: tls.VersionTLS12}
	if file := server.Query().Get("ca"); file != "" {
		certificates, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("reading the certificate authority: %w", err)
		}
		tlsConfig.RootCAs = x509.NewCertPool()
		if !tlsConfig.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no PEM certificate", file)
		}
	}

	port, encryption := 587, gomail.WithTLSPolicy(gomail.TLSMandatory)
	switch {
	case server.Scheme == "smtps":
		port, encryption = 465, gomail.WithSSL()
	case server.Query().Get("tls") == "off":
		encryption = gomail.WithTLSPolicy(gomail.NoTLS)
	case mayBeUnencrypted(server):
		// A relay on this machine may offer a sign-in only after STARTTLS, with a certificate of its own
		// making. Nothing leaves the machine, so there is nobody to tell it from.
		encryption = gomail.WithTLSPolicy(gomail.TLSOpportunistic)
		tlsConfig.InsecureSkipVerify = true
	}
	if given, err := strconv.Atoi(server.Port()); err == nil {
		port = given
	}
	return []gomail.Option{encryption, gomail.WithTLSConfig(tlsConfig), gomail.WithPort(port)}, nil
}

// signInOptions prefer PLAIN and LOGIN: servers also list NTLM and CRAM-MD5 for users who cannot use them.
func signInOptions(server *url.URL, withOAuth bool) []gomail.Option {
	password, hasPassword := server.User.Password()
	if !hasPassword {
		return nil
	}

	user := gomail.WithUsername(server.User.Username())
	if withOAuth {
		return []gomail.Option{user, gomail.WithSMTPAuth(gomail.SMTPAuthXOAUTH2)}
	}

	mechanisms := gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin)
	if mayBeUnencrypted(server) {
		mechanisms = gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc)
	}
	return []gomail.Option{user, gomail.WithPassword(password), mechanisms}
}

// tokenSource is nil unless the URL asks for OAuth. Its password is then the application's client secret.
func tokenSource(server *url.URL) (oauth2.TokenSource, error) {
	query := server.Query()
	if !query.Has("oauth_token_url") && !query.Has("oauth_client_id") {
		return nil, nil
	}

	clientSecret, _ := server.User.Password()
	if clientSecret == "" || query.Get("oauth_client_id") == "" {
		return nil, errors.New("OAuth needs oauth_client_id, and the client secret in the place of the password")
	}
	tokenURL, err := url.Parse(query.Get("oauth_token_url"))
	if err != nil || (tokenURL.Scheme != "https" && !isThisMachine(tokenURL.Hostname())) {
		return nil, errors.New("oauth_token_url must be an https address")
	}

	credentials := clientcredentials.Config{
		ClientID:     query.Get("oauth_client_id"),
		ClientSecret: clientSecret,
		TokenURL:     tokenURL.String(),
		Scopes:       []string{cmp.Or(query.Get("oauth_scope"), microsoftScope)},
		AuthStyle:    oauth2.AuthStyleInParams,
	}
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: serverTimeout})
	return credentials.TokenSource(ctx), nil
}
