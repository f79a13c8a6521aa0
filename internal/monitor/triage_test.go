package monitor_test

import (
	"net/http"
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
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestUsersCloseFindingsAndCases(t *testing.T) {
	servertest.Run(t,
		aDismissalHoldsUntilTheUndercutIsFixed,
		olderReadingsOpenNothingOnceAFindingIsMarkedFixed,
		likeGapsShareACase,
		aFindingStaysInItsCaseWhenItsGapMoves,
		aDismissedCaseTakesInNewNightsUntilItIsResumed,
		resumingLeavesAFindingThatWasDismissedByItself,
		aCursorByGapSurvivesAChangedGap,
	)
}

func aDismissalHoldsUntilTheUndercutIsFixed(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 30)
	path := "/findings/" + h.Findings()[0].ID.String()

	for _, reason := range []string{"our own offer", "said twice"} {
		h.OK("POST", path+"/dismiss", map[string]string{"reason": reason})

		dismissed := h.Findings()[0]
		servertest.Equal(t, "status", dismissed.Status, parity.Dismissed)
		servertest.Equal(t, "reason", dismissed.Reason, "our own offer")
		servertest.Equal(t, "closed by", dismissed.ClosedBy, h.Actor.Name)
	}
	h.WantStatus(http.StatusUnprocessableEntity, "POST", path+"/fix", nil)

	servertest.Equal(t, "opened by a like gap", h.Undercut(17500, 30).Opened, 0)
	h.Undercut(20000, 30)
	servertest.Equal(t, "opened after parity", h.Undercut(18000, 30).Opened, 1)
}

func olderReadingsOpenNothingOnceAFindingIsMarkedFixed(t *testing.T, h *servertest.Hotel) {
	undercutAgo := func(age time.Duration) monitor.Result {
		return h.Check(readAt(h.Server.Now().Add(-age), h.Pair("booking", 30, 20000, 18000)...)...)
	}
	undercutAgo(2 * time.Hour)
	stranger := h.Server.NewAccount().NewHotel("Stranger")
	stranger.Undercut(18000, 30)

	ids := []ident.ID{h.Findings()[0].ID, stranger.Findings()[0].ID}
	result, err := h.Server.Monitor.Close(t.Context(), h.Actor, h.ID, ids, parity.Fixed, "")
	servertest.Must(t, err)
	servertest.Equal(t, "closed", result.Closed, 1)
	wantStatuses(t, stranger, statuses{parity.Open: 1})

	servertest.Equal(t, "opened by an older reading", undercutAgo(time.Hour).Opened, 0)
	servertest.Equal(t, "opened by a newer one", h.Undercut(18000, 30).Opened, 1)
}

// wantCases compares the nights of each case's open findings, as "1 2 | 3", and returns the cases in that order.
func wantCases(t *testing.T, h *servertest.Hotel, want string) (ids []ident.ID) {
	t.Helper()

	open, err := finding.AllOpen(t.Context(), h.Server.DB, storedHotel(t, h).Scope())
	servertest.Must(t, err)
	slices.SortFunc(open, func(a, b finding.Finding) int { return a.Stay.Compare(b.Stay) })

	nights := map[ident.ID][]string{}
	for _, f := range open {
		if nights[f.Case] == nil {
			ids = append(ids, f.Case)
		}
		nights[f.Case] = append(nights[f.Case], strconv.Itoa(int(f.Stay.Date-h.Today)))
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

func aFindingStaysInItsCaseWhenItsGapMoves(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3)
	first := wantCases(t, h, "1 2 3")[0]

	h.Undercut(16000, 1, 2, 3)
	h.Undercut(10000, 3)
	servertest.Equal(t, "the case", wantCases(t, h, "1 2 3")[0], first)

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

func resumeCase(t *testing.T, h *servertest.Hotel, id ident.ID) monitor.Result {
	t.Helper()

	result, err := h.Server.Monitor.ResumeCase(t.Context(), h.Actor, id)
	servertest.Must(t, err)
	return result
}

func aDismissedCaseTakesInNewNightsUntilItIsResumed(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 11, 12)
	id := wantCases(t, h, "11 12")[0]

	_, err := h.Server.Monitor.DismissCase(t.Context(), h.Actor, id, h.Today-1, "")
	servertest.Equal(t, "a day that has passed is refused", fault.Is(err, fault.Invalid), true)
	_, err = h.Server.Monitor.DismissCase(t.Context(), h.Server.NewAccount().Actor, id, h.Today+5, "")
	servertest.Equal(t, "a stranger finds no such case", fault.Is(err, fault.NotFound), true)

	servertest.Equal(t, "closed", dismissCase(t, h, id, h.Today+5).Closed, 2)
	servertest.Equal(t, "events of a like gap", h.Undercut(18000, 11, 12, 13).Events, 0)
	servertest.Equal(t, "the new night's reason", h.Findings()[0].Reason, "our own campaign")
	servertest.Equal(t, "events of a wider gap", h.Undercut(14000, 14).Events, 1)
	h.Undercut(20000, 12)

	servertest.Equal(t, "resumed", resumeCase(t, h, id), monitor.Result{Opened: 2, Events: 2})
	servertest.Equal(t, "resumed again", resumeCase(t, h, id), monitor.Result{})
	servertest.Equal(t, "the case", wantCases(t, h, "11 13 | 14")[0], id)
	wantStatuses(t, h, statuses{parity.Open: 3, parity.Dismissed: 2, parity.Fixed: 1})
}

func resumingLeavesAFindingThatWasDismissedByItself(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 11, 12)
	newest := h.Findings()[0]
	h.OK("POST", "/findings/"+newest.ID.String()+"/dismiss", `{"reason": "this night is agreed"}`)
	h.Server.Clock.Advance(time.Second)

	dismissCase(t, h, newest.Case, h.Today+5)
	resumeCase(t, h, newest.Case)

	wantCases(t, h, "11")
}

func aCursorByGapSurvivesAChangedGap(t *testing.T, h *servertest.Hotel) {
	page := func(query string) store.List[api.Finding] {
		return servertest.Call[store.List[api.Finding]](h.Account, "GET", h.Path+"/findings?sort=gap&"+query, nil)
	}
	for _, night := range servertest.Nights(4) {
		h.Undercut(money.Minor(10000+1000*night), night)
	}

	first := page("limit=1")
	h.Undercut(19000, 1)

	if rest := page("cursor=" + *first.Next); len(rest.Items) < 3 {
		t.Errorf("the next page has %d of the 3 findings that did not change", len(rest.Items))
	}
}
