package importer_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestALinkIsImportedOnASchedule(t *testing.T) {
	servertest.Run(t,
		aLinkIsReadAtOnceAndThenWhenItIsDue,
		anUnchangedLinkIsNoNewReadWhateverCameSince,
		aLinkIsReadWithTheRememberedCorrections,
		aLinkBringsAPriceList,
		aLinkThatEndsAtASignInPageSaysSoAndKeepsItsSecret,
		everyRedirectOfALinkPassesTheRulesForURLs,
		aGroupsLinkIsOnlyForThoseWhoReachAllHotels,
	)
}

// sharedFile stands in for a file-sharing service: its link sets a cookie and redirects to the file, which needs it.
type sharedFile struct {
	h    *servertest.Hotel
	path string
}

func share(h *servertest.Hotel, content string) sharedFile {
	f := sharedFile{h: h, path: "/secret-" + h.Server.DB.NewID().String()}
	h.Server.Receiver.Answer(f.path, func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "pass", Value: "yes", Path: "/"})
		http.Redirect(w, r, f.path+"/file", http.StatusFound)
	})
	f.change(content)
	return f
}

func (f sharedFile) change(content string) {
	f.h.Server.Receiver.Answer(f.path+"/file", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("pass"); err != nil {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		_, _ = io.WriteString(w, content)
	})
}

func (f sharedFile) url() string {
	return f.h.Server.Receiver.URL + f.path
}

// addLink waits for the link's first read.
func addLink(t *testing.T, h *servertest.Hotel, link api.NewImportLink) api.ImportLink {
	h.OK("POST", h.Path+"/import-links", link)
	return linkOnceRead(t, h)
}

// readWhenDue lets the link's time come, and waits for its read.
func readWhenDue(t *testing.T, h *servertest.Hotel) api.ImportLink {
	h.Server.Clock.Advance(61 * time.Minute)
	return linkOnceRead(t, h)
}

func linkOnceRead(t *testing.T, h *servertest.Hotel) (link api.ImportLink) {
	servertest.Eventually(t, "the link is read", func() bool {
		must(t, h.Server.Jobs.RunChore(t.Context(), "read links"))
		must(t, h.Server.Jobs.Drain(t.Context(), "import_link"))
		link = servertest.Call[store.List[api.ImportLink]](h.Account, "GET", h.Path+"/import-links", nil).Items[0]
		return link.NextAt > h.Server.Now()
	})
	return link
}

func aLinkIsReadAtOnceAndThenWhenItIsDue(t *testing.T, h *servertest.Hotel) {
	shared := share(h, report(h, "180"))
	link := addLink(t, h, api.NewImportLink{URL: shared.url(), EveryHours: 1})
	servertest.Equal(t, "at first", undercuts(h), []string{"+2 booking 18000 confirmed"})

	shared.change(report(h, "200", "170"))
	readWhenDue(t, h)
	servertest.Equal(t, "an hour later", undercuts(h), []string{"+3 booking 17000 confirmed"})
	servertest.Equal(t, "imported by", history(h)[0].CreatedBy, "A link to 127.0.0.1")

	h.OK("DELETE", "/import-links/"+link.ID.String(), nil)
	wantRefusal(t, h.Account, "/import-links/"+link.ID.String()+"/read", "", http.StatusNotFound, "link")
}

func anUnchangedLinkIsNoNewReadWhateverCameSince(t *testing.T, h *servertest.Hotel) {
	first := addLink(t, h, api.NewImportLink{URL: share(h, report(h, "180")).url(), EveryHours: 1})
	h.Server.Clock.Advance(time.Minute)
	h.Undercut(20000, 2)

	later := readWhenDue(t, h)

	servertest.Equal(t, "last changed", later.ChangedAt, first.ChangedAt)
	servertest.Equal(t, "imports", len(history(h)), 1)
	servertest.Equal(t, "undercuts", len(undercuts(h)), 0)
}

func aLinkIsReadWithTheRememberedCorrections(t *testing.T, h *servertest.Hotel) {
	shared := share(h, heading+"03/04/2031,200,200,200\n")
	link := addLink(t, h, api.NewImportLink{URL: shared.url(), EveryHours: 1})
	if !strings.Contains(link.Problem, "ambiguous") {
		t.Fatalf("the problem is %q", link.Problem)
	}

	u, err := h.Server.Imports.PreviewLink(t.Context(), h.Actor, link.ID)
	must(t, err)
	said := u.Outcome.Files[0].InForce
	said.DateOrder = "month-first"
	_, err = h.Server.Imports.Correct(t.Context(), h.Actor, u.ID, 0, said)
	must(t, err)
	finish(t, h, u)

	shared.change(heading + "05/06/2031,200,180,200\n")
	servertest.Equal(t, "the problem", readWhenDue(t, h).Problem, "")
	servertest.Equal(t, "the night", h.Findings()[0].Date.String(), "2031-05-06")
}

func aLinkBringsAPriceList(t *testing.T, h *servertest.Hotel) {
	list := fmt.Sprintf("Date,Double,Suite\n%s,200,300\n%s,200,300\n", h.Today+2, h.Today+3)
	addLink(t, h, api.NewImportLink{URL: share(h, list).url(), PriceList: true})

	seller := h.Reading("booking", parity.SellerPage, 2, 18000)
	seller.RoomLabel = "Double"
	h.Check(seller)

	servertest.Equal(t, "undercuts", undercuts(h), []string{"+2 booking 18000 confirmed"})
}

func aLinkThatEndsAtASignInPageSaysSoAndKeepsItsSecret(t *testing.T, h *servertest.Hotel) {
	shared := share(h, report(h, "180"))
	addLink(t, h, api.NewImportLink{URL: shared.url(), EveryHours: 1})

	shared.change("\n<!DOCTYPE html><title>Sign in</title>")
	if problem := readWhenDue(t, h).Problem; !strings.Contains(problem, "sign-in page") {
		t.Errorf("the problem is %q", problem)
	}
	wantRefusal(t, h.Account, h.Path+"/import-links", `{"url": "`+shared.url()+`"}`, 422, "sign-in page")

	stored, err := store.Value[[]byte](t.Context(), h.Server.DB, h.Actor.Scope(),
		`SELECT url FROM import_links WHERE account_id = $account`)
	must(t, err)
	everything := string(stored) + h.Server.Logged.String()
	for _, path := range []string{h.Path + "/import-links", h.Path + "/imports", "/audit-log"} {
		everything += string(h.OK("GET", path, nil))
	}
	if strings.Contains(everything, shared.path) {
		t.Errorf("the link shows in %s", everything)
	}
}

// The rules refuse each of these by its text, so nothing is looked up or dialled.
func everyRedirectOfALinkPassesTheRulesForURLs(t *testing.T, h *servertest.Hotel) {
	shared := share(h, report(h, "180"))
	for next, cause := range map[string]string{
		"http://files.example/rates.csv":       "must start with https://",
		"https://files.internal/rates.csv":     "must name a public host",
		"https://files.example:8443/rates.csv": "must use the default port",
		shared.url():                           "redirects more than",
	} {
		h.Server.Receiver.Answer(shared.path+"/file", http.RedirectHandler(next, http.StatusFound).ServeHTTP)
		wantRefusal(t, h.Account, h.Path+"/import-links", `{"url": "`+shared.url()+`"}`, 422, cause)
	}
}

func aGroupsLinkIsOnlyForThoseWhoReachAllHotels(t *testing.T, h *servertest.Hotel) {
	limited := h.AsUserOf(account.Member, account.Selection{Hotels: []ident.ID{h.ID}})
	body := `{"url": "` + share(h, "Hotel Aurora\n"+report(h, "180")).url() + `"}`
	wantRefusal(t, limited, "/import-links", body, http.StatusForbidden, "all hotels")

	link := servertest.Call[api.ImportLink](h.Account, "POST", "/import-links", body)
	servertest.Eventually(t, "the link is imported", func() bool { return len(undercuts(h)) == 1 })

	wantRefusal(t, limited, "/import-links/"+link.ID.String()+"/read", "", http.StatusNotFound, "link")
	servertest.Equal(t, "her links",
		len(servertest.Call[store.List[api.ImportLink]](limited, "GET", "/import-links", nil).Items), 0)
}
