package alert_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestTheSigningKeySignsEveryWebhook(t *testing.T) {
	servertest.Run(t,
		theKeyIsShownOnlyOnce,
		oneKeySignsForAllOfAnAccountsHotels,
		nothingIsSentUnsigned,
	)
}

func theKeyIsShownOnlyOnce(t *testing.T, h *servertest.Hotel) {
	if !regexp.MustCompile(`^whsec_[A-Za-z0-9+/]{43}=$`).MatchString(h.Key) {
		t.Fatalf("the key is %q", h.Key)
	}

	state := string(h.OK("GET", "/signing-key", nil))
	if strings.Contains(state, strings.TrimPrefix(h.Key, "whsec_")) || !strings.Contains(state, `"exists":true`) {
		t.Errorf("the key's state is %s", state)
	}
}

func oneKeySignsForAllOfAnAccountsHotels(t *testing.T, first *servertest.Hotel) {
	stranger := first.Server.NewAccount()

	for _, h := range []*servertest.Hotel{first, first.NewHotel("Hotel Linden")} {
		h.Undercut(18000, 30)
		request := h.Requests(1)[0]

		if !signedWith(h.Key, request) || signedWith(stranger.Key, request) {
			t.Error("not signed with the account's own key")
		}
		signature := request.Header.Get("webhook-signature")
		if !regexp.MustCompile(`^v1,\S{44}$`).MatchString(signature) {
			t.Errorf("the signature is %q", signature)
		}
		servertest.Equal(t, "id", request.Header.Get("webhook-id"), h.Settled()[0].ID.String())
		servertest.Equal(t, "type", request.Header.Get("Content-Type"), "application/json")
	}
}

func nothingIsSentUnsigned(t *testing.T, h *servertest.Hotel) {
	h.OK("DELETE", "/signing-key", nil)
	h.Undercut(18000, 30)
	failed := wantEnd(t, h, alert.Failed, alert.NoSigningKey, 0)
	wantSent(t, h, 0)

	key := replaceKey(h)
	retry(h, failed)
	servertest.Equal(t, "signed", signedWith(key, h.Requests(1)[0]), true)
}
