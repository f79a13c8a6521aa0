package egress

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"code.dny.dev/ssrf"
)

// The refusals of a Client, made before anything is dialled.
var (
	ErrNotPublic = errors.New("the host's name leads to an address that is not public")
	ErrOffline   = errors.New("the server runs offline, and this origin is not one that it allows")
)

// Network is how names are looked up and addresses dialled. Tests replace both.
type Network struct {
	Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
}

const dialTimeout = 10 * time.Second

// SystemNetwork is the machine's own.
func SystemNetwork() Network {
	return Network{Lookup: net.DefaultResolver.LookupNetIP, Dial: (&net.Dialer{Timeout: dialTimeout}).DialContext}
}

// Client sends requests to destinations that passed a Policy. It follows no redirect and uses no proxy.
type Client struct {
	offline        bool
	public, exempt transports
}

// transports has one that keeps connections and one that never does.
type transports struct{ kept, fresh *http.Transport }

// NewClient makes a client that dials through network.
func (p Policy) NewClient(network Network) *Client {
	return &Client{offline: p.offline, public: newTransports(network.dialPublic), exempt: newTransports(network.Dial)}
}

func newTransports(dial func(context.Context, string, string) (net.Conn, error)) transports {
	// A custom dialer means HTTP/1.1, where a request that times out takes only its own connection with it.
	kept := &http.Transport{
		DialContext: dial, TLSHandshakeTimeout: dialTimeout, IdleConnTimeout: 30 * time.Second,
		MaxIdleConns: 2048, MaxIdleConnsPerHost: 1024, MaxResponseHeaderBytes: 64 << 10, DisableCompression: true,
	}
	fresh := kept.Clone()
	fresh.DisableKeepAlives = true
	return transports{kept, fresh}
}

// Do sends a request for to.URL. With fresh it dials anew, in case the kept connections have gone silent.
func (c *Client) Do(to Target, request *http.Request, fresh bool) (*http.Response, error) {
	via := c.public
	if to.exempt {
		via = c.exempt
	} else if c.offline {
		return nil, ErrOffline
	}
	if fresh {
		return via.fresh.RoundTrip(request)
	}
	return via.kept.RoundTrip(request)
}

// Close ends the kept connections.
func (c *Client) Close() {
	c.public.kept.CloseIdleConnections()
	c.exempt.kept.CloseIdleConnections()
}

var publicOnly = ssrf.New()

// dialPublic dials the very addresses that it checked, so a name cannot change in between.
func (n Network) dialPublic(ctx context.Context, network, address string) (conn net.Conn, err error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	host, portText, _ := net.SplitHostPort(address)
	port, _ := strconv.ParseUint(portText, 10, 16)
	addresses, err := n.Lookup(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	// The resolver gives IPv4 addresses in their IPv4-mapped form.
	addresses = slices.DeleteFunc(addresses, func(ip netip.Addr) bool { return publicOnly.SafeAddr(ip.Unmap()) != nil })
	err = ErrNotPublic
	for _, ip := range addresses {
		// One dead address must leave time for the others.
		try, cancel := context.WithTimeout(ctx, max(2*time.Second, dialTimeout/time.Duration(len(addresses))))
		conn, err = n.Dial(try, network, netip.AddrPortFrom(ip.Unmap(), uint16(port)).String())
		cancel()
		if err == nil {
			break
		}
	}
	return conn, err
}
