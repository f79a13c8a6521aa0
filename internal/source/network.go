package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
)

// Options say how providers are reached.
type Options struct {
	Clock   chrono.Clock
	URLs    map[string]string // by provider name; each replaces that provider's origin
	Offline bool              // reach only the providers in URLs

	// Pause waits between attempts and for a rate limit. Tests set it so as not to sleep.
	Pause func(context.Context, time.Duration) error
}

// Network is the way out to all providers. A process has one, so that rate limits hold across its work.
type Network struct {
	options Options
	pooled  *http.Client
	// Go repeats a GET unasked when a kept connection drops. On a new connection it never does.
	once *http.Client

	mutex       sync.Mutex
	connections map[[sha256.Size]byte]*Connection
}

// NewNetwork opens no connection yet.
func NewNetwork(options Options) *Network {
	if options.Pause == nil {
		options.Pause = sleep
	}
	client := func(keepAlive bool) *http.Client {
		transport := http.DefaultTransport.(*http.Transport).Clone()
		transport.DisableKeepAlives = !keepAlive
		if options.Offline {
			transport.Proxy = nil
		}
		// A redirect would carry the key to wherever it points.
		return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	}
	return &Network{options: options, pooled: client(true), once: client(false), connections: map[[sha256.Size]byte]*Connection{}}
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}

// Client reaches a provider that needs no key.
func (n *Network) Client(provider *Provider) *Client {
	return &Client{Now: n.options.Clock, network: n, provider: provider, limiter: rate.NewLimiter(rate.Limit(provider.PerSecond), 1)}
}

// Connect is cheap, and gives the same Connection for the same credentials.
func (n *Network) Connect(provider *Provider, credentials Values) (*Connection, error) {
	if provider.Connect == nil {
		return nil, fault.New(fault.Invalid, "%s cannot be asked for prices", provider.Title)
	}
	credentials, err := provider.Credentials.Clean(credentials)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %q", provider.Name, credentials))
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.connections[key] == nil {
		n.connections[key] = &Connection{provider, credentials, provider.Connect(n.Client(provider), credentials)}
	}
	return n.connections[key], nil
}

// Connection is one provider with one key, safe for concurrent use. Its errors are an *Error, a fault
// in what it was asked (before any request), or the context's, after which a read may have been billed.
type Connection struct {
	provider    *Provider
	credentials Values
	connector   Connector
}

// Read gives at least one valid reading, or an error. It costs at most one paid read.
func (c *Connection) Read(ctx context.Context, query Query) (readings []parity.Reading, err error) {
	if query.Hotel, err = c.provider.Hotel.Clean(query.Hotel); err != nil {
		return nil, err
	}
	query.Zone = cmp.Or(query.Zone, time.UTC)
	readings, err = c.connector.Read(ctx, query)
	return readings, c.provider.CleanError(err, c.credentials)
}

// Test proves the key at no cost. The hotel may be empty, except where the provider knows no key without one.
func (c *Connection) Test(ctx context.Context, hotel Values) error {
	return c.provider.CleanError(c.connector.Test(ctx, hotel), c.credentials)
}

// Hotels searches or lists, as the provider's Lookup says. A search costs one paid read.
func (c *Connection) Hotels(ctx context.Context, search Search) ([]Listing, error) {
	finder, ok := c.connector.(Finder)
	if !ok {
		return nil, fault.New(fault.Invalid, "%s has no list of hotels", c.provider.Title)
	}
	search.Name = strings.TrimSpace(search.Name)
	if err := fault.CheckName("name", search.Name); err != nil && c.provider.Lookup == Searched {
		return nil, err
	}
	listings, err := finder.Hotels(ctx, search)
	if CauseOf(err) == NoPrices {
		return nil, nil
	}
	return listings, c.provider.CleanError(err, c.credentials)
}
