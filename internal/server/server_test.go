package server_test

import (
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestReadingsBecomeASignedEvent(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		h := servertest.Start(t, at).NewAccount().NewHotel("Hotel Aurora")
		if result := h.Check(h.Pair("booking", 30, 20000, 18000)...); result.Opened != 1 || result.Events != 1 {
			t.Fatalf("the check gave %+v", result)
		}

		verifier, err := standardwebhooks.NewWebhook(h.Key)
		servertest.Must(t, err)
		request := h.Requests(1)[0]
		servertest.Must(t, verifier.Verify(request.Body, request.Header))

		servertest.Eventually(t, "the answer is stored", func() bool {
			return h.Deliveries()[0].Status == alert.Delivered
		})
	})
}
