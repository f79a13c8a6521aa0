package alert_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestOldDeliveriesArePruned(t *testing.T) {
	servertest.Run(t, onlyWhatNothingRestsOnIsPruned)
}

func onlyWhatNothingRestsOnIsPruned(t *testing.T, h *servertest.Hotel) {
	const day, past, coming = 24 * time.Hour, 210, 400 // past is more than one transaction takes
	prune := func() int {
		servertest.Must(t, h.Server.Alerts.Prune(t.Context(), h.Server.Now().Add(-30*day)))
		return len(h.Deliveries())
	}

	h.Undercut(18000, append(servertest.Nights(past), coming)...)
	h.OK("POST", h.Path+"/test-event", nil)
	h.Settled()
	servertest.Equal(t, "new deliveries left", prune(), past+2)

	h.Server.Clock.Advance(300 * day)
	servertest.Must(t, h.Server.Monitor.Expire(t.Context()))
	servertest.Equal(t, "those of open findings left", prune(), 1)
	servertest.Equal(t, "events of the old finding's next check", h.Undercut(17000, coming).Events, 0)

	// A closing event that failed may be retried, and then needs the opening one.
	answerWith(h, http.StatusGone)
	h.SetRule(sendClosed)
	h.Undercut(20000, coming)
	wantEnd(t, h, alert.Failed, alert.Rejected, 1)
	servertest.Equal(t, "an opening and its closing left", prune(), 2)

	h.Server.Clock.Advance(31 * day)
	servertest.Equal(t, "left at last", prune(), 0)
}
