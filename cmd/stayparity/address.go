package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/idna"

	"github.com/stayparity/stayparity/internal/server"
)

// addressFlags say where the server listens, and where users reach it.
type addressFlags struct {
	Domain        string `help:"Serve HTTPS on this domain, with a certificate from Let's Encrypt." placeholder:"NAME"`
	Listen        string `help:"The address to listen on: 127.0.0.1:8080, or :443 with a domain." placeholder:"ADDRESS"`
	PublicURL     string `help:"Where users reach this server. By default, the domain or that address." placeholder:"URL"`
	MetricsListen string `help:"Serve Prometheus metrics on this address, with no password." placeholder:"ADDRESS"`

	RedirectListen string `help:"With a domain, where plain HTTP is sent on to HTTPS." default:":80"`
	ACMEURL        string `name:"acme-url" help:"With a domain, another certificate authority." placeholder:"URL"`
}

// listen opens the listeners, which Serve closes, and completes config with them and the public URL.
func (f addressFlags) listen(config *server.Config) (listener net.Listener, err error) {
	address := cmp.Or(f.Listen, "127.0.0.1:8080")
	publicURL := f.PublicURL

	if f.Domain != "" {
		if config.Operations.HTTPS, err = f.https(config.Offline); err != nil {
			return nil, err
		}
		address = cmp.Or(f.Listen, ":443")
		publicURL = cmp.Or(f.PublicURL, "https://"+config.Operations.HTTPS.Domain)
	}

	if f.MetricsListen != "" {
		if config.Operations.MetricsListener, err = listenTCP(f.MetricsListen); err != nil {
			return nil, fmt.Errorf("--metrics-listen: %w", err)
		}
	}

	if listener, err = listenTCP(address); err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	config.PublicURL, err = parseOrigin(cmp.Or(publicURL, urlOf(listener)))
	return listener, err
}

func (f addressFlags) https(offline bool) (*server.HTTPS, error) {
	domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(f.Domain, "."))
	if err != nil || !strings.Contains(domain, ".") || net.ParseIP(domain) != nil {
		return nil, errors.New("--domain must be a host name alone, such as parity.hotel.example")
	}
	if offline && f.ACMEURL == "" {
		return nil, errors.New(
			"--domain must reach Let's Encrypt, which --offline forbids; name an authority with --acme-url")
	}

	plain, err := listenTCP(f.RedirectListen)
	if err != nil {
		return nil, fmt.Errorf("--redirect-listen: %w", err)
	}
	return &server.HTTPS{Domain: domain, DirectoryURL: f.ACMEURL, PlainListener: plain}, nil
}

func listenTCP(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("%w; a port under 1024 needs root, or the capability CAP_NET_BIND_SERVICE", err)
	}
	return listener, err
}

func urlOf(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}

// parseOrigin gives an origin in lower case, with no trailing slash.
func parseOrigin(text string) (string, error) {
	origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "/"))

	u, err := url.Parse(origin)
	if err != nil || u.Hostname() == "" || (origin != "https://"+u.Host && origin != "http://"+u.Host) {
		return "", errors.New("--public-url must be https:// or http:// and a host, with no path, " +
			"such as https://parity.hotel.example")
	}
	return origin, nil
}
