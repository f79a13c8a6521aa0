package egress

import (
	"context"
	"crypto/x509"
	"net"
	"net/netip"
	"time"

	"code.dny.dev/ssrf"
)

const (
	dialTimeout = 10 * time.Second
	// leastDialTimeout is what each of a host's addresses gets, however many it has.
	leastDialTimeout = 2 * time.Second
)

// Network is how names are looked up, addresses dialled and certificates trusted. Tests replace these.
type Network struct {
	Lookup  func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	RootCAs *x509.CertPool // nil for the machine's own
}

// SystemNetwork is the machine's own.
func SystemNetwork() Network {
	dialer := &net.Dialer{Timeout: dialTimeout}
	return Network{Lookup: net.DefaultResolver.LookupNetIP, Dial: dialer.DialContext}
}

var publicOnly = ssrf.New()

// dialPublic dials the very addresses that it checked, so a name cannot change in between.
func (n Network) dialPublic(ctx context.Context, network, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()

	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	addresses, err := n.publicAddresses(ctx, host)
	if err != nil {
		return nil, err
	}

	// One dead address must leave time for the others.
	timeoutEach := max(leastDialTimeout, dialTimeout/time.Duration(len(addresses)))
	var lastErr error
	for _, ip := range addresses {
		attempt, cancel := context.WithTimeout(ctx, timeoutEach)
		conn, err := n.Dial(attempt, network, net.JoinHostPort(ip.String(), port))
		cancel()
		if err == nil {
			return conn, nil
		}
		lastErr = err
	}
	return nil, lastErr
}

// publicAddresses gives at least one address, or an error.
func (n Network) publicAddresses(ctx context.Context, host string) ([]netip.Addr, error) {
	all, err := n.Lookup(ctx, "ip", host)
	if err != nil {
		return nil, err
	}

	var public []netip.Addr
	for _, ip := range all {
		ip = ip.Unmap() // the resolver gives IPv4 addresses in their IPv4-mapped form
		if publicOnly.SafeAddr(ip) == nil {
			public = append(public, ip)
		}
	}
	if len(public) == 0 {
		return nil, ErrNotPublic
	}
	return public, nil
}
