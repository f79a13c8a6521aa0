package alert

import (
	"fmt"
	"io"
	"net/http"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const maxEventBytes = 1 << 20

// VerifyingReceiver is the other end of a webhook: it verifies each request with the official library, and
// hands on the body or the reason for refusing it. onRequest may be called from several goroutines at once.
func VerifyingReceiver(key string, onRequest func(body []byte, refusal error)) (http.Handler, error) {
	verifier, err := standardwebhooks.NewWebhook(key)
	if err != nil {
		return nil, fmt.Errorf("reading the signing key: %w", err)
	}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxEventBytes))
		if err == nil {
			err = verifier.Verify(body, r.Header)
		}
		onRequest(body, err)

		if err != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		w.WriteHeader(http.StatusNoContent)
	}), nil
}
