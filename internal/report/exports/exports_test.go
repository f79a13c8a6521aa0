package exports_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/sheet/export"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestWhatIsStoredCanBeDownloaded(t *testing.T) {
	servertest.Run(t,
		exportedReadingsGiveAnotherHotelTheSameFindings,
		exportsKeepTextAsText,
		findingsAreANightInTheHotelsCurrency,
		aFileIsNamedAfterItsHotelAndNights,
		aGroupsExportHasOnlyTheHotelsThatTheCallerReaches,
		aFilledInTemplateIsAPriceList,
	)
}

func exportedReadingsGiveAnotherHotelTheSameFindings(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 1, 2, 20)
	h.Server.Clock.Advance(time.Minute)
	h.Undercut(20000, 2)
	h.Undercut(19000, 20)

	weekend := h.Pair("expedia", 6, 40000, 36000)
	weekend[0].Nights, weekend[1].Nights = 2, 2
	h.Check(weekend...)

	onGoogle := []parity.Reading{
		h.Reading(parity.Direct, parity.Google, 4, 20000),
		h.Reading("agoda", parity.Google, 4, 15000),
		h.Reading("trip", parity.Google, 4, 0),
	}
	h.Check(onGoogle...)
	h.Server.Clock.Advance(time.Hour)
	h.Check(onGoogle...)

	for _, format := range []string{"csv", "xlsx"} {
		exported := string(h.OK("GET", h.Path+"/readings/export?format="+format, nil))
		copied := h.Server.NewAccount().NewHotel("Copy")
		copied.OK("POST", copied.Path+"/imports", exported)

		servertest.Equal(t, "findings from "+format, summaries(copied), summaries(h))
	}
}

func summaries(h *servertest.Hotel) []string {
	var all []string
	for _, f := range h.Findings() {
		all = append(all, fmt.Sprintln(f.Seller, f.Date, f.Nights, f.SellerPrice, f.Trust, f.Status,
			f.Evidence.Opening.Seller.ReadAt, f.Evidence.Latest.Seller.ReadAt))
	}
	slices.Sort(all)
	return all
}

func exportsKeepTextAsText(t *testing.T, h *servertest.Hotel) {
	readings := append(h.Pair("booking", 3, 20000, 18000), h.Pair("booking", 9, 20000, 17000)...)
	for i := range readings {
		readings[i].RoomLabel = "=1+1"
	}
	h.Check(readings...)

	for subject, lines := range map[string]int{"findings": 2, "readings": 3} {
		path := h.Path + "/" + subject + "/export"
		text := string(h.As(account.Viewer).OK("GET", path+"?from="+(h.Today+4).String(), nil))
		if strings.Count(text, "\n") != lines || strings.Count(text, ",'=1+1,") != 2 ||
			!strings.Contains(text, "170.00") {
			t.Errorf("the %s are %s", subject, text)
		}

		poster, _ := h.As(account.Poster).Do("GET", path, nil)
		stranger, _ := h.Server.NewAccount().Do("GET", path, nil)
		servertest.Equal(t, "refusals", []int{poster, stranger}, []int{http.StatusForbidden, http.StatusNotFound})
	}
}

func findingsAreANightInTheHotelsCurrency(t *testing.T, h *servertest.Hotel) {
	h.OK("PATCH", h.Path, `{"currency": "CZK"}`)
	weekend := h.Pair("booking", 6, 600000, 540000)
	for i := range weekend {
		weekend[i].Nights, weekend[i].Currency = 2, "CZK"
	}
	h.Check(weekend...)

	text := string(h.OK("GET", h.Path+"/findings/export", nil))
	if !strings.Contains(text, ",3000.00,2700.00,300.00,10,CZK,2,") || strings.Contains(text, "EUR") {
		t.Errorf("the findings are %s", text)
	}
}

func aFileIsNamedAfterItsHotelAndNights(t *testing.T, h *servertest.Hotel) {
	filter := finding.Filter{From: h.Today, To: h.Today + 30}
	d, err := h.Server.Exports.FindingsOf(t.Context(), h.Actor, h.ID, filter, export.XLSX)
	servertest.Must(t, err)

	want := fmt.Sprintf("hotel-aurora-findings-from-%s-to-%s.xlsx", filter.From, filter.To)
	servertest.Equal(t, "the name", d.Name, want)
}

func aGroupsExportHasOnlyTheHotelsThatTheCallerReaches(t *testing.T, h *servertest.Hotel) {
	h.Undercut(18000, 3)
	h.NewHotel("Villa Brisa").Undercut(17000, 3)
	limited := h.AsUserOf(account.Viewer, account.Selection{Hotels: []ident.ID{h.ID}})

	for caller, want := range map[*servertest.Account]int{h.Account: 1, limited: 0} {
		text := string(caller.OK("GET", "/findings/export", nil))
		servertest.Equal(t, "rows of each hotel",
			[]int{strings.Count(text, "Hotel Aurora"), strings.Count(text, "Villa Brisa")}, []int{1, want})
	}

	inRegion := string(h.OK("GET", "/findings/export?regionId="+h.NewRegion("North", h).ID.String(), nil))
	servertest.Equal(t, "a region's rows of each hotel",
		[]int{strings.Count(inRegion, "Hotel Aurora"), strings.Count(inRegion, "Villa Brisa")}, []int{1, 0})
}

func aFilledInTemplateIsAPriceList(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", h.Path+"/rooms", `{"roomTypes": [{"name": "Double", "rank": 1}, {"name": "Suite", "rank": 2}]}`)
	template := string(h.OK("GET", h.Path+"/price-list-template?format=csv", nil))
	if !strings.Contains(template, ",Suite,2,") {
		t.Fatalf("the template is %s", template)
	}

	filledIn := strings.ReplaceAll(template, ",Double,2,,,,,", ",Double,2,,,200,200,")
	outcome := servertest.Call[importer.Outcome](h.Account, "POST", h.Path+"/imports?directSource=price_list", filledIn)
	servertest.Equal(t, "the first night", outcome.Files[0].Hotels[0].FirstNight, h.Today)

	seller := h.Reading("booking", parity.SellerPage, 40, 18000)
	seller.RoomLabel = "Double"
	servertest.Equal(t, "opened", h.Check(seller).Opened, 1)
}

func TestAChoreRemovesTheFilesOfAnExportThatACrashCutShort(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	s := servertest.Start(t, storetest.SQLite(t))
	abandoned := filepath.Join(os.TempDir(), "stayparity-export-1")
	inUse := filepath.Join(os.TempDir(), "stayparity-export-2")
	servertest.Must(t, os.Mkdir(abandoned, 0o700))
	servertest.Must(t, os.Mkdir(inUse, 0o700))
	servertest.Must(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*time.Hour)))

	servertest.Must(t, s.Jobs.RunChore(t.Context(), "remove abandoned exports"))

	left, err := filepath.Glob(filepath.Join(os.TempDir(), "stayparity-export-*"))
	servertest.Must(t, err)
	servertest.Equal(t, "the folders left", left, []string{inUse})
}
