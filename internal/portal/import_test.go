package portal_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/portal/browsertest"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func savedFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// doubtfulReport has dates that may have the day or the month first, and a seller that nobody knows.
func doubtfulReport(h *servertest.Hotel, day int) string {
	year := h.Today.Time().Year() + 1
	return "Date,Demand,Brand.com,Booking.com,Zimmerfuchs\n" +
		fmt.Sprintf("%02d/04/%d,77%%,240,216.60,201\n", day, year) +
		fmt.Sprintf("%02d/04/%d,81%%,250,<b>ask</b>,Sold out\n", day+1, year)
}

func TestAPreviewOfSellersAloneSaysThatThePriceListIsStillToCome(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	b.Open(signInLink(t, s, h.Actor.User))

	b.Open(s.URL + h.Path + "/import")
	b.Attach("Spreadsheets", savedFile(t, "rates.csv", "Date,Booking.com,Expedia\n"+(h.Today+3).String()+",180,200\n"))
	b.Click("Preview")
	b.See("Your price list, tax rules and exchange rates may settle some.")
}

func TestAFileIsCorrectedImportedAndUndoneInTheBrowser(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, storetest.SQLite(t)), browsertest.Start(t)
	h := s.NewAccount().NewHotel("Hotel Aurora")
	b.Open(signInLink(t, s, h.Actor.User))

	b.Open(s.URL + h.Path + "/import")
	b.Attach("Spreadsheets", savedFile(t, "rates.csv", doubtfulReport(h, 1)))
	b.Click("Preview")
	b.See("Settle it under “Dates”.")
	b.Fill("Dates", "day-first")
	b.Click("Update preview")
	b.See("What is this: “Zimmerfuchs”?")
	b.See("“<b>ask</b>”")
	b.Inspect("import-preview")

	b.Fill("Zimmerfuchs", "Zimmerfuchs=seller")
	b.Click("Import 3 prices")
	b.See("Nothing is imported yet, because you changed")
	b.See("read as Zimmerfuchs")
	b.Click("Import 5 prices")
	b.See("2 findings opened")

	other := h.NewHotel("Villa Brisa")
	b.Open(s.URL + "/import")
	b.Attach("Spreadsheets",
		savedFile(t, "aurora-2099-03-10.csv", doubtfulReport(h, 5)),
		savedFile(t, "seaside.csv", doubtfulReport(h, 13)))
	b.Click("Preview")
	b.See(`matches "seaside"`)
	b.See("Create 1 hotel")
	b.Inspect("import-unmatched")
	b.Fill("seaside", "seaside="+other.ID.String())
	b.Click("Update preview")
	b.Click("Import 8 prices")
	b.See("3 findings opened")
	b.Inspect("import-result")

	b.Click("Undo…")
	b.See("Hotel Aurora, Villa Brisa")
	b.Inspect("import-undo")
	b.Click("Undo this import")
	b.See("3 findings closed")

	s.Receiver.Answer("/shared", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, "Date,Room,Price\n%s,Double,200\n", h.Today+3)
	})
	b.Open(s.URL + h.Path + "/import?directSource=price_list")
	b.Fill("Link", s.Receiver.URL+"/shared")
	b.Click("Add link")
	b.See("new prices just now")
	b.See("Price list at 127.0.0.1")
	b.Inspect("import-upload")

	b.Open(s.URL + h.Path + "/export")
	b.Inspect("export")
}

func TestImportsAndExportsSayWhatHappened(t *testing.T) {
	servertest.Run(t,
		discardingAnUploadThatWasImportedOffersUndo,
		thePreviewShowsTheCorrectionsInForce,
		anImportThatIsUndoneForOneHotelSaysSo,
		aViewerDownloadsAnExport,
	)
}

func uploadOf(t *testing.T, h *servertest.Hotel, content string) (query string) {
	file := importer.File{
		Name: "rates.csv",
		Size: int64(len(content)),
		Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil },
	}
	u, err := h.Server.Imports.Upload(t.Context(), h.Actor, h.ID, []importer.File{file})
	must(t, err)
	return "?upload=" + u.ID.String()
}

const plainReport = "Date,Direct,Booking.com,Expedia\n2031-03-20,200,180,190\n"

func discardingAnUploadThatWasImportedOffersUndo(t *testing.T, h *servertest.Hotel) {
	c, upload := visitorOf(t, h), uploadOf(t, h, plainReport)
	c.submit(h.Path+"/import/correct"+upload, "start", "on")
	servertest.Eventually(t, "the upload is imported", func() bool {
		return strings.Contains(c.get(h.Path+"/import"+upload).body, "Imported 3 prices")
	})

	c.submit(h.Path+"/import/discard"+upload).want(t, http.StatusOK, "has already been imported", "Undo…")
}

func thePreviewShowsTheCorrectionsInForce(t *testing.T, h *servertest.Hotel) {
	h.OK("POST", h.Path+"/imports?remember=true&currency=GBP&columns=Expedia%3Dignore", plainReport)
	c, other := visitorOf(t, h), h.NewHotel("Villa Brisa")

	c.get(h.Path+"/import"+uploadOf(t, h, plainReport)).shows(t, "[name=currency] [selected]", "GBP")
	c.get(other.Path+"/import"+uploadOf(t, other, plainReport)).shows(t, ".summary", "3 prices", "EUR")
}

func anImportThatIsUndoneForOneHotelSaysSo(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Villa Brisa")
	const report = "Hotel,Date,Direct,Expedia\nHotel Aurora,2031-03-20,200,180\nVilla Brisa,2031-03-20,200,180\n"
	id := servertest.Call[importer.Outcome](h.Account, "POST", "/imports", report).ID.String()

	c := visitorOf(t, h)
	c.submit(other.Path + "/import/undo?import=" + id)

	c.get("/import").want(t, http.StatusOK, "Partly undone")
	c.get("/import?import="+id).want(t, http.StatusOK, "Only for Villa Brisa", "Undo this import")
	past := servertest.Call[api.Import](h.Account, "GET", "/imports/"+id, nil)
	servertest.Equal(t, "undone for", past.UndoneFor, []ident.ID{other.ID})
}

func aViewerDownloadsAnExport(t *testing.T, h *servertest.Hotel) {
	h.OK("POST", h.Path+"/imports", plainReport)
	c := signedIn(t, h.Server, h.AsUserOf(account.Viewer, account.Selection{}).Actor.User)
	path := h.Path + "/export"

	c.post(path, "subject", "findings", "format", "csv").want(t, http.StatusOK, "Booking.com")
	c.post("/export", "subject", "findings", "format", "csv").want(t, http.StatusOK, "Hotel Aurora")
	c.post(path, "subject", "readings", "format", "csv", "to", "2031-03-20").want(t, http.StatusOK, "expedia")
	c.post(path, "subject", "findings", "from", "2030-01-02", "to", "2030-01-01").
		want(t, http.StatusUnprocessableEntity, "before the first night")
}
