package sourcetest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// NoPause is for source.Options.
func NoPause(context.Context, time.Duration) error { return nil }

// Secret fills every credential of a connection made by Connect.
const Secret = "s3cret"

// Connect points a provider at a handler on loopback.
func Connect(t testing.TB, provider *source.Provider, handler http.HandlerFunc) *source.Connection {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)

	network := source.NewNetwork(source.Options{
		Clock:   func() chrono.Instant { return Asked.At },
		URLs:    map[string]string{provider.Name: server.URL},
		Offline: true,
		Pause:   NoPause,
	})
	credentials := source.Values{}
	for _, field := range provider.Credentials {
		credentials[field.Name] = Secret
	}

	connection, err := network.Connect(provider, credentials)
	if err != nil {
		t.Fatal(err)
	}
	return connection
}

// Always answers every request with one body.
func Always(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

// ParserVia is a Parser for a provider whose read takes several requests. It reads the query from a server
// that gives the reply under test at one path, and fixed replies at the others. Paths are known by how they end.
func ParserVia(
	t testing.TB, provider *source.Provider, query source.Query, path string, others map[string]string,
) Parser {
	var underTest atomic.Pointer[[]byte]

	connection := Connect(t, provider, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, path) {
			if len(*underTest.Load()) == 0 {
				w.WriteHeader(http.StatusNoContent)
			}
			_, _ = w.Write(*underTest.Load())
			return
		}

		for ending, body := range others {
			if strings.HasSuffix(r.URL.Path, ending) {
				_, _ = io.WriteString(w, body)
				return
			}
		}
		http.NotFound(w, r)
	})

	ctx := t.Context()
	return func(reply []byte, _ source.Asked) ([]parity.Reading, error) {
		underTest.Store(&reply)
		return connection.Read(ctx, query)
	}
}

// Answer is an HTTP reply, and the cause that it should fail with.
type Answer struct {
	Status int
	Body   string
	Want   source.Cause
}

// Failures reads a hotel from a server that gives each answer in turn.
func Failures(t *testing.T, provider *source.Provider, hotel string, answers []Answer) {
	t.Helper()

	for _, answer := range answers {
		connection := Connect(t, provider, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(answer.Status)
			_, _ = io.WriteString(w, answer.Body)
		})

		_, err := connection.Read(t.Context(), Query(hotel))
		if source.CauseOf(err) != answer.Want || strings.Contains(err.Error(), Secret) {
			t.Errorf("%d %s: got %v, want %s and no secret", answer.Status, answer.Body, err, answer.Want)
		}
	}
}
