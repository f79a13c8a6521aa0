package importer_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
)

func TestLaterNewsWinsAndCanBeUndone(t *testing.T) {
	servertest.Run(t,
		theSameImportRepeatedChangesNothing,
		theSameContentAfterOtherPricesIsANewRead,
		theSamePriceListOnAnotherDayIsRenewed,
		aLaterFileReplacesOneWithTheSameTime,
		filesOfOneImportAreOneRead,
		anOlderFileOnlyGoesIntoTheHistory,
		theHistorySaysWhoImportedWhatAndWhatItOpened,
		undoWithdrawsWhatAnImportOpened,
		theOrderOfAnImportsFilesChangesNothing,
		anImportAndItsUndoLeaveTheSameUndercutsOpen,
		importsOfNightsLongPastArePruned,
	)
}

func history(h *servertest.Hotel) []api.Import {
	return servertest.Call[store.List[api.Import]](h.Account, "GET", h.Path+"/imports", nil).Items
}

func theSameImportRepeatedChangesNothing(t *testing.T, h *servertest.Hotel) {
	first := post(h, "", report(h, "180"))
	h.Server.Clock.Advance(time.Hour)
	repeat := post(h, "name=copy.csv&currency=EUR", report(h, "180"))

	servertest.Equal(t, "repeated", repeat.Repeated, true)
	servertest.Equal(t, "new reads", repeat.NewReads, 0)
	servertest.Equal(t, "the id", repeat.ID, first.ID)
	servertest.Equal(t, "imports", len(history(h)), 1)
}

func theSameContentAfterOtherPricesIsANewRead(t *testing.T, h *servertest.Hotel) {
	post(h, "", report(h, "180"))
	servertest.Equal(t, "closed by another file", post(h, "", report(h, "200")).Closed, 1)
	servertest.Equal(t, "opened after that file", post(h, "", report(h, "180")).Opened, 1)

	h.Server.Clock.Advance(time.Minute)
	h.Undercut(20000, 2)
	h.Server.Clock.Advance(time.Minute)
	servertest.Equal(t, "opened after a check", post(h, "", report(h, "180")).Opened, 1)
}

func theSamePriceListOnAnotherDayIsRenewed(t *testing.T, h *servertest.Hotel) {
	list := fmt.Sprintf("Room,%s,%s\nDouble,200,210\n", h.Today+20, h.Today+21)
	post(h, "directSource=price_list", list)
	servertest.Equal(t, "new reads at once", post(h, "directSource=price_list", list).NewReads, 0)

	h.Server.Clock.Advance(25 * time.Hour)
	servertest.Equal(t, "new reads a day later", post(h, "directSource=price_list", list).NewReads, 2)
}

func aLaterFileReplacesOneWithTheSameTime(t *testing.T, h *servertest.Hotel) {
	content := "Updated " + (h.Today - 1).String() + " 06:15\n" + report(h, "1.500")

	servertest.Equal(t, "opened at 1,500", post(h, "decimalMark=comma", content).Opened, 0)
	servertest.Equal(t, "opened by the correction", post(h, "decimalMark=point", content).Opened, 1)
	post(h, "decimalMark=comma", content)
	servertest.Equal(t, "undercuts after going back", len(undercuts(h)), 0)
}

func filesOfOneImportAreOneRead(t *testing.T, h *servertest.Hotel) {
	suite := fmt.Sprintf("Date,Room,Direct,Booking.com\n%s,Suite,400,400\n", h.Today+2)
	load(t, h, file("double.csv", report(h, "150")), file("suite.csv", suite))

	servertest.Equal(t, "undercuts", undercuts(h), []string{"+2 booking 15000 confirmed"})
}

func anOlderFileOnlyGoesIntoTheHistory(t *testing.T, h *servertest.Hotel) {
	load(t, h, file(fmt.Sprintf("rates-%s.csv", h.Today-1), report(h, "200")))
	load(t, h, file(fmt.Sprintf("rates-%s.csv", h.Today-30), report(h, "151")))

	servertest.Equal(t, "findings", len(h.Findings()), 0)
	if exported := string(h.OK("GET", h.Path+"/readings/export", nil)); !strings.Contains(exported, "151.00") {
		t.Errorf("the history is %s", exported)
	}
}

func theHistorySaysWhoImportedWhatAndWhatItOpened(t *testing.T, h *servertest.Hotel) {
	load(t, h, file("monday.csv", report(h, "200")))
	load(t, h, file("tuesday.csv", report(h, "180", "170")))

	page := servertest.Call[store.List[api.Import]](h.As(account.Viewer), "GET", "/imports?limit=1", nil)
	newest := page.Items[0]
	servertest.Equal(t, "who", newest.CreatedBy, h.Actor.Name)
	servertest.Equal(t, "files", newest.Files, []string{"tuesday.csv"})
	servertest.Equal(t, "readings and findings", []int{newest.Readings, newest.Opened}, []int{4, 2})

	page = servertest.Call[store.List[api.Import]](h.Account, "GET", "/imports?limit=1&cursor="+*page.Next, nil)
	servertest.Equal(t, "the next page", page.Items[0].Files, []string{"monday.csv"})
	servertest.Equal(t, "the end", page.Next, nil)
}

func undoWithdrawsWhatAnImportOpened(t *testing.T, h *servertest.Hotel) {
	undo := "/imports/" + post(h, "", report(h, "150")).ID.String() + "/undo"
	wantRefusal(t, h.As(account.Viewer), undo, "", http.StatusForbidden, "viewer")
	wantRefusal(t, h.Server.NewAccount(), undo, "", http.StatusNotFound, "import")

	h.OK("POST", undo, nil)
	h.OK("POST", undo, nil)
	servertest.Equal(t, "the finding", h.Findings()[0].Status, parity.Withdrawn)
	servertest.Equal(t, "undone by", history(h)[0].UndoneBy, h.Actor.Name)

	servertest.Equal(t, "opened by the same file again", post(h, "", report(h, "150")).Opened, 1)
}

// randomFile has some rooms' prices on some nights. Its name may give a day.
func randomFile(random *rand.Rand, today chrono.Date) importer.File {
	var text strings.Builder
	text.WriteString("Date,Room,Direct,Booking.com,Expedia\n")
	for range 1 + random.IntN(4) {
		price := func() int { return 170 + 10*random.IntN(5) }
		room := []string{"Double", "Suite"}[random.IntN(2)]
		fmt.Fprintf(&text, "%s,%s,200,%d,%d\n", today+2+chrono.Date(random.IntN(3)), room, price(), price())
	}

	name := "rates.csv"
	if daysAgo := random.IntN(4); daysAgo > 1 {
		name = fmt.Sprintf("rates-%s.csv", today-chrono.Date(daysAgo))
	}
	return file(name, text.String())
}

const seeds = 8

func theOrderOfAnImportsFilesChangesNothing(t *testing.T, h *servertest.Hotel) {
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		files := []importer.File{randomFile(random, h.Today), randomFile(random, h.Today), randomFile(random, h.Today)}
		reversed := slices.Clone(files)
		slices.Reverse(reversed)

		one, other := h.NewHotel(fmt.Sprint("One ", seed)), h.NewHotel(fmt.Sprint("Other ", seed))
		load(t, one, files...)
		load(t, other, reversed...)

		servertest.Equal(t, fmt.Sprint("undercuts with seed ", seed), undercuts(other), undercuts(one))
		servertest.Equal(t, "a repeat in another order", load(t, one, reversed...).Repeated, true)
	}
}

func anImportAndItsUndoLeaveTheSameUndercutsOpen(t *testing.T, h *servertest.Hotel) {
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 1))
		inn := h.NewHotel(fmt.Sprint("Inn ", seed))
		for range 3 {
			load(t, inn, randomFile(random, h.Today))
		}
		before := undercuts(inn)

		outcome := load(t, inn, randomFile(random, h.Today), randomFile(random, h.Today))
		h.OK("POST", "/imports/"+outcome.ID.String()+"/undo", nil)

		servertest.Equal(t, fmt.Sprint("undercuts with seed ", seed), undercuts(inn), before)
	}
}

func importsOfNightsLongPastArePruned(t *testing.T, h *servertest.Hotel) {
	post(h, "name=old.csv", "Date,Direct,Booking.com\n2021-03-13,200,180\n")
	post(h, "name=new.csv", report(h, "180"))

	must(t, h.Server.Imports.Prune(t.Context(), h.Today-365))

	kept := history(h)
	servertest.Equal(t, "imports", len(kept), 1)
	servertest.Equal(t, "the one kept", kept[0].Files, []string{"new.csv"})
}
