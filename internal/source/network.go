package source

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/store"
)

// Options say how providers are reached.
type Options struct {
	Clock   chrono.Clock
	URLs    map[string]string // by provider name; each replaces that provider's origin
	Offline bool              // reach only the providers in URLs

	DB  *store.DB    // where nodes share strict rate limits; without it, each process keeps its own
	Log *slog.Logger // gets the providers' own words on their failures

	// Pause waits between attempts and for a rate limit. Tests set it so as not to sleep.
	Pause func(context.Context, time.Duration) error
}

// Network is the way out to all providers. A process has one, so that rate limits hold across its work.
type Network struct {
	options Options

	// Go repeats a GET by itself when a kept connection drops, so a paid request gets a new connection.
	freeRequests *http.Client
	paidRequests *http.Client

	mutex       sync.Mutex
	connections map[string]*Connection // by the hash of provider and credentials
}

// NewNetwork opens no connection yet.
func NewNetwork(options Options) *Network {
	if options.Pause == nil {
		options.Pause = chrono.Sleep
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}

	keeping := http.DefaultTransport.(*http.Transport).Clone()
	if options.Offline {
		keeping.Proxy = nil
	}
	closing := keeping.Clone()
	closing.DisableKeepAlives = true

	return &Network{
		options:      options,
		freeRequests: &http.Client{Transport: keeping, CheckRedirect: refuseRedirect},
		paidRequests: &http.Client{Transport: closing, CheckRedirect: refuseRedirect},
		connections:  map[string]*Connection{},
	}
}

// refuseRedirect keeps the key from being carried to wherever a redirect points.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Client reaches a provider that needs no key.
func (n *Network) Client(provider *Provider) *Client {
	return &Client{Now: n.options.Clock, network: n, provider: provider, limit: newLocalLimit(provider.PerSecond)}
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
	keyHash := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %q", provider.Name, credentials)))

	n.mutex.Lock()
	defer n.mutex.Unlock()

	if connection, ok := n.connections[keyHash]; ok {
		return connection, nil
	}

	client := n.Client(provider)
	if provider.StrictLimit && n.options.DB != nil {
		interval := time.Second / time.Duration(provider.PerSecond)
		client.limit = sharedLimit{db: n.options.DB, keyHash: keyHash, interval: interval}
	}
	n.connections[keyHash] = &Connection{
		provider:    provider,
		credentials: credentials,
		connector:   provider.Connect(client, credentials),
		log:         n.options.Log,
	}
	return n.connections[keyHash], nil
}
