package source

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const (
	maxAttempts    = 3
	longestPause   = 30 * time.Second // beyond it, waiting is the caller's job
	defaultTimeout = time.Minute
)

// Client sends one provider's requests, within its rate limit.
type Client struct {
	Now chrono.Clock

	network  *Network
	provider *Provider
	limit    rateLimit
}

// Do gives the body of a successful reply. It tries again after a temporary failure that cost nothing.
func (c *Client) Do(ctx context.Context, request Request) ([]byte, error) {
	options := &c.network.options
	override := options.URLs[c.provider.Name]
	if override == "" && options.Offline {
		return nil, Fail(Offline, "")
	}
	request.Origin = strings.TrimSuffix(cmp.Or(override, request.Origin, c.provider.Origin), "/")

	for attempt := 1; ; attempt++ {
		if err := c.waitForLimit(ctx); err != nil {
			return nil, err
		}

		body, failure := c.attempt(ctx, &request)
		if failure == nil {
			return body, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !request.Paid {
			failure.Unbilled = true
		}

		pause := max(failure.RetryAfter, time.Second<<attempt)
		worthRepeating := failure.Cause.Temporary() && failure.Unbilled && pause <= longestPause
		if !worthRepeating || attempt == maxAttempts {
			return nil, failure
		}
		if err := options.Pause(ctx, pause); err != nil {
			return nil, err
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

func (c *Client) waitForLimit(ctx context.Context) error {
	wait, err := c.limit.reserve(ctx)
	if err != nil {
		return err
	}
	return c.network.options.Pause(ctx, wait)
}

func (c *Client) attempt(ctx context.Context, request *Request) ([]byte, *Error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(request.Timeout, defaultTimeout))
	defer cancel()

	outgoing, err := request.build(ctx)
	if err != nil {
		return nil, &Error{Cause: Refused, Detail: "it could not be built", Unbilled: true}
	}

	client := c.network.freeRequests
	if request.Paid {
		client = c.network.paidRequests
	}
	reply, err := client.Do(outgoing)
	if err != nil {
		return nil, connectionFailure(err)
	}
	defer reply.Body.Close()

	body, err := ReadReply(reply.Body)
	if err != nil {
		return nil, connectionFailure(err)
	}
	return body, c.failureIn(request, reply, body)
}

// failureIn is nil for a successful reply.
func (c *Client) failureIn(request *Request, reply *http.Response, body []byte) *Error {
	var failure *Error
	if request.FindError != nil {
		failure = request.FindError(reply.StatusCode, body)
	}
	if failure == nil && reply.StatusCode >= http.StatusMultipleChoices {
		failure = FailWithStatus(reply.StatusCode, "")
	}
	if failure == nil {
		return nil
	}

	if failure.Cause == BadKey && len(c.provider.Credentials) == 0 {
		failure.Cause = Blocked
	}
	// Twenty bits hold twelve days. A longer wait is ignored.
	if seconds, err := strconv.ParseUint(reply.Header.Get("Retry-After"), 10, 20); err == nil {
		failure.RetryAfter = time.Duration(seconds) * time.Second
	}
	return failure
}

// connectionFailure drops the error's own text, which holds the URL and so perhaps the key.
func connectionFailure(err error) *Error {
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
