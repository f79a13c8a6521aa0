package portal_test

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAPhoneHidesNoColumnWithoutSayingSo(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	h.Undercut(18000, 3)

	b.Open(signInLink(t, s, h.Actor.User))
	b.Click("Calendar")
	if strings.Contains(b.Text("main"), "Swipe") {
		t.Error("a desktop is told to swipe")
	}
	b.Resize(browsertest.Phone)
	b.See("Swipe it sideways")

	b.Open(s.URL + "/help/guide.md")
	if browsertest.Eval[bool](b, `[...document.querySelectorAll("table")].some(e => e.scrollWidth > e.clientWidth)`) {
		t.Error("a table of the guide is cut off")
	}
}
