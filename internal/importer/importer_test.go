package importer_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/sheet"
)

func TestFilesBecomeChecks(t *testing.T) {
	servertest.Run(t,
		aDryRunStoresNothing,
		aRefusalStoresNothing,
		onlyAMemberHasCorrectionsRemembered,
		theHotelFillsInItsZoneAndCurrency,
		textIsReadInTheCodePageOfTheHotelsCountry,
		aFormBringsSeveralFilesAndTheirOptions,
		aRepeatCompletesWhatWasCutShort,
		aHotelThatIsDeletedMeanwhileIsSkippedAndNamed,
		aFileInWhichNothingIsComparedSaysSo,
		aNoteSaysThatTheTimeIsFromTheFilesName,
		evidenceNamesTheFileAndWhetherItHadATime,
		aPriceListStandsInForTheBookingEngine,
	)
}

func aDryRunStoresNothing(t *testing.T, h *servertest.Hotel) {
	outcome := post(h, "dryRun=true", fmt.Sprintf("Date,Direct,Booking.com\n%s,200,180\n", h.Today+2))

	servertest.Equal(t, "reasons for seen once", len(outcome.Files[0].SeenOnce), 1)
	servertest.Equal(t, "findings and imports", len(h.Findings())+len(history(h)), 0)
}

func aRefusalStoresNothing(t *testing.T, h *servertest.Hotel) {
	path, good := h.Path+"/imports", report(h, "180")
	late := fmt.Sprintf("Date,Direct,Booking.com,Read at\n%s,200,180,%s\n%s,200,180,%s\n",
		h.Today+5, h.Today-1, h.Today+6, h.Today+3)

	wantRefusal(t, h.Account, path, late, 422, "has not come yet")
	wantRefusal(t, h.Account, path, "Date,Direct,Booking.com\n03/04/2031,200,180\n", 422, "dateOrder=day-first or")
	wantRefusal(t, h.Account, path+"?dryrun=true", good, 422, "not a parameter")
	wantRefusal(t, h.Account, path+"?guests=many", good, 422, "guests")
	wantRefusal(t, h.Account, path, "", 422, "choose a CSV")
	wantRefusal(t, h.Account, "/imports", good, 422, "nothing in the file names its hotel")
	wantRefusal(t, h.Server.NewAccount(), path, good, http.StatusNotFound, "hotel")
	wantRefusal(t, h.Account, "/hotels/aurora/imports?name=aurora.csv", good, http.StatusNotFound, "hotel")

	huge := importer.File{Name: "huge.csv", Size: sheet.MaxBytes + 1, Open: file("", "").Open}
	request := importer.Request{Hotel: h.ID, Files: []importer.File{file("good.csv", good), huge}}
	_, err := h.Server.Imports.Import(t.Context(), h.Actor, request)
	if !fault.Is(err, fault.TooLarge) || !strings.HasPrefix(err.Error(), "huge.csv: ") {
		t.Errorf("an oversize file: %v", err)
	}

	servertest.Equal(t, "the last read", servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil).ReadAt, 0)
}

func onlyAMemberHasCorrectionsRemembered(t *testing.T, h *servertest.Hotel) {
	poster, content := h.As(account.Poster), report(h, "180")

	wantRefusal(t, h.As(account.Viewer), h.Path+"/imports", content, http.StatusForbidden, "viewer")
	wantRefusal(t, poster, h.Path+"/imports?remember=true", content, http.StatusForbidden, "only post")
	outcome := servertest.Call[importer.Outcome](poster, "POST", h.Path+"/imports", content)
	servertest.Equal(t, "opened", outcome.Opened, 1)
}

func theHotelFillsInItsZoneAndCurrency(t *testing.T, h *servertest.Hotel) {
	newHotelIn(h, hotel.Details{Name: "Maple Lodge", Currency: "CAD", Timezone: "America/Regina"})
	content := "Hotel,Date,Direct,Booking.com,Read at\n" +
		"Maple Lodge,2031-03-20,200,180,2026-01-10 06:00\n" +
		"Hotel Aurora,2031-03-20,200,180,2026-01-10 06:00\n"

	f := servertest.Call[importer.Outcome](h.Account, "POST", "/imports?dryRun=true", content).Files[0]
	servertest.Equal(t, "currencies", f.Tables[0].Currencies, []money.Currency{"CAD", "EUR"})
	servertest.Equal(t, "the time in Regina", f.Hotels[0].ReadAt.String(), "2026-01-10T12:00:00.000Z")
	servertest.Equal(t, "the time in Prague", f.Hotels[1].ReadAt.String(), "2026-01-10T05:00:00.000Z")

	dollars := "Date,Direct,Booking.com\n2031-03-20,$200,$180\n"
	wantRefusal(t, h.Account, h.Path+"/imports", dollars, 422, "currency=USD")
	const path = "/imports?dryRun=true&name=maple_lodge.csv"
	f = servertest.Call[importer.Outcome](h.Account, "POST", path, dollars).Files[0]
	servertest.Equal(t, "the currency of $", f.First[0].Currency, "CAD")
}

func textIsReadInTheCodePageOfTheHotelsCountry(t *testing.T, h *servertest.Hotel) {
	const room = "Dvoulůžkový s přistýlkou"
	content, err := charmap.Windows1250.NewEncoder().String("Date,Room,Direct,Agoda\n2031-03-20," + room + ",200,180\n")
	must(t, err)
	servertest.Equal(t, "the room in Prague", post(h, "dryRun=true", content).Files[0].First[0].RoomLabel, room)

	vienna := newHotelIn(h, hotel.Details{Name: "Zur Post", Currency: "EUR", Timezone: "Europe/Vienna"})
	path := "/hotels/" + vienna.ID.String() + "/imports"
	wantRefusal(t, h.Account, path, content, 422, "encoding")

	h.OK("POST", path+"?encoding=windows-1250&remember=true", content)
	f := servertest.Call[importer.Outcome](h.Account, "POST", path+"?dryRun=true", content).Files[0]
	servertest.Equal(t, "the room once Vienna was told", f.First[0].RoomLabel, room)
}

func aFormBringsSeveralFilesAndTheirOptions(t *testing.T, h *servertest.Hotel) {
	other := h.NewHotel("Villa Brisa")
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(t, form.WriteField("guests", "1"))
	for _, name := range []string{"Aurora rates 2099-03-10.csv", "villa-brisa.csv"} {
		part, err := form.CreateFormFile("file", name)
		must(t, err)
		_, err = io.WriteString(part, report(h, "180"))
		must(t, err)
	}
	must(t, form.Close())

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, h.Server.URL+api.Prefix+"/imports", &body)
	must(t, err)
	request.Close = true
	request.Header = http.Header{"Authorization": {"Bearer " + h.Token}, "Content-Type": {form.FormDataContentType()}}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()

	servertest.Equal(t, "status", response.StatusCode, http.StatusOK)
	servertest.Equal(t, "guests", []int{h.Findings()[0].Occupancy, other.Findings()[0].Occupancy}, []int{1, 1})
}

func aRepeatCompletesWhatWasCutShort(t *testing.T, h *servertest.Hotel) {
	other, crash := h.NewHotel("Villa Brisa"), errors.New("crash")
	request := importer.Request{
		Files: []importer.File{file("aurora.csv", report(h, "180")), file("villa brisa.csv", report(h, "170"))},
		Progress: func(stage importer.Stage, _ int) error {
			if stage == importer.StageStoring {
				return crash
			}
			return nil
		},
	}
	if _, err := h.Server.Imports.Import(t.Context(), h.Actor, request); !errors.Is(err, crash) {
		t.Fatal(err)
	}

	request.Progress = nil
	outcome, err := h.Server.Imports.Import(t.Context(), h.Actor, request)
	must(t, err)
	servertest.Equal(t, "new reads", outcome.NewReads, 2)
	servertest.Equal(t, "findings", []int{len(h.Findings()), len(other.Findings())}, []int{1, 1})
}

func aHotelThatIsDeletedMeanwhileIsSkippedAndNamed(t *testing.T, h *servertest.Hotel) {
	second, third := h.NewHotel("Villa Brisa"), h.NewHotel("The Larches")
	content := report(h, "180")
	deleted := false

	outcome, err := h.Server.Imports.Import(t.Context(), h.Actor, importer.Request{
		Files: []importer.File{
			file("aurora.csv", content), file("villa brisa.csv", content), file("the larches.csv", content),
		},
		Progress: func(stage importer.Stage, _ int) error {
			if stage == importer.StageStoring && !deleted {
				deleted = true
				h.OK("DELETE", second.Path, nil)
			}
			return nil
		},
	})
	must(t, err)

	servertest.Equal(t, "the skipped", outcome.DeletedHotels, []string{"Villa Brisa"})
	servertest.Equal(t, "the last hotel's findings", len(third.Findings()), 1)
}

func aFileInWhichNothingIsComparedSaysSo(t *testing.T, h *servertest.Hotel) {
	notes := post(h, "", fmt.Sprintf("Date,Channel,Price\n%s,Direct,180\n", h.Today+2)).Files[0].Notes

	if !strings.Contains(strings.Join(notes, " "), "nothing could be compared: it has no seller's price") {
		t.Errorf("the notes are %q", notes)
	}
}

func aNoteSaysThatTheTimeIsFromTheFilesName(t *testing.T, h *servertest.Hotel) {
	query := fmt.Sprintf("directSource=price_list&name=prices-%s.csv", h.Today-30)
	list := fmt.Sprintf("Room,%s,%s\nDouble,200,210\n", h.Today+2, h.Today+3)
	notes := strings.Join(post(h, query, list).Files[0].Notes, " ")

	for _, want := range []string{"going by its name", "more than seven days old"} {
		if !strings.Contains(notes, want) {
			t.Errorf("%q is not in the notes: %s", want, notes)
		}
	}

	query = fmt.Sprintf("directSource=price_list&name=prices-02-03-%d.csv", h.Today.Time().Year()-1)
	if notes := strings.Join(post(h, query, list).Files[0].Notes, " "); !strings.Contains(notes, "name is not clear") {
		t.Errorf("the notes on a name with two readings are: %s", notes)
	}
}

func evidenceNamesTheFileAndWhetherItHadATime(t *testing.T, h *servertest.Hotel) {
	post(h, "name=monday.csv", report(h, "180"))
	post(h, "name=timed.csv&readAt="+h.Server.Now().Add(-time.Hour).String(), report(h, "", "170"))

	exported := string(h.OK("GET", h.Path+"/findings/export", nil))
	for _, origin := range []string{
		`"from the file monday.csv, which does not say when it was read"`,
		",from the file timed.csv,",
	} {
		if !strings.Contains(exported, origin) {
			t.Errorf("%s is not in %s", origin, exported)
		}
	}
}

func aPriceListStandsInForTheBookingEngine(t *testing.T, h *servertest.Hotel) {
	post(h, "directSource=price_list", fmt.Sprintf("Room,%s,%s\nDouble,200,210\nSuite,300,310\n", h.Today+2, h.Today+3))

	seller := h.Reading("booking", parity.SellerPage, 3, 18000)
	seller.RoomLabel = "Double"
	h.Check(seller)

	servertest.Equal(t, "undercuts", undercuts(h), []string{"+3 booking 18000 confirmed"})
}
