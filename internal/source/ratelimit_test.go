package source_test

import (
	"context"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// lastRequestDue makes one request with the same key on each network in turn, without waiting,
// and says how long after the start the last of them was allowed.
func lastRequestDue(t *testing.T, provider *source.Provider, db *store.DB, nodes, requests int) time.Duration {
	server := httptest.NewServer(sourcetest.Always(""))
	defer server.Close()

	start := time.Now()
	var due time.Duration
	options := source.Options{
		URLs:    map[string]string{provider.Name: server.URL},
		Offline: true,
		DB:      db,
		Pause: func(_ context.Context, wait time.Duration) error {
			due = time.Since(start) + wait
			return nil
		},
	}

	var networks []*source.Network
	for range nodes {
		networks = append(networks, source.NewNetwork(options))
	}
	for i := range requests {
		connection, err := networks[i%nodes].Connect(provider, source.Values{"key": "k"})
		if err != nil {
			t.Fatal(err)
		}
		if err := connection.Test(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
	return due
}

func TestARateLimitHoldsForAllUsesOfAKey(t *testing.T) {
	if due := lastRequestDue(t, testProvider(false), nil, 1, 22); due < 10*time.Second {
		t.Errorf("22 requests at two a second were allowed within %s", due)
	}
}

func TestAStrictRateLimitHoldsAcrossNodes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		provider := testProvider(false)
		provider.StrictLimit = true

		if due := lastRequestDue(t, provider, storetest.Open(t, at), 2, 22); due < 10*time.Second {
			t.Errorf("22 requests at two a second were allowed within %s", due)
		}
	})
}
