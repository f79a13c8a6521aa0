package egress

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"time"
)

// The refusals of a Client, made before anything is dialled.
var (
	ErrNotPublic = errors.New("the host's name leads to an address that is not public")
	ErrOffline   = errors.New("the server runs offline, and this origin is not one that it allows")
)

// Client sends requests to targets that passed a Policy. It follows no redirect and uses no proxy.
type Client struct {
	offline bool
	public  transports
	exempt  transports
}

// transports has one that keeps connections and one that never does.
type transports struct{ kept, fresh *http.Transport }

type dialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// NewClient makes a client that dials through network.
func (p Policy) NewClient(network Network) *Client {
	tlsConfig := &tls.Config{RootCAs: network.RootCAs}
	return &Client{
		offline: p.offline,
		public:  newTransports(network.dialPublic, tlsConfig),
		exempt:  newTransports(network.Dial, tlsConfig),
	}
}

func newTransports(dial dialFunc, tlsConfig *tls.Config) transports {
	// A custom dialer means HTTP/1.1, where a request that times out takes only its own connection with it.
	kept := &http.Transport{
		DialContext:            dial,
		TLSClientConfig:        tlsConfig,
		TLSHandshakeTimeout:    dialTimeout,
		IdleConnTimeout:        30 * time.Second,
		MaxIdleConns:           2048,
		MaxIdleConnsPerHost:    1024,
		MaxResponseHeaderBytes: 64 << 10,
		DisableCompression:     true,
	}

	fresh := kept.Clone()
	fresh.DisableKeepAlives = true
	return transports{kept: kept, fresh: fresh}
}

// Do sends a request for to.URL. With fresh it dials anew, in case the kept connections have gone silent.
func (c *Client) Do(to Target, request *http.Request, fresh bool) (*http.Response, error) {
	if c.offline && !to.exempt {
		return nil, ErrOffline
	}

	via := c.public
	if to.exempt {
		via = c.exempt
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
