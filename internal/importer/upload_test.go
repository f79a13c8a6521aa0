package importer_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestAnUploadWaitsAtItsPreview(t *testing.T) {
	servertest.Run(t,
		anUploadThatIsStartedTwiceIsImportedOnce,
		aGroupsUploadIsSeenOnlyByItsUser,
		aRememberedCorrectionCanBeSetBackToAutomatic,
		thePreviewCreatesTheMissingHotels,
		aHotelDeletedAfterThePreviewIsSkippedAndNamed,
	)
}

// finish starts an upload's import and waits for its end.
func finish(t *testing.T, h *servertest.Hotel, u importer.Upload) importer.Upload {
	t.Helper()
	must(t, h.Server.Imports.Start(t.Context(), h.Actor, u.ID))
	servertest.Eventually(t, "the upload is imported", func() bool {
		var err error
		u, err = h.Server.Imports.Get(t.Context(), h.Actor, u.ID)
		return err != nil || u.State != importer.Importing
	})

	servertest.Equal(t, "the state, and any failure", string(u.State)+u.Failure, string(importer.Imported))
	return u
}

func anUploadThatIsStartedTwiceIsImportedOnce(t *testing.T, h *servertest.Hotel) {
	ctx, service := t.Context(), h.Server.Imports
	inTwoParts := report(h, "180") + strings.Repeat(strings.Repeat(" ", 1<<10)+"\n", 1<<10) +
		(h.Today + 9).String() + ",Double,200,170\n"
	u, err := service.Upload(ctx, h.Actor, h.ID, []importer.File{file("rates.csv", inTwoParts)})
	must(t, err)

	must(t, service.Start(ctx, h.Actor, u.ID))
	u = finish(t, h, u)
	servertest.Equal(t, "opened", u.Outcome.Opened, 2)
	servertest.Equal(t, "imports", len(history(h)), 1)

	parts, err := store.Value[int](ctx, h.Server.DB, store.Unscoped,
		`SELECT count(*) FROM upload_parts WHERE upload_id = $1`, u.ID)
	must(t, err)
	servertest.Equal(t, "parts kept", parts, 0)

	discarded, err := service.Discard(ctx, h.Actor, u.ID)
	must(t, err)
	servertest.Equal(t, "discarded afterwards", discarded, false)
}

func aGroupsUploadIsSeenOnlyByItsUser(t *testing.T, h *servertest.Hotel) {
	u, err := h.Server.Imports.Upload(t.Context(), h.Actor, 0, []importer.File{file("aurora.csv", report(h, "180"))})
	must(t, err)

	colleague := h.AsUserOf(account.Member, account.Selection{})
	for _, other := range []*servertest.Account{h.Server.NewAccount(), colleague} {
		if _, err := h.Server.Imports.Get(t.Context(), other.Actor, u.ID); !fault.Is(err, fault.NotFound) {
			t.Errorf("%s got %v", other.Actor.Name, err)
		}
	}
}

func aRememberedCorrectionCanBeSetBackToAutomatic(t *testing.T, h *servertest.Hotel) {
	ctx, service := t.Context(), h.Server.Imports
	post(h, "remember=true&currency=GBP&guests=1", report(h, "200"))
	u, err := service.Upload(ctx, h.Actor, h.ID, []importer.File{file("rates.csv", report(h, "180"))})
	must(t, err)

	shown := u.Outcome.Files[0].InForce
	changed, err := service.Correct(ctx, h.Actor, u.ID, 0, shown)
	must(t, err)
	servertest.Equal(t, "changed by what was shown", changed, false)

	shown.Currency = ""
	_, err = service.Correct(ctx, h.Actor, u.ID, 0, shown)
	must(t, err)
	finish(t, h, u)

	servertest.Equal(t, "the next file", preview(h.Account, h.Path+"/imports?name=a.csv", report(h, "170")),
		fmt.Sprintf("%s EUR 1 [booking direct]", h.Today+2))
}

func groupFile(h *servertest.Hotel) importer.File {
	return file("group.csv", fmt.Sprintf("Hotel,Date,Direct,Booking.com\n"+
		"Aurora,%[1]s,200,180\nVilla Brisa,%[1]s,200,170\nThe Larches,%[1]s,200,160\n", h.Today+3))
}

func thePreviewCreatesTheMissingHotels(t *testing.T, h *servertest.Hotel) {
	ctx, service := t.Context(), h.Server.Imports
	u, err := service.Upload(ctx, h.Actor, 0, []importer.File{groupFile(h)})
	must(t, err)
	servertest.Equal(t, "missing", u.Outcome.MissingHotels(), []string{"Villa Brisa", "The Larches"})

	for _, want := range []int{2, 0} {
		created, err := service.CreateMissingHotels(ctx, h.Actor, u.ID, "GBP", "Europe/London")
		must(t, err)
		servertest.Equal(t, "created", created, want)
	}
	servertest.Equal(t, "opened", finish(t, h, u).Outcome.Opened, 3)
}

func aHotelDeletedAfterThePreviewIsSkippedAndNamed(t *testing.T, h *servertest.Hotel) {
	brisa := h.NewHotel("Villa Brisa")
	h.NewHotel("The Larches")
	u, err := h.Server.Imports.Upload(t.Context(), h.Actor, 0, []importer.File{groupFile(h)})
	must(t, err)

	h.OK("DELETE", brisa.Path, nil)
	outcome := finish(t, h, u).Outcome

	servertest.Equal(t, "the skipped", outcome.DeletedHotels, []string{"Villa Brisa"})
	servertest.Equal(t, "opened", outcome.Opened, 2)
}

func TestAChoreDropsAnUploadAfterADay(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	h := s.NewAccount().NewHotel("Hotel Aurora")
	u, err := s.Imports.Upload(t.Context(), h.Actor, h.ID, []importer.File{file("rates.csv", report(h, "180"))})
	must(t, err)

	s.Clock.Advance(25 * time.Hour)
	must(t, s.Jobs.RunChore(t.Context(), "drop old uploads"))

	if _, err := s.Imports.Get(t.Context(), h.Actor, u.ID); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
}
