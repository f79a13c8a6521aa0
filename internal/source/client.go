package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/time/rate"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const (
	attempts       = 3
	longestPause   = 30 * time.Second // beyond it, waiting is the caller's job
	defaultTimeout = time.Minute
)

// Client sends one provider's requests, within its rate limit.
type Client struct {
	Now chrono.Clock

	network  *Network
	provider *Provider
	limiter  *rate.Limiter
}

// Request is a GET, or a POST if it has a body. Its origin and path are never a user's text.
type Request struct {
	Origin  string // if not the provider's usual one
	Path    string
	Query   url.Values
	Header  http.Header
	JSON    any        // a body
	Form    url.Values // or this one
	Paid    bool       // repeated only if it certainly was not billed
	Timeout time.Duration

	// Judge, if set, finds the provider's own errors in a reply of any status. Nil leaves it to the status.
	Judge func(status int, body []byte) *Error
}

// Bearer is the header that carries a token.
func Bearer(token string) http.Header { return http.Header{"Authorization": {"Bearer " + token}} }

// Basic is the header that carries a name and a password.
func Basic(name, password string) http.Header {
	request := http.Request{Header: http.Header{}}
	request.SetBasicAuth(name, password)
	return request.Header
}

// Do gives the body of a successful reply.
func (c *Client) Do(ctx context.Context, request Request) ([]byte, error) {
	options := &c.network.options
	override := options.URLs[c.provider.Name]
	if override == "" && options.Offline {
		return nil, Fail(Offline, "")
	}
	request.Origin = strings.TrimSuffix(cmp.Or(override, request.Origin, c.provider.Origin), "/")
	var pause time.Duration
	for attempt := 1; ; attempt++ {
		if err := options.Pause(ctx, pause); err != nil {
			return nil, err
		}
		if err := options.Pause(ctx, c.limiter.Reserve().Delay()); err != nil {
			return nil, err
		}
		body, failure := c.attempt(ctx, &request)
		if failure == nil {
			return body, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		failure.Unbilled = failure.Unbilled || !request.Paid
		pause = max(failure.RetryAfter, time.Second<<attempt)
		if !failure.Cause.Temporary() || !failure.Unbilled || attempt == attempts || pause > longestPause {
			return nil, failure
		}
	}
}

// Fetch is Do, and decodes the JSON reply.
func (c *Client) Fetch(ctx context.Context, request Request, into any) error {
	body, err := c.Do(ctx, request)
	if err != nil {
		return err
	}
	return Decode(body, into)
}

func (c *Client) attempt(ctx context.Context, request *Request) ([]byte, *Error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(request.Timeout, defaultTimeout))
	defer cancel()
	outgoing, err := request.build(ctx)
	if err != nil {
		return nil, &Error{Cause: Refused, Detail: "it could not be built", Unbilled: true}
	}
	client := c.network.pooled
	if request.Paid {
		client = c.network.once
	}
	reply, err := client.Do(outgoing)
	if err != nil {
		return nil, unreachable(err)
	}
	defer reply.Body.Close()
	body, err := ReadReply(reply.Body)
	if err != nil {
		return nil, unreachable(err)
	}
	var failure *Error
	if request.Judge != nil {
		failure = request.Judge(reply.StatusCode, body)
	}
	if failure == nil && reply.StatusCode >= http.StatusMultipleChoices {
		failure = FailWithStatus(reply.StatusCode, "")
	}
	if failure != nil && failure.Cause == BadKey && len(c.provider.Credentials) == 0 {
		failure.Cause = Blocked
	}
	if seconds, err := strconv.ParseUint(reply.Header.Get("Retry-After"), 10, 20); failure != nil && err == nil {
		failure.RetryAfter = time.Duration(seconds) * time.Second
	}
	return body, failure
}

func (r *Request) build(ctx context.Context) (*http.Request, error) {
	method, body, header := http.MethodGet, io.Reader(nil), http.Header{"User-Agent": {"StayParity"}}
	switch {
	case r.JSON != nil:
		text, err := json.Marshal(r.JSON)
		if err != nil {
			return nil, err
		}
		method, body = http.MethodPost, bytes.NewReader(text)
		header.Set("Content-Type", "application/json")
	case r.Form != nil:
		method, body = http.MethodPost, strings.NewReader(r.Form.Encode())
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	request, err := http.NewRequestWithContext(ctx, method, r.Origin+r.Path, body)
	if err != nil {
		return nil, err
	}
	maps.Copy(header, r.Header)
	request.Header, request.URL.RawQuery = header, r.Query.Encode()
	return request, nil
}

// unreachable drops the error's own text, which holds the URL and so perhaps the key.
func unreachable(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok && operation.Op == "dial" {
		return &Error{Cause: Unavailable, Detail: "no connection could be made", Unbilled: true}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return Fail(Unavailable, "no answer in time")
	}
	return Fail(Unavailable, "the connection failed")
}
