package source_test

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

// fetcher is a provider whose read is one request, with the key in its URL.
type fetcher struct {
	client *source.Client
	paid   bool
}

func (f fetcher) Read(ctx context.Context, _ source.Query) ([]parity.Reading, error) {
	_, err := f.client.Do(ctx, source.Request{Path: "/", Query: url.Values{"key": {sourcetest.Secret}}, Paid: f.paid})
	return nil, err
}

func (f fetcher) Test(ctx context.Context, _ source.Values) error {
	_, err := f.Read(ctx, source.Query{})
	return err
}

func provider(paid bool) *source.Provider {
	return &source.Provider{
		Name: "p", Title: "P", PerSecond: 2, Credentials: source.Fields{{Name: "key", Secret: true}},
		Connect: func(client *source.Client, _ source.Values) source.Connector { return fetcher{client, paid} },
	}
}

func TestWhatIsRepeated(t *testing.T) {
	for _, c := range []struct {
		paid       bool
		status     int
		retryAfter string
		requests   int32
		unbilled   bool
	}{
		{false, 503, "", 3, true},
		{true, 503, "", 1, false},
		{true, 429, "5", 3, true},
		{true, 429, "3600", 1, true},
		{true, 401, "", 1, true},
		{false, 400, "", 1, true},
		{false, 307, "", 1, true},
	} {
		var requests atomic.Int32
		err := sourcetest.Connect(t, provider(c.paid), func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Retry-After", c.retryAfter)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
		}).Test(t.Context(), nil)
		if failure, ok := errors.AsType[*source.Error](err); !ok || failure.Unbilled != c.unbilled || requests.Load() != c.requests {
			t.Errorf("%+v: %d requests, %#v", c, requests.Load(), err)
		}
	}
}

func TestDroppedConnectionIsNotPaidTwiceAndShowsNoKey(t *testing.T) {
	var requests atomic.Int32
	connection := sourcetest.Connect(t, provider(true), func(http.ResponseWriter, *http.Request) {
		if requests.Add(1) > 1 {
			panic(http.ErrAbortHandler)
		}
	})
	if err := connection.Test(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	err := connection.Test(t.Context(), nil)
	if requests.Load() != 2 || !fault.Is(err, fault.Unavailable) || err.Error() != "P: the service is not available (the connection failed)" {
		t.Errorf("%d requests, %v", requests.Load(), err)
	}
}

func TestEndlessReplyIsCutOff(t *testing.T) {
	err := sourcetest.Connect(t, provider(false), func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<16))
		}
	}).Test(t.Context(), nil)
	if source.CauseOf(err) != source.BadReply {
		t.Errorf("got %v", err)
	}
}

func TestOfflineOpensNoConnection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the provider was reached") }))
	defer server.Close()
	p := provider(true)
	p.Origin = server.URL
	if _, err := source.NewNetwork(source.Options{Offline: true}).Client(p).Do(t.Context(), source.Request{}); source.CauseOf(err) != source.Offline {
		t.Errorf("got %v", err)
	}
}

func TestRateLimitHoldsForAKey(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	var longest time.Duration
	network := source.NewNetwork(source.Options{URLs: map[string]string{"p": server.URL}, Offline: true, Pause: func(_ context.Context, wait time.Duration) error {
		longest = max(longest, wait)
		return nil
	}})
	for range 50 {
		connection, _ := network.Connect(provider(false), source.Values{"key": "k"})
		if err := connection.Test(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
	if longest < 10*time.Second {
		t.Errorf("50 requests at two a second waited %s at most", longest)
	}
}

func TestReportHidesSecrets(t *testing.T) {
	echoed := source.Fail(source.Refused, "key s3cret\nat https://a.example/?k=1 with %s", strings.Repeat("Ab9", 20))
	if got := provider(true).CleanError(echoed, source.Values{"key": "s3cret"}).Error(); got != "P: the request was refused (key … at … with …)" {
		t.Errorf("got %s", got)
	}
}

func TestFieldsClean(t *testing.T) {
	fields := source.Fields{{Name: "key"}}
	if got, err := fields.Clean(source.Values{"key": " k\n", "other": "x"}); err != nil || !maps.Equal(got, source.Values{"key": "k"}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{" ", "a\r\nX-Header: b"} {
		if _, err := fields.Clean(source.Values{"key": bad}); !fault.Is(err, fault.Invalid) {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}
