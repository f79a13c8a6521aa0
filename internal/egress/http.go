package egress

import (
	"fmt"
	"net/http"
	"time"
)

// NewHTTPClient is a client for libraries that make requests of their own to a server that a user named.
// Every request, and so every redirect, must pass the policy.
func (p Policy) NewHTTPClient(network Network, timeout time.Duration, maxReplyBytes int64) *http.Client {
	guard := guardedTransport{policy: p, client: p.NewClient(network), maxReplyBytes: maxReplyBytes}
	return &http.Client{Transport: guard, Timeout: timeout}
}

type guardedTransport struct {
	policy        Policy
	client        *Client
	maxReplyBytes int64
}

func (t guardedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	target, err := t.policy.Check(request.URL.String())
	if err != nil {
		return nil, fmt.Errorf("the address %w", err)
	}

	const fresh = true // such requests are too rare to keep a connection for
	response, err := t.client.Do(target, request, fresh)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, t.maxReplyBytes)
	return response, nil
}
