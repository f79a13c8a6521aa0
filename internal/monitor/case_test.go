package monitor_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

// wantCases compares the nights of each case's open findings, as "1 2 | 3", and returns the cases in that order.
func wantCases(t *testing.T, h *servertest.Hotel, want string) (ids []ident.ID) {
	t.Helper()
	nights := map[ident.ID][]string{}
	for _, f := range servertest.Call[store.List[api.Finding]](h.Account, "GET", h.Path+"/findings?status=open&sort=night", nil).Items {
		if nights[f.Case] == nil {
			ids = append(ids, f.Case)
		}
		nights[f.Case] = append(nights[f.Case], strconv.Itoa(int(f.Date-h.Today)))
	}
	var groups []string
	for _, id := range ids {
		stored, err := h.Server.Findings.Case(t.Context(), h.Actor, id)
		servertest.Must(t, err)
		servertest.Equal(t, "the case's count", stored.OpenFindings, len(nights[id]))
		groups = append(groups, strings.Join(nights[id], " "))
	}
	servertest.Equal(t, "cases", strings.Join(groups, " | "), want)
	return ids
}

func likeGapsShareACase(t *testing.T, h *servertest.Hotel) {
	h.Check(slices.Concat(
		h.Pair("booking", 1, 20000, 18000),
		h.Pair("booking", 2, 30000, 26700), // a point more
		h.Pair("booking", 3, 50000, 48000), // the same sum
		h.Pair("booking", 4, 20000, 15000),
		h.Pair("expedia", 5, 20000, 18000),
	)...)
	h.Undercut(14200, 6) // within a fifth of a wide gap
	wantCases(t, h, "1 2 3 | 4 6 | 5")
}

func caseFollowsItsFindings(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3)
	first := wantCases(t, h, "1 2 3")[0]
	h.Undercut(16000, 1, 2, 3)
	servertest.Equal(t, "after all moved", wantCases(t, h, "1 2 3")[0], first)
	h.Undercut(10000, 3)
	servertest.Equal(t, "after one moved", wantCases(t, h, "1 2 3")[0], first)
	h.Undercut(20000, 1, 2, 3)
	h.Undercut(16000, 1)
	if wantCases(t, h, "1")[0] == first {
		t.Error("a case that had ended came back")
	}
}

func dismissCase(t *testing.T, h *servertest.Hotel, id ident.ID, until chrono.Date) monitor.Result {
	t.Helper()
	result, err := h.Server.Monitor.DismissCase(t.Context(), h.Actor, id, until, "our own campaign")
	servertest.Must(t, err)
	return result
}

func dismissedCaseTakesInNewNights(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 11, 12)
	id := wantCases(t, h, "11 12")[0]
	if _, err := h.Server.Monitor.DismissCase(t.Context(), h.Actor, id, h.Today-1, ""); !fault.Is(err, fault.Invalid) {
		t.Errorf("a day that has passed gave %v", err)
	}
	if _, err := h.Server.Monitor.DismissCase(t.Context(), h.Server.NewAccount().Actor, id, h.Today+5, ""); !fault.Is(err, fault.NotFound) {
		t.Errorf("a stranger got %v", err)
	}
	servertest.Equal(t, "closed", dismissCase(t, h, id, h.Today+5).Closed, 2)
	servertest.Equal(t, "events of a like gap", h.Undercut(18000, 11, 12, 13).Events, 0)
	servertest.Equal(t, "the new night's reason", h.Findings()[0].Reason, "our own campaign")
	servertest.Equal(t, "events of a wider gap", h.Undercut(14000, 14).Events, 1)
	h.Undercut(20000, 12)
	for _, want := range []monitor.Result{{Opened: 2, Events: 2}, {}} {
		resumed, err := h.Server.Monitor.ResumeCase(t.Context(), h.Actor, id)
		servertest.Must(t, err)
		servertest.Equal(t, "resumed", resumed, want)
	}
	servertest.Equal(t, "the case", wantCases(t, h, "11 13 | 14")[0], id)
}

func caseDismissalEndsAfterItsDay(t *testing.T, first *servertest.Hotel) {
	first.Server.Clock.AdvanceToNoon()
	h := first.NewHotel("Hotel Linden")
	h.Undercut(18000, 11, 12)
	dismissCase(t, h, wantCases(t, h, "11 12")[0], h.Today+1)
	for _, want := range []string{"", "11 12"} {
		h.Server.Clock.Advance(24 * time.Hour)
		servertest.Must(t, h.Server.Monitor.Expire(t.Context()))
		wantCases(t, h, want)
	}
	servertest.Equal(t, "events once prices are fresh", h.Undercut(18000, 11, 12).Events, 2)
}

func resumeLeavesOwnDismissals(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 11, 12)
	f := h.Findings()[0]
	h.OK("POST", "/findings/"+f.ID.String()+"/dismiss", `{"reason": "this night is agreed"}`)
	h.Server.Clock.Advance(time.Second)
	dismissCase(t, h, f.Case, h.Today+5)
	_, err := h.Server.Monitor.ResumeCase(t.Context(), h.Actor, f.Case)
	servertest.Must(t, err)
	wantCases(t, h, "11")
}

func gapCursorSurvivesAChangedGap(t *testing.T, h *servertest.Hotel) {
	for night := 1; night <= 4; night++ {
		h.Undercut(money.Minor(10000+1000*night), night)
	}
	first := servertest.Call[store.List[api.Finding]](h.Account, "GET", h.Path+"/findings?sort=gap&limit=1", nil)
	h.Undercut(19000, 1)
	rest := servertest.Call[store.List[api.Finding]](h.Account, "GET", h.Path+"/findings?sort=gap&cursor="+*first.Next, nil)
	if len(rest.Items) < 3 {
		t.Errorf("the next page has %d of the 3 findings that did not change", len(rest.Items))
	}
}
