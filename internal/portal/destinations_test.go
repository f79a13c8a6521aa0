package portal_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAHotelierAddsASlackChannelAndRetriesWhatItMissed(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	const channel = "/services/s3cret"

	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Settings")
	b.Click("Add a destination")
	b.Inspect("destinations-none")
	b.Click("Slack")
	b.Fill("Name", "#revenue")
	b.Fill("Webhook URL", s.Receiver.URL+channel)
	b.Inspect("destination-new")
	b.Click("Save destination")
	b.Click("Send test")
	b.See("Delivered")

	// A change keeps the URL, which is never shown again.
	b.Click("Edit")
	b.Fill("Cheaper by at least", "5")
	b.Click("Save destination")
	b.See("The destination is saved.")
	if strings.Contains(b.Text("body"), "s3cret") {
		t.Error("the page shows the URL's secret")
	}

	s.Receiver.Answer(channel, servertest.Status(http.StatusTooManyRequests))
	h.Undercut(18000, 3, 4, 5)
	h.Settled()
	b.Click("Destinations")
	b.Inspect("destinations")
	b.Click("1 alert did not get through.")
	b.See("Attempt 1 was answered 429 Too Many Requests.")
	b.See("Next try:")
	b.Inspect("failures")

	s.Receiver.Answer(channel, servertest.Status(http.StatusOK))
	b.Click("Retry 1 alert")
	b.See("Queued 1 event again.")
	s.Clock.Advance(time.Minute)
	if message := string(s.Receiver.Wait(channel, 3)[2].Body); !strings.Contains(message, "cheaper on 3 nights") {
		t.Errorf("the channel got %s", message)
	}

	b.Click("Destinations")
	b.Click("Open")
	b.Inspect("destination")
	b.Toggle("Delete")
	b.Click("Delete destination")
	b.See("No destination yet")
}
