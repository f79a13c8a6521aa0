package source_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

// fetcher is a connector whose read is one request, with the key in its URL.
type fetcher struct {
	client *source.Client
	paid   bool
}

func (f fetcher) Read(ctx context.Context, _ source.Query) ([]parity.Reading, error) {
	return nil, f.Test(ctx, nil)
}

func (f fetcher) Test(ctx context.Context, _ source.Values) error {
	request := source.Request{
		Path:  "/",
		Query: url.Values{"key": {sourcetest.Secret}},
		Paid:  f.paid,
		FindError: func(status int, body []byte) *source.Error {
			if status == http.StatusBadRequest {
				return source.FailWithStatus(status, string(body))
			}
			return nil
		},
	}
	_, err := f.client.Do(ctx, request)
	return err
}

func testProvider(paid bool) *source.Provider {
	return &source.Provider{
		Name:        "p",
		Title:       "P",
		Paid:        paid,
		PerSecond:   2,
		Credentials: source.Fields{{Name: "key", Secret: true}},
		Connect: func(client *source.Client, _ source.Values) source.Connector {
			return fetcher{client: client, paid: paid}
		},
	}
}

func TestOnlyTemporaryFailuresThatCostNothingAreRepeated(t *testing.T) {
	tests := []struct {
		paid       bool
		status     int
		retryAfter string
		requests   int32
		unbilled   bool
	}{
		{status: 503, requests: 3, unbilled: true},
		{status: 400, requests: 1, unbilled: true},
		{status: 307, requests: 1, unbilled: true},
		{paid: true, status: 503, requests: 1},
		{paid: true, status: 429, retryAfter: "5", requests: 3, unbilled: true},
		{paid: true, status: 429, retryAfter: "3600", requests: 1, unbilled: true},
		{paid: true, status: 401, requests: 1, unbilled: true},
	}
	for _, test := range tests {
		var requests atomic.Int32
		connection := sourcetest.Connect(t, testProvider(test.paid), func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Retry-After", test.retryAfter)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(test.status)
		})

		err := connection.Test(t.Context(), nil)
		failure, ok := errors.AsType[*source.Error](err)
		if !ok || failure.Unbilled != test.unbilled || requests.Load() != test.requests {
			t.Errorf("%+v: %d requests, %#v", test, requests.Load(), err)
		}
	}
}

func TestADroppedConnectionIsNotPaidTwiceAndShowsNoKey(t *testing.T) {
	var requests atomic.Int32
	connection := sourcetest.Connect(t, testProvider(true), func(http.ResponseWriter, *http.Request) {
		if requests.Add(1) > 1 {
			panic(http.ErrAbortHandler)
		}
	})
	if err := connection.Test(t.Context(), nil); err != nil {
		t.Fatal(err)
	}

	err := connection.Test(t.Context(), nil)

	const want = "P: the service is not available (the connection failed)"
	if requests.Load() != 2 || !fault.Is(err, fault.Unavailable) || err.Error() != want {
		t.Errorf("%d requests, %v", requests.Load(), err)
	}
}

func TestAnEndlessReplyIsCutOff(t *testing.T) {
	connection := sourcetest.Connect(t, testProvider(false), func(w http.ResponseWriter, _ *http.Request) {
		for {
			if _, err := w.Write(make([]byte, 1<<16)); err != nil {
				return
			}
		}
	})

	if err := connection.Test(t.Context(), nil); source.CauseOf(err) != source.BadReply {
		t.Errorf("got %v", err)
	}
}

func TestAnOfflineNetworkOpensNoConnection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the provider was reached")
	}))
	defer server.Close()
	provider := testProvider(true)
	provider.Origin = server.URL

	client := source.NewNetwork(source.Options{Offline: true}).Client(provider)
	if _, err := client.Do(t.Context(), source.Request{}); source.CauseOf(err) != source.Offline {
		t.Errorf("got %v", err)
	}
}
