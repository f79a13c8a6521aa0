package finding_test

import (
	"net/http"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestChanges(t *testing.T) {
	servertest.Run(t,
		aPollListsOnlyWhatChangedSinceItsCursor,
		aPollerMissesNoChangeWhileChecksRun,
		aLimitedPollerSeesOnlyItsHotels,
	)
}

// poller is a program that keeps a cursor.
type poller[T any] struct {
	account *servertest.Account
	path    string
	cursor  string
}

// poll reads, two at a time, all that has changed.
func (p *poller[T]) poll() []T {
	var items []T
	for more := true; more; {
		changes := servertest.Call[api.Changes[T]](p.account, "GET", p.path+"/changes?limit=2&cursor="+p.cursor, nil)
		items = append(items, changes.Items...)
		p.cursor, more = changes.Cursor, changes.More
	}
	return items
}

func aPollListsOnlyWhatChangedSinceItsCursor(t *testing.T, h *servertest.Hotel) {
	findings := poller[api.Finding]{account: h.Account, path: "/findings"}
	cases := poller[api.Case]{account: h.Account, path: "/cases"}
	wantChanges := func(after string, wantFindings, wantCases int) {
		t.Helper()
		servertest.Equal(t, "after "+after, []int{len(findings.poll()), len(cases.poll())},
			[]int{wantFindings, wantCases})
	}

	wantChanges("nothing", 0, 0)
	h.Undercut(18000, 11, 12, 13, 14, 15)
	wantChanges("five undercuts", 5, 1)
	wantChanges("another poll", 0, 0)

	h.Undercut(20000, 12)
	wantChanges("a fix", 1, 1)

	c := onlyCase(h)
	h.OK("POST", pathOf(c)+"/notes", api.NewCaseNote{Text: "Rang them"})
	wantChanges("a note", 0, 1)

	owner := h.AsUserOf(account.Member, account.Selection{}).Actor
	h.OK("PATCH", pathOf(c), api.CaseChange{Owner: &owner.Name})
	wantChanges("a new owner", 0, 1)
	h.OK("DELETE", "/users/"+owner.User.String(), nil)
	wantChanges("the owner's removal", 0, 1)

	costs := api.SellerCosts{Sellers: []api.SellerCost{{Seller: "booking", Commission: money.Point, LostBookings: 50}}}
	h.OK("PUT", h.Path+"/costs", costs)
	wantChanges("new figures for its seller", 0, 1)
	costs.Sellers = append(costs.Sellers, api.SellerCost{Seller: "agoda", Commission: money.Point, LostBookings: 50})
	h.OK("PUT", h.Path+"/costs", costs)
	wantChanges("figures for another seller", 0, 0)
	h.OK("PUT", h.Path+"/costs", api.SellerCosts{Sellers: costs.Sellers[1:]})
	wantChanges("the removal of its seller's figures", 0, 1)

	dismiss(h, c)
	wantChanges("a dismissal", 4, 1)

	h.WantStatus(http.StatusUnprocessableEntity, "GET", "/findings/changes?cursor=soon", nil)
}

func aPollerMissesNoChangeWhileChecksRun(t *testing.T, h *servertest.Hotel) {
	hotels := []*servertest.Hotel{h, h.NewHotel("Hotel Buk"), h.NewHotel("Hotel Cedr")}

	var checks errgroup.Group
	for _, own := range hotels {
		checks.Go(func() error {
			for round, theirs := range []money.Minor{18000, 17000, 20000, 18000, 16000} {
				readings := append(own.Pair("booking", 1, 20000, theirs),
					own.Pair("booking", 2+round, 20000, theirs)...)
				for i := range readings {
					readings[i].ReadAt = own.Server.Now().Add(time.Duration(round-5) * time.Hour)
				}
				if _, err := own.Server.Monitor.Check(t.Context(), own.Actor, own.ID, readings); err != nil {
					return err
				}
			}
			return nil
		})
	}
	ended := make(chan error, 1)
	go func() { ended <- checks.Wait() }()

	findings := poller[api.Finding]{account: h.Account, path: "/findings"}
	mirror := map[ident.ID]api.Finding{}
	for running := true; running; {
		running = len(ended) == 0
		for _, f := range findings.poll() {
			mirror[f.ID] = f
		}
	}
	servertest.Must(t, <-ended)

	stored := map[ident.ID]api.Finding{}
	for _, f := range servertest.Call[store.List[api.Finding]](h.Account, "GET", "/findings", nil).Items {
		stored[f.ID] = f
	}
	servertest.Equal(t, "the poller's copy", mirror, stored)
}

func aLimitedPollerSeesOnlyItsHotels(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1)
	h.NewHotel("Hotel Buk").Undercut(18000, 1, 2)

	limited := h.AsUserOf(account.Viewer, account.Selection{Hotels: []ident.ID{h.ID}})
	own := poller[api.Finding]{account: limited, path: "/findings"}
	servertest.Equal(t, "its findings", len(own.poll()), 1)

	all := poller[api.Finding]{account: h.Account, path: "/findings"}
	servertest.Equal(t, "the account's findings", len(all.poll()), 3)
}
