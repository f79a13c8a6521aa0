package apaleo

import (
	"context"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/source"
)

// tokenCache keeps a client's access token until shortly before it expires.
type tokenCache struct {
	client *source.Client
	key    http.Header

	mutex   sync.Mutex
	token   string
	renewAt chrono.Instant
}

func (t *tokenCache) current(ctx context.Context) (string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()

	if t.client.Now() < t.renewAt {
		return t.token, nil
	}
	return t.fetch(ctx)
}

func (t *tokenCache) renew(ctx context.Context) (string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()

	return t.fetch(ctx)
}

func (t *tokenCache) fetch(ctx context.Context) (string, error) {
	askedAt := t.client.Now()
	request := source.Request{
		Origin:    "https://identity.apaleo.com",
		Path:      "/connect/token",
		Header:    t.key,
		Form:      url.Values{"grant_type": {"client_credentials"}},
		FindError: findTokenError,
	}

	var reply struct {
		Token   string `json:"access_token"`
		Seconds int32  `json:"expires_in"`
	}
	if err := t.client.Fetch(ctx, request, &reply); err != nil {
		return "", err
	}
	if reply.Token == "" {
		return "", source.Fail(source.BadReply, "it holds no access token")
	}

	t.token = reply.Token
	t.renewAt = askedAt.Add(time.Duration(reply.Seconds)*time.Second - time.Minute)
	return t.token, nil
}

// findTokenError knows that OAuth answers a wrong secret with 400.
func findTokenError(status int, _ []byte) *source.Error {
	if status == http.StatusBadRequest {
		return source.Fail(source.BadKey, "")
	}
	return nil
}
