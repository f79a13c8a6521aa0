package alert_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheReceiverVerifiesTheStandardWebhooksVector(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const body = `{"test": 2432232314}`
		receiver, err := alert.VerifyingReceiver("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", func([]byte, error) {})
		servertest.Must(t, err)

		post := func(body string) int {
			request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
			request.Header.Set("webhook-id", "msg_p5jXN8AQM9LWM0D4loKWxJek")
			request.Header.Set("webhook-timestamp", "1614265330")
			request.Header.Set("webhook-signature", "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=")

			reply := httptest.NewRecorder()
			receiver.ServeHTTP(reply, request)
			return reply.Code
		}

		time.Sleep(time.Until(time.Unix(1614265330, 0)))
		servertest.Equal(t, "the vector", post(body), http.StatusNoContent)
		servertest.Equal(t, "another body", post(body+" "), http.StatusUnauthorized)

		time.Sleep(6 * time.Minute)
		servertest.Equal(t, "played back", post(body), http.StatusUnauthorized)
	})
}
