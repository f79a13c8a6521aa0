package portal_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAMorningInTheQueue(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	for night := 1; night <= 3; night++ {
		h.Check(h.Reading(parity.Direct, parity.Google, night, 20000), h.Reading("booking", parity.Google, night, 17000))
	}
	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Settings")
	b.See("This rule will send nothing by itself")
	b.Click("Queue") // with only single sightings, it opens on them
	b.Click("Findings")
	b.Click((h.Today + 1).Time().Format("Mon 2 Jan"))
	b.Click("Confirm")
	path := filepath.Join(t.TempDir(), "booking.png")
	must(t, os.WriteFile(path, picture(t), 0o600))
	b.Fill("Room", "Double")
	b.Fill("Board", "breakfast")
	b.Fill("Cancellation", "free")
	b.Fill("Your price", "200")
	b.Fill("Seller’s price", "171,50")
	b.Attach("Screenshots", path)
	b.Click("Save prices")
	b.See("Confirmed as a rate disparity. The webhook is on its way.")
	if width := browsertest.Eval[int](b, `(async () => { const i = document.querySelector(".timeline img"); i.loading = "eager"; await i.decode(); return i.naturalWidth })()`); width != 16 {
		t.Errorf("the screenshot is %d px wide", width)
	}
	if body := string(h.Requests(1)[0].Body); !strings.Contains(body, `"otaPriceEurMinor":17150`) {
		t.Errorf("the event is %s", body)
	}

	b.Click("Queue")
	b.Click("Seen once")
	b.Click("Findings")
	b.Toggle("Select all")
	b.See("2 selected")
	b.Inspect("queue-selecting")
	b.Click("Dismiss")
	b.See("2 findings closed as dismissed.")
}
