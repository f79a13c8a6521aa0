package importer_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestImports(t *testing.T) {
	servertest.Run(t, repeatChangesNothing, correctedRepeatTakesEffect, refusalStoresNothing, groupIsMatchedByName, hotelFillsInZoneAndCurrency,
		formOfSeveralFiles, correctionsAreRemembered, repeatCompletesWhatWasCutShort, uploadOutlivesItsNode, exportsImportAgain, exportsKeepTextAsText)
}

var must = servertest.Must

// report has a night for each of Booking.com's prices, against the hotel's 200.
func report(h *servertest.Hotel, prices ...string) string {
	var text strings.Builder
	text.WriteString("Date,Direct,Booking.com\n")
	for i, price := range prices {
		fmt.Fprintf(&text, "%s,200,%s\n", h.Today+chrono.Date(i+2), price)
	}
	return text.String()
}

func file(name, content string) importer.File {
	return importer.File{Name: name, Size: int64(len(content)), Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
}

func post(h *servertest.Hotel, query, content string) importer.Outcome {
	h.Server.T.Helper()
	return servertest.Call[importer.Outcome](h.Account, "POST", h.Path+"/imports?"+query, content)
}

func refused(t *testing.T, a *servertest.Account, path, content string, status int, cause string) {
	t.Helper()
	if got, reply := a.Do("POST", path, content); got != status || !strings.Contains(string(reply), cause) {
		t.Errorf("%s: want %d with %q, got %d %s", path, status, cause, got, reply)
	}
}

func repeatChangesNothing(t *testing.T, h *servertest.Hotel) {
	monday := report(h, "180")
	servertest.Equal(t, "findings of a dry run", len(post(h, "dryRun=true", monday).Files[0].SeenOnce)-len(h.Findings()), 1)
	poster := h.As(account.Poster)
	servertest.Equal(t, "opened", servertest.Call[importer.Outcome](poster, "POST", h.Path+"/imports", monday).Opened, 1)
	servertest.Equal(t, "new reads of a repeat", post(h, "name=copy.csv&currency=EUR", monday).NewReads, 0)
	h.Server.Clock.Advance(time.Hour)
	servertest.Equal(t, "closed", post(h, "", report(h, "200")).Closed, 1)
	servertest.Equal(t, "new reads of an old file, corrected", post(h, "currency=USD", monday).NewReads, 0)

	refused(t, poster, h.Path+"/imports?remember=true", monday, http.StatusForbidden, "only post")
	refused(t, h.Server.NewAccount(), h.Path+"/imports", monday, http.StatusNotFound, "hotel")
	refused(t, h.Account, "/hotels/aurora/imports?name=aurora.csv", monday, http.StatusNotFound, "hotel")
}

func correctedRepeatTakesEffect(t *testing.T, h *servertest.Hotel) {
	dated := "Updated " + (h.Today - 1).String() + " 06:15\n"
	for _, content := range []string{dated + report(h, "1.500"), report(h, "1.500")} {
		post(h, "decimalMark=comma", content)
		servertest.Equal(t, "opened by the correction", post(h, "decimalMark=point", content).Opened, 1)
		servertest.Equal(t, "new reads of its repeat", post(h, "decimalMark=point", content).NewReads, 0)
		servertest.Equal(t, "closed by going back", post(h, "decimalMark=comma", content).Closed, 1)
	}
}

func refusalStoresNothing(t *testing.T, h *servertest.Hotel) {
	late := fmt.Sprintf("Date,Direct,Booking.com,Read at\n%s,200,180,%s\n%s,200,180,%s\n", h.Today+5, h.Today-1, h.Today+6, h.Today+3)
	refused(t, h.Account, h.Path+"/imports", late, 422, "has not come yet")
	refused(t, h.Account, h.Path+"/imports", "Date,Direct,Booking.com\n03/04/2031,200,180\n", 422, "dateOrder=day-first or month-first")
	refused(t, h.Account, h.Path+"/imports?dryrun=true", report(h, "180"), 422, "not a parameter")
	refused(t, h.Account, h.Path+"/imports?guests=many", report(h, "180"), 422, "guests")
	refused(t, h.Account, h.Path+"/imports", "", 422, "choose a CSV")
	refused(t, h.Account, "/imports", report(h, "180"), 422, "nothing in the file names its hotel")
	huge := importer.File{Name: "huge.csv", Size: sheet.MaxBytes + 1, Open: file("", "").Open}
	_, err := h.Server.Imports.Import(t.Context(), h.Actor, importer.Request{Hotel: h.ID, Files: []importer.File{file("good.csv", report(h, "180")), huge}})
	if !fault.Is(err, fault.TooLarge) || !strings.HasPrefix(err.Error(), "huge.csv: ") {
		t.Errorf("an oversize file: %v", err)
	}
	servertest.Equal(t, "the last read", servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil).ReadAt, 0)
}

func groupIsMatchedByName(t *testing.T, h *servertest.Hotel) {
	lion := h.NewHotel("U Zlatého Lva")
	content := fmt.Sprintf("Hotel,Date,Direct,Booking.com\nAURORA,%[1]s,200,180\nu zlateho-lva,%[1]s,200,170\nAurora 2,%[1]s,200,160\nBrisa,%[1]s,200,150\n", h.Today+3)
	refused(t, h.Account, "/imports", content, 422, `matches \"Aurora 2\", \"Brisa\"`)
	refused(t, h.Account, h.Path+"/imports", content, 422, "other hotels than Hotel Aurora")
	servertest.Equal(t, "findings after the refusals", len(h.Findings()), 0)
	h.OK("POST", "/imports?"+url.Values{"match": {"Brisa=skip", "aurora 2=skip"}}.Encode(), content)
	servertest.Equal(t, "the sellers' prices", []money.Minor{h.Findings()[0].SellerPrice, lion.Findings()[0].SellerPrice}, []money.Minor{18000, 17000})
}

func hotelFillsInZoneAndCurrency(t *testing.T, h *servertest.Hotel) {
	h.OK("POST", "/hotels", hotel.Details{Name: "Maple Lodge", Currency: "CAD", Timezone: "America/Regina"})
	content := "Hotel,Date,Direct,Booking.com,Read at\nMaple Lodge,2031-03-20,200,180,2026-01-10 06:00\nHotel Aurora,2031-03-20,200,180,2026-01-10 06:00\n"
	f := servertest.Call[importer.Outcome](h.Account, "POST", "/imports?dryRun=true", content).Files[0]
	servertest.Equal(t, "currencies", f.Tables[0].Currencies, []money.Currency{"CAD", "EUR"})
	servertest.Equal(t, "read times", f.Hotels[0].ReadAt.String()+" "+f.Hotels[1].ReadAt.String(), "2026-01-10T12:00:00.000Z 2026-01-10T05:00:00.000Z")
	dollars := "Date,Direct,Booking.com\n2031-03-20,$200,$180\n"
	refused(t, h.Account, h.Path+"/imports", dollars, 422, "currency=USD")
	f = servertest.Call[importer.Outcome](h.Account, "POST", "/imports?dryRun=true&name=maple_lodge.csv", dollars).Files[0]
	servertest.Equal(t, "the currency of $", f.First[0].Currency, "CAD")
}

func formOfSeveralFiles(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Villa Brisa")
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(t, form.WriteField("guests", "1"))
	for _, name := range []string{"Aurora rates 2027-03-10.csv", "villa-brisa.csv"} {
		part, err := form.CreateFormFile("file", name)
		must(t, err)
		_, err = io.WriteString(part, report(h, "180"))
		must(t, err)
	}
	must(t, form.Close())
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, h.Server.URL+api.Prefix+"/imports", &body)
	must(t, err)
	request.Close, request.Header = true, http.Header{"Authorization": {"Bearer " + h.Token}, "Content-Type": {form.FormDataContentType()}}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	servertest.Equal(t, "status", response.StatusCode, http.StatusOK)
	servertest.Equal(t, "guests", []int{h.Findings()[0].Occupancy, other.Findings()[0].Occupancy}, []int{1, 1})
}

func correctionsAreRemembered(t *testing.T, h *servertest.Hotel) {
	const heading = "Date,Direct,Booking.com\n"
	const next = heading + "05/06/2031,200,180\n"
	readAt := h.Server.Now().Add(-time.Hour)
	post(h, "remember=true&dateOrder=month-first&currency=USD&guests=1&year=2031&readAt="+readAt.String(), heading+"03/04,200,180\n")
	first := func(query, content string) string {
		r := post(h, "dryRun=true&"+query, content).Files[0].First[0]
		return fmt.Sprint(r.Date, " ", r.Currency, " ", r.Occupancy, " ", r.ReadAt == readAt)
	}
	servertest.Equal(t, "the next file", first("", next), "2031-05-06 USD 1 false")
	servertest.Equal(t, "with an option", first("dateOrder=day-first", next), "2031-06-05 USD 1 false")
	servertest.Equal(t, "a file that speaks for itself", first("", "Prices in GBP for 2 adults\n"+heading+"25/06/2031,200,180\n05/06/2031,200,180\n"), "2031-06-05 GBP 2 false")
	refused(t, h.Account, h.Path+"/imports", heading+"05/06,200,180\n", 422, "no year")
	refused(t, h.Account, h.Path+"/imports?forget=true", next, 422, "ambiguous")
	stranger := h.Server.NewAccount().NewHotel("Hotel Aurora")
	refused(t, stranger.Account, stranger.Path+"/imports", next, 422, "ambiguous")
	h.OK("POST", "/hotels", hotel.Details{Name: "Vltava", Currency: "CZK", Timezone: "Europe/Prague"})
	f := servertest.Call[importer.Outcome](h.Account, "POST", "/imports?dryRun=true&name=vltava.csv", next).Files[0]
	servertest.Equal(t, "another hotel's currency", f.First[0].Currency, "CZK")
}

func repeatCompletesWhatWasCutShort(t *testing.T, h *servertest.Hotel) {
	other, crash := h.NewHotel("Villa Brisa"), errors.New("crash")
	request := importer.Request{Files: []importer.File{file("aurora.csv", report(h, "180")), file("villa brisa.csv", report(h, "170"))}}
	request.Progress = func(stage importer.Stage, _ int) error {
		return map[importer.Stage]error{importer.StageStoring: crash}[stage]
	}
	if _, err := h.Server.Imports.Import(t.Context(), h.Actor, request); !errors.Is(err, crash) {
		t.Fatal(err)
	}
	request.Progress = nil
	outcome, err := h.Server.Imports.Import(t.Context(), h.Actor, request)
	must(t, err)
	servertest.Equal(t, "new reads and findings", []int{outcome.NewReads, len(h.Findings()), len(other.Findings())}, []int{2, 1, 1})
}

func uploadOutlivesItsNode(t *testing.T, h *servertest.Hotel) {
	ctx, service := t.Context(), h.Server.Imports
	inTwoParts := report(h, "180") + strings.Repeat(" ", 1<<20) + "\n" + (h.Today + 9).String() + ",200,170\n"
	u, err := service.Upload(ctx, h.Actor, h.ID, []importer.File{file("rates.csv", inTwoParts)})
	must(t, err)
	if _, err := service.Get(ctx, h.Server.NewAccount().Actor, u.ID); !fault.Is(err, fault.NotFound) {
		t.Errorf("another account got %v", err)
	}
	_, err = h.Server.DB.Exec(ctx, store.Unscoped, `UPDATE uploads SET state = $2, held_until = $3 WHERE id = $1`, u.ID, importer.Importing, h.Server.Now().Add(time.Minute))
	must(t, err)
	h.Server.Clock.Advance(2 * time.Minute)
	must(t, service.PruneUploads(ctx))
	servertest.Eventually(t, "the upload is imported", func() bool {
		u, err = service.Get(ctx, h.Actor, u.ID)
		return err != nil || u.State != importer.Importing
	})
	parts, err := store.Value[int](ctx, h.Server.DB, store.Unscoped, `SELECT count(*) FROM upload_parts WHERE upload_id = $1`, u.ID)
	must(t, err)
	servertest.Equal(t, "findings opened, and parts kept", []int{u.Outcome.Opened, parts}, []int{2, 0})
}

func exportsImportAgain(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 20)
	h.Server.Clock.Advance(time.Minute)
	h.Undercut(20000, 2)
	h.Undercut(19000, 20)
	onGoogle := []parity.Reading{h.Reading(parity.Direct, parity.Google, 4, 20000), h.Reading("agoda", parity.Google, 4, 15000), h.Reading("trip", parity.Google, 4, 0)}
	h.Check(onGoogle...)
	h.Server.Clock.Advance(time.Hour)
	h.Check(onGoogle...)
	summaries := func(h *servertest.Hotel) (all []string) {
		for _, f := range h.Findings() {
			all = append(all, fmt.Sprint(f.Summary, f.Trust, f.Status, f.Evidence.Opening.Seller.ReadAt, f.Evidence.Latest.Seller.ReadAt))
		}
		return slices.Sorted(slices.Values(all))
	}
	for _, format := range []string{"csv", "xlsx"} {
		empty, exported := h.NewHotel("Empty "+format), string(h.OK("GET", h.Path+"/readings/export?format="+format, nil))
		post(empty, "", exported)
		servertest.Equal(t, "findings from "+format, summaries(empty), summaries(h))
		servertest.Equal(t, "new reads in the hotel itself", post(h, "", exported).NewReads, 0)
	}
}

func exportsKeepTextAsText(t *testing.T, h *servertest.Hotel) {
	readings := append(h.Pair("booking", 3, 20000, 18000), h.Pair("booking", 9, 20000, 17000)...)
	for i := range readings {
		readings[i].RoomLabel = "=1+1"
	}
	h.Check(readings...)
	for subject, lines := range map[string]int{"findings": 2, "readings": 3} {
		path := h.Path + "/" + subject + "/export"
		text := string(h.OK("GET", path+"?from="+(h.Today+4).String(), nil))
		if strings.Count(text, "\n") != lines || strings.Count(text, ",'=1+1,") != 2 || !strings.Contains(text, "170.00") {
			t.Errorf("the %s are %s", subject, text)
		}
		poster, _ := h.As(account.Poster).Do("GET", path, nil)
		stranger, _ := h.Server.NewAccount().Do("GET", path, nil)
		servertest.Equal(t, "refusals", []int{poster, stranger}, []int{http.StatusForbidden, http.StatusNotFound})
	}
}
