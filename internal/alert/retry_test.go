package alert_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestRetrySendsFailuresAgain(t *testing.T) {
	servertest.Run(t,
		retryPressedTwiceStartsOneSeries,
		retryOfAClosedFindingSaysThatNothingIsSent,
		retrySinceATimeTakesOnlyLaterFailures,
		oneCallListsAndRetriesTheFailuresWithinReach,
	)
}

func listed(a *servertest.Account, path string) []alert.Delivery {
	return servertest.Call[store.List[alert.Delivery]](a, "GET", path, nil).Items
}

func retryPressedTwiceStartsOneSeries(t *testing.T, h *servertest.Hotel) {
	answerWith(h, http.StatusGone)
	h.Undercut(18000, 30)
	failed := h.Settled()[0]

	release := h.Server.Receiver.Hang(h.Hook, http.StatusOK)
	retry(h, failed)
	h.Requests(2)
	retry(h, failed)
	release()

	retry(h, wantEnd(t, h, alert.Delivered, "", 2))
	wantEnd(t, h, alert.Delivered, "", 2)
	wantSent(t, h, 2)
}

func retryOfAClosedFindingSaysThatNothingIsSent(t *testing.T, h *servertest.Hotel) {
	answerWith(h, http.StatusGone)
	h.Undercut(18000, 30)
	failed := h.Settled()[0]
	h.Undercut(20000, 30)

	servertest.Equal(t, "the reply", outcomeOf(retry(h, failed)), outcome{Status: alert.Cancelled, Attempts: 1})
}

func retrySinceATimeTakesOnlyLaterFailures(t *testing.T, h *servertest.Hotel) {
	answerWith(h, http.StatusGone)
	h.Undercut(18000, 1)
	old := h.Settled()[0]

	h.Server.Clock.Advance(time.Minute)
	since := api.RetryRange{Since: h.Server.Now()}
	h.Undercut(18000, 2, 3)
	h.Settled()

	answerWith(h, http.StatusOK)
	retried := servertest.Call[alert.Retried](h.Account, "POST", h.Path+"/deliveries/retry", since)
	servertest.Equal(t, "retried", retried, alert.Retried{Retried: 2})
	wantEnd(t, h, alert.Delivered, "", 2)

	for _, filter := range []string{"status=failed", "disparityId=" + old.Finding.String()} {
		servertest.Equal(t, filter, listed(h.Account, h.Path+"/deliveries?"+filter), []alert.Delivery{old})
	}
}

func oneCallListsAndRetriesTheFailuresWithinReach(t *testing.T, first *servertest.Hotel) {
	second, third := first.NewHotel("Hotel Linden"), first.NewHotel("Hotel Thames")
	for _, h := range []*servertest.Hotel{first, second, third} {
		answerWith(h, http.StatusGone)
		h.Undercut(18000, 1, 2)
		h.Settled()
		answerWith(h, http.StatusOK)
	}
	third.Undercut(20000, 1)
	limited := first.AsUserOf(account.Admin, account.Selection{Hotels: []ident.ID{first.ID}})

	servertest.Equal(t, "all failures", len(listed(first.Account, "/deliveries?status=failed")), 6)
	servertest.Equal(t, "one hotel's", len(listed(limited, "/deliveries")), 2)

	byLimited := servertest.Call[alert.Retried](limited, "POST", "/deliveries/retry", `{}`)
	byOwner := servertest.Call[alert.Retried](first.Account, "POST", "/deliveries/retry", `{}`)
	servertest.Equal(t, "retried for one hotel", byLimited, alert.Retried{Retried: 2})
	servertest.Equal(t, "retried for the rest", byOwner, alert.Retried{Retried: 3, Cancelled: 1})
	wantEnd(t, second, alert.Delivered, "", 2)
}
