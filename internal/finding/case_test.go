package finding_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestFindingsAreKeptInCases(t *testing.T) {
	servertest.Run(t,
		aFindingStaysInItsCaseWhenItsGapMoves,
		aNewNightJoinsAPromotionThatHasDeepened,
		aFindingThatOpensAndClosesInOneCheckHasACase,
		aCheckOfOneNightSumsUpTheWholeCase,
		aResumedCaseKeepsItsNightsWhateverTheirGap,
		pricesThatBecameEqualWhileDismissedCountAsFixed,
		ownerFollowUpAndBookingChangeOneAtATime,
		anOwnerMustBeAbleToWorkOnTheCase,
		severalCasesAreChangedTogetherOrNotAtAll,
		aNoteIsKeptWithItsAuthor,
		aCaseOfAnEarlierReleaseIsSummedUpAtStart,
	)
}

func casesOf(h *servertest.Hotel, query string) []api.Case {
	h.Server.T.Helper()
	return servertest.Call[store.List[api.Case]](h.Account, "GET", h.Path+"/cases?"+query, nil).Items
}

// onlyCase is the hotel's one case, of any status.
func onlyCase(h *servertest.Hotel) api.Case {
	h.Server.T.Helper()
	all := casesOf(h, "status=all")
	servertest.Equal(h.Server.T, "cases", len(all), 1)
	return all[0]
}

func pathOf(c api.Case) string { return "/cases/" + c.ID.String() }

func dismiss(h *servertest.Hotel, c api.Case) {
	h.OK("POST", pathOf(c)+"/dismiss", api.CaseDismissal{
		Until:     h.Today + 7,
		CloseNote: api.CloseNote{Reason: "Our sale"},
	})
}

func aFindingStaysInItsCaseWhenItsGapMoves(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18400, 1, 2, 3)
	h.OK("PATCH", pathOf(onlyCase(h)), api.CaseChange{Owner: &h.Actor.Name})
	h.Undercut(14000, 2)

	c := onlyCase(h)
	servertest.Equal(t, "its owner", c.Owner, h.Actor.Name)
	servertest.Equal(t, "its gaps", fmt.Sprint(c.LeastGapPct, c.GapPct, c.MostGapPct), "8 8 30")
}

func aNewNightJoinsAPromotionThatHasDeepened(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2)
	h.Undercut(15000, 1, 2)
	h.Undercut(15000, 3)
	servertest.Equal(t, "findings", onlyCase(h).FindingCount, 3)
}

func aFindingThatOpensAndClosesInOneCheckHasACase(t *testing.T, h *servertest.Hotel) {
	earlier := h.Pair("booking", 1, 20000, 18000)
	for i := range earlier {
		earlier[i].ReadAt = h.Server.Now().Add(-4 * time.Hour)
	}
	h.Check(append(earlier, h.Pair("booking", 1, 20000, 20000)...)...)

	c := onlyCase(h)
	servertest.Equal(t, "its status", c.Status, finding.CaseClosed)
	servertest.Equal(t, "the finding's case", h.Findings()[0].Case, c.ID)
}

func aCheckOfOneNightSumsUpTheWholeCase(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)
	h.Undercut(17800, 2)
	c := onlyCase(h)
	servertest.Equal(t, "the median of two", fmt.Sprint(c.GapPct, c.Gap), "10.5 2100")

	h.Undercut(18000, servertest.Nights(finding.SampleSize+5)...)
	h.Undercut(20000, 1)
	c = onlyCase(h)
	servertest.Equal(t, "findings", c.FindingCount, finding.SampleSize+4)
	servertest.Equal(t, "the first night", c.FirstNight, h.Today+2)
	servertest.Equal(t, "the cause", c.Cause, cause.Promotion)
}

func aResumedCaseKeepsItsNightsWhateverTheirGap(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3)
	dismiss(h, onlyCase(h))
	h.Undercut(18000, 4)

	c := onlyCase(h)
	servertest.Equal(t, "dismissed", fmt.Sprint(c.Status, " ", c.FindingCount, " ", c.DismissReason),
		"dismissed 4 Our sale")

	h.Undercut(18800, 1, 2, 3, 4)
	h.OK("POST", pathOf(c)+"/resume", nil)
	c = onlyCase(h)
	servertest.Equal(t, "resumed", fmt.Sprint(c.Status, " ", c.FindingCount, " ", c.GapPct, c.DismissReason),
		"open 4 6")
}

func pricesThatBecameEqualWhileDismissedCountAsFixed(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 11, 12)
	c := onlyCase(h)
	dismiss(h, c)
	h.Server.Clock.Advance(3 * time.Hour)
	h.Undercut(20000, 11, 12)
	h.OK("POST", pathOf(c)+"/resume", nil)

	sheet := servertest.Call[api.EvidenceSheet](h.Account, "GET", pathOf(c)+"/evidence", nil)
	servertest.Equal(t, "the complaint", sheet.Complaint, nil)

	fixes := servertest.Call[api.ParityReport](h.Account, "GET", h.Path+"/parity", nil).TimeToFix
	servertest.Equal(t, "fixes", fmt.Sprint(fixes.Fixed, " in ", fixes.MedianText), "2 in 3 hours")
}

func ownerFollowUpAndBookingChangeOneAtATime(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)
	path := pathOf(onlyCase(h))

	h.OK("PATCH", path, api.CaseChange{
		Owner:    new(strings.ToUpper(h.Actor.Name)),
		FollowUp: new((h.Today + 2).String()),
	})
	h.OK("PATCH", path, api.CaseChange{TestBooking: new(" AB-123 ")})
	c := onlyCase(h)
	servertest.Equal(t, "changed", []any{c.Owner, c.FollowUp, c.TestBooking},
		[]any{h.Actor.Name, h.Today + 2, "AB-123"})
	servertest.Equal(t, "mine and due", []int{len(casesOf(h, "mine=true")), len(casesOf(h, "due=true"))}, []int{1, 0})

	h.OK("PATCH", path, api.CaseChange{Owner: new(""), FollowUp: new(h.Today.String())})
	servertest.Equal(t, "mine and due", []int{len(casesOf(h, "mine=true")), len(casesOf(h, "due=true"))}, []int{0, 1})

	h.WantStatus(http.StatusUnprocessableEntity, "PATCH", path, api.CaseChange{FollowUp: new("soon")})
	h.WantStatus(http.StatusUnprocessableEntity, "PATCH", path, api.CaseChange{TestBooking: new("a\x00b")})
}

func anOwnerMustBeAbleToWorkOnTheCase(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)
	stranger := h.Server.NewAccount().Actor
	viewer := h.AsUserOf(account.Viewer, account.Selection{}).Actor
	elsewhere := h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{h.NewHotel("Hotel Buk").ID}}).Actor

	for owner, cause := range map[string]string{
		stranger.Name:          "is not a user",
		stranger.User.String(): "is not a user",
		viewer.Name:            "is a viewer",
		elsewhere.Name:         "does not reach Hotel Aurora",
	} {
		status, reply := h.Do("PATCH", pathOf(onlyCase(h)), api.CaseChange{Owner: &owner})
		if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), cause) {
			t.Errorf("%s: want 422 with %q, got %d %s", owner, cause, status, reply)
		}
	}
}

func severalCasesAreChangedTogetherOrNotAtAll(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Hotel Buk")
	h.Undercut(18000, 11)
	other.Undercut(18000, 11)
	both := api.CaseIDs{IDs: []ident.ID{onlyCase(h).ID, onlyCase(other).ID}}
	dismissal := api.BulkCaseDismissal{CaseIDs: both, CaseDismissal: api.CaseDismissal{Until: h.Today + 7}}
	statuses := func() string { return fmt.Sprint(onlyCase(h).Status, " ", onlyCase(other).Status) }

	ofOneHotel := h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{h.ID}})
	ofOneHotel.WantStatus(http.StatusNotFound, "POST", "/cases/dismiss", dismissal)
	passed := api.BulkCaseDismissal{CaseIDs: both, CaseDismissal: api.CaseDismissal{Until: h.Today - 1}}
	if _, reply := h.Do("POST", "/cases/dismiss", passed); !strings.Contains(string(reply), "at Hotel Aurora today is") {
		t.Errorf("a day that has passed is refused with %s", reply)
	}
	servertest.Equal(t, "after the refusals", statuses(), "open open")

	h.OK("POST", "/cases/dismiss", dismissal)
	servertest.Equal(t, "dismissed", statuses(), "dismissed dismissed")

	h.OK("POST", "/cases/resume", both)
	servertest.Equal(t, "resumed", statuses(), "open open")
}

func aNoteIsKeptWithItsAuthor(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)
	path := pathOf(onlyCase(h)) + "/notes"

	h.WantStatus(http.StatusUnprocessableEntity, "POST", path, api.NewCaseNote{Text: " "})
	h.OK("POST", path, api.NewCaseNote{Text: "Called them"})

	note := servertest.Call[store.List[api.CaseNote]](h.Account, "GET", path, nil).Items[0]
	servertest.Equal(t, "the note", note.Author+": "+note.Text, h.Actor.Name+": Called them")
	servertest.Equal(t, "the count", onlyCase(h).NoteCount, 1)
}

func aCaseOfAnEarlierReleaseIsSummedUpAtStart(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 3)
	want := onlyCase(h)

	_, err := h.Server.DB.Exec(t.Context(), h.Actor.Scope(),
		`UPDATE cases SET summary = NULL, cause = 'unknown' WHERE hotel_id IN ($hotels)`)
	servertest.Must(t, err)
	_, err = h.Server.DB.Exec(t.Context(), h.Actor.Scope(), `DELETE FROM case_briefs WHERE hotel_id IN ($hotels)`)
	servertest.Must(t, err)

	h.Server.Node()
	servertest.Equal(t, "the case", casesOf(h, "cause=promotion"), []api.Case{want})

	overview, err := h.Server.Reports.Overview(t.Context(), h.Actor)
	servertest.Must(t, err)
	servertest.Equal(t, "the worst seller's findings", overview.WorstSellers[0].Findings, 3)
}
