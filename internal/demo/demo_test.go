package demo_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/demo"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/matching"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/schedule"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/server/servertest/printed"
	"github.com/stayparity/stayparity/internal/store"
)

// priceListHotel joins as the demo starts.
const priceListHotel = "Penzion Kosatec"

// visitor knows only what the demo printed.
type visitor struct {
	*servertest.Account
	printed *printed.Text
	hotels  map[string]string // paths by name
}

func start(t *testing.T) visitor {
	listener, err := demo.Listen("127.0.0.1:0")
	servertest.Must(t, err)

	v := visitor{printed: new(printed.Text), hotels: map[string]string{}}
	ended := make(chan error, 1)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() { ended <- demo.Run(ctx, listener, "test", v.printed) }()
	t.Cleanup(func() {
		interrupt()
		servertest.Must(t, <-ended)
	})

	for _, line := range []string{"API token", "verified disparity.opened", "Ready", "15% cheaper"} {
		servertest.Eventually(t, "the demo prints "+line, func() bool { return len(ended) > 0 || v.saw(line) })
	}
	curl := regexp.MustCompile(`Bearer (\w+)' (http://[^/]+)`).FindStringSubmatch(v.printed.String())
	if len(ended) > 0 || curl == nil {
		t.Fatal("the demo did not start:\n", v.printed.String())
	}

	v.Account = &servertest.Account{Server: &servertest.Server{T: t, URL: curl[2]}, Token: curl[1]}
	for _, h := range list[hotel.Hotel](v, "/hotels?") {
		v.hotels[h.Name] = "/hotels/" + h.ID.String()
	}
	return v
}

func (v visitor) saw(text string) bool { return strings.Contains(v.printed.String(), text) }

func list[T any](v visitor, path string) []T {
	return servertest.Call[store.List[T]](v.Account, "GET", path+"&limit=1000", nil).Items
}

// TestTheDemoShowsTheWholeProduct starts it once for all its subtests, since that takes a few seconds.
func TestTheDemoShowsTheWholeProduct(t *testing.T) {
	v := start(t)

	tests := map[string]func(visitor, *testing.T){
		"it has every cause, group and leak":          visitor.seesEveryCause,
		"the scheduler followed a finding to its end": visitor.followsAFinding,
		"hotels have weeks of history":                visitor.seesHistory,
		"people have worked on cases":                 visitor.seesCasework,
		"a resort fee alone is no undercut":           visitor.seesOnlyTrueUndercutsAtTheResort,
		"a price list confirms a weekend minimum":     visitor.seesAWeekendConfirmedByAPriceList,
		"the group has regions and a pattern":         visitor.seesTheGroup,
		"a destination is told of new cases":          visitor.seesADestinationMailed,
		"a check can be run now":                      visitor.checksNow,
		"a failed delivery can be retried":            visitor.retriesADelivery,
		"the portal opens signed in":                  visitor.opensThePortal,
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			v.Server.T = t
			test(v, t)
		})
	}
}

func (v visitor) seesEveryCause(t *testing.T) {
	var got []string
	for name, path := range v.hotels {
		for _, c := range list[api.Case](v, path+"/cases?") {
			got = append(got, fmt.Sprint(name, ": ", c.Seller, " ", c.Cause))
			if c.Group != nil {
				got = append(got, string(c.Group.Kind))
			}
		}
		for _, leak := range list[api.Leak](v, path+"/leaks?") {
			got = append(got, string(leak.Kind))
		}
	}

	want := []string{
		"Casa Almorenga: booking " + string(cause.Promotion),
		"Casa Almorenga: vio " + string(cause.Wholesale),
		"Hotel Vrbolín: booking " + string(cause.SellerFunded),
		"Hotel Vrbolín: trip " + string(cause.TaxOnly),
		"Hotel Vrbolín: agoda " + string(cause.StalePrice),
		"Marrowgate House: booking " + string(cause.PartnerOffer),
		"Marrowgate House: expedia " + string(cause.HotelGooglePrice),
		string(cause.SisterBrands),
		string(cause.Resellers),
	}
	for _, kind := range parity.LeakKinds {
		want = append(want, string(kind))
	}

	for _, one := range want {
		if !slices.Contains(got, one) {
			t.Errorf("no %q among %q", one, got)
		}
	}
}

func (v visitor) followsAFinding(t *testing.T) {
	path := v.hotels["Casa Almorenga"]
	fixed := list[api.Finding](v, path+"/findings?status=fixed&ota=booking")[0]

	var reasons []plan.Reason
	for _, run := range slices.Backward(list[api.CheckRun](v, path+"/check-runs?")) {
		changedFindings := run.Result.Opened+run.Result.Updated+run.Result.Closed > 0
		if run.Date == fixed.Date && changedFindings {
			reasons = append(reasons, run.Reason)
		}
	}
	want := []plan.Reason{plan.FirstRead, plan.SecondLook, plan.Confirmation, plan.Recheck}
	if !slices.Equal(reasons, want) || fixed.Trust != parity.Confirmed || fixed.ClosedBy != "" {
		t.Errorf("the checks %v led to %+v", reasons, fixed)
	}

	for _, event := range []payload.Event{payload.DisparityOpened, payload.DisparityClosed} {
		line := fmt.Sprintf("verified %s  Casa Almorenga, Booking.com, night of %s", event, fixed.Date)
		servertest.Eventually(t, line, func() bool { return v.saw(line) })
	}
	if strings.Count(v.printed.String(), `"event": "disparity.opened"`) != 1 {
		t.Error("not one whole event in:\n", v.printed.String())
	}
}

func (v visitor) seesHistory(t *testing.T) {
	for name, path := range v.hotels {
		if name == priceListHotel {
			continue
		}

		r := servertest.Call[api.ParityReport](v.Account, "GET", path+"/parity", nil)
		if len(r.Trend) < 28 || r.Win+r.Meet == 0 || r.Loss == 0 {
			t.Errorf("%s: %d days, and now %d, %d and %d", name, len(r.Trend), r.Win, r.Meet, r.Loss)
		}
		if len(list[api.Finding](v, path+"/findings?status=fixed")) == 0 {
			t.Errorf("%s has had nothing fixed", name)
		}
	}

	for _, f := range list[api.Finding](v, v.hotels["Pension Felderlin"]+"/findings?") {
		if f.Trust != parity.SeenOnce {
			t.Errorf("lowest prices led to a finding that is %s", f.Trust)
		}
	}
}

func (v visitor) seesCasework(t *testing.T) {
	path := v.hotels["Casa Almorenga"]

	mine := list[api.Case](v, path+"/cases?mine=true")
	if len(mine) != 1 || mine[0].NoteCount != 2 || !mine[0].FollowUpDue {
		t.Errorf("the manager's cases: %+v", mine)
	}
	if len(list[api.Finding](v, path+"/findings?status=dismissed")) == 0 {
		t.Error("no finding is dismissed")
	}
	if !strings.Contains(string(v.OK("GET", path+"/recipients", nil)), "@quillwort.example") {
		t.Error("the digest has no recipient")
	}
	if rooms := servertest.Call[matching.Unmapped](v.Account, "GET", path+"/unmapped", nil).Rooms; len(rooms) != 1 {
		t.Errorf("unmapped: %+v", rooms)
	}
}

func (v visitor) seesOnlyTrueUndercutsAtTheResort(t *testing.T) {
	open := list[api.Finding](v, v.hotels["Saltgrass Key Resort"]+"/findings?status=open")

	if len(open) != 3 {
		t.Errorf("%d findings are open, and Booking.com undercuts three nights", len(open))
	}
	for _, f := range open {
		if f.Trust != parity.Confirmed {
			t.Errorf("got %+v", f)
		}
	}
}

func (v visitor) seesAWeekendConfirmedByAPriceList(t *testing.T) {
	const line = "verified disparity.opened  " + priceListHotel
	servertest.Eventually(t, line, func() bool { return v.saw(line) })

	confirmed := list[api.Finding](v, v.hotels[priceListHotel]+"/findings?trust=confirmed")
	if len(confirmed) == 0 || confirmed[0].Nights != 2 || confirmed[0].Currency != "CZK" {
		t.Errorf("confirmed: %+v", confirmed)
	}
}

func (v visitor) seesTheGroup(t *testing.T) {
	regions := servertest.Call[store.List[account.Region]](v.Account, "GET", "/regions", nil).Items
	if len(regions) != 2 {
		t.Errorf("regions: %+v", regions)
	}

	patterns := servertest.Call[store.List[api.Pattern]](v.Account, "GET", "/patterns", nil).Items
	if !slices.ContainsFunc(patterns, func(p api.Pattern) bool { return p.Seller == "vio" && p.HotelCount == 3 }) {
		t.Errorf("patterns: %+v", patterns)
	}
}

func (v visitor) seesADestinationMailed(t *testing.T) {
	const line = "e-mail to <central-europe@quillwort.example>"
	servertest.Eventually(t, line, func() bool { return v.saw(line) })
}

func (v visitor) checksNow(t *testing.T) {
	began := chrono.Now()
	stay := parity.Stay{Date: chrono.DateOf(began.Time()) + 60, Occupancy: 3}

	run := servertest.Call[api.CheckRun](v.Account, "POST", v.hotels["Casa Almorenga"]+"/check-runs", stay)
	servertest.Eventually(t, "the check ends", func() bool {
		run = servertest.Call[api.CheckRun](v.Account, "GET", "/check-runs/"+run.ID.String(), nil)
		return run.EndedAt != 0
	})

	onRealClock := began <= run.EndedAt && run.EndedAt <= chrono.Now()
	if run.Status != schedule.Done || len(run.Steps) != 3 || run.Result.NewReads == 0 || !onRealClock {
		t.Errorf("asked at %s: %+v", began, run)
	}
}

func (v visitor) retriesADelivery(t *testing.T) {
	failed := list[alert.Delivery](v, v.hotels["Casa Almorenga"]+"/deliveries?status=failed")
	if len(failed) != 1 {
		t.Fatalf("failed: %+v", failed)
	}
	path := "/deliveries/" + failed[0].ID.String()

	v.OK("POST", path+"/retry", nil)

	servertest.Eventually(t, "the retry arrives", func() bool {
		return servertest.Call[alert.Delivery](v.Account, "GET", path, nil).Status == alert.Delivered
	})
}

func (v visitor) opensThePortal(t *testing.T) {
	// The second browser shows that signing in is not only for the first visitor.
	for range 2 {
		jar, err := cookiejar.New(nil)
		servertest.Must(t, err)

		for _, path := range []string{"/", "/", v.hotels["Marrowgate House"]} {
			if page := v.open(t, &http.Client{Jar: jar}, "", path); !strings.Contains(page, "Marrowgate House") {
				t.Errorf("%s shows %s", path, page)
			}
		}
	}

	page := v.open(t, http.DefaultClient, "rebound.example", "/")
	if !strings.HasPrefix(page, "The demo answers only at") {
		t.Errorf("under another site's name it shows %s", page)
	}
}

func (v visitor) open(t *testing.T, browser *http.Client, host, path string) string {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, v.Server.URL+path, nil)
	servertest.Must(t, err)
	request.Host = host

	response, err := browser.Do(request)
	servertest.Must(t, err)
	defer response.Body.Close()

	page, err := io.ReadAll(response.Body)
	servertest.Must(t, err)
	return string(page)
}
