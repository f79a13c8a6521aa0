// Package egress decides where a URL that a user gave may lead: by its text, and again by the address dialled.
package egress

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// MaxURL is the longest URL accepted, in characters.
const MaxURL = 2048

// Policy allows public https URLs, and the origins that the operator exempts.
type Policy struct {
	exempt  []string
	offline bool
}

// NewPolicy exempts exact origins, such as http://127.0.0.1:9000. Offline, nothing else is dialled.
func NewPolicy(exemptOrigins []string, offline bool) (Policy, error) {
	policy := Policy{offline: offline}
	for _, text := range exemptOrigins {
		u, err := url.Parse(text)
		if err != nil || !isBareOrigin(u) {
			return Policy{}, fmt.Errorf("%q is not an origin such as http://127.0.0.1:9000, with no path", text)
		}
		policy.exempt = append(policy.exempt, origin(u))
	}
	return policy, nil
}

func isBareOrigin(u *url.URL) bool {
	isWeb := u.Scheme == "http" || u.Scheme == "https"
	return isWeb && u.Hostname() != "" && u.User == nil && u.RequestURI() == "/"
}

// origin spells a URL's scheme, host and port in one way, so that two can be compared.
func origin(u *url.URL) string {
	defaultPort := "443"
	if u.Scheme == "http" {
		defaultPort = "80"
	}
	return u.Scheme + "://" + net.JoinHostPort(strings.ToLower(u.Hostname()), cmp.Or(u.Port(), defaultPort))
}

// Target is a URL whose text has passed the policy.
type Target struct {
	URL    *url.URL
	exempt bool
}

// Check judges a URL's text, with no look-up. Its errors never repeat the URL, which may hold a token.
func (p Policy) Check(text string) (Target, error) {
	if utf8.RuneCountInString(text) > MaxURL {
		return Target{}, errors.New("must be at most 2,048 characters")
	}

	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.ContainsFunc(text, unicode.IsSpace) {
		return Target{}, errors.New("must be a whole URL without spaces, such as https://hooks.example.com/stayparity")
	}
	if u.User != nil {
		return Target{}, errors.New("must not hold a user name or password; put a token in the path or query")
	}
	if slices.Contains(p.exempt, origin(u)) {
		return Target{URL: u, exempt: true}, nil
	}

	if u.Scheme != "https" {
		return Target{}, errors.New("must start with https://")
	}
	if u.Port() != "" && u.Port() != "443" {
		return Target{}, errors.New("must use the default port")
	}
	if err := checkHost(u.Hostname()); err != nil {
		return Target{}, err
	}
	return Target{URL: u}, nil
}

var (
	// hostNames maps a name as resolvers do, so that full-width letters and dots hide nothing.
	hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))
	hostShape = regexp.MustCompile(`^[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*$`)

	// No domain ends in a number, while every spelling of an IPv4 address does.
	endsInNumber   = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)
	privateEndings = []string{".local", ".internal", ".lan", ".localhost", ".home.arpa"}
)

func checkHost(host string) error {
	name, err := hostNames.ToASCII(host)
	name = strings.TrimSuffix(name, ".")

	switch {
	case strings.Contains(host, ":") || endsInNumber.MatchString(name):
		return errors.New("must name a host, not an IP address")
	case err != nil || !hostShape.MatchString(name):
		return errors.New("does not have a valid host name")
	case isPrivateName(name):
		return errors.New("must name a public host, not one on a private network")
	}
	return nil
}

func isPrivateName(name string) bool {
	for _, ending := range privateEndings {
		if strings.HasSuffix("."+name, ending) {
			return true
		}
	}
	return !strings.Contains(name, ".")
}

// Mask is a URL without its path and query.
func Mask(text string) string {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host + "/…"
}
