package portal_test

import (
	"testing"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestFindingsAreDismissedTogetherInABrowser(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.Undercut(18000, 1, 2)

	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Queue")
	b.Click("Findings")
	b.Toggle("Select all")
	b.See("2 selected")
	b.Inspect("queue-selecting")
	b.Click("Dismiss")
	b.See("2 findings closed as dismissed.")
}
