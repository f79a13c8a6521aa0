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
	"github.com/stayparity/stayparity/internal/store"
)

// visitor knows only what the demo printed.
type visitor struct {
	*servertest.Account
	printed *servertest.Log
	hotels  map[string]string // paths by name
}

func start(t *testing.T) visitor {
	listener, err := demo.Listen("127.0.0.1:0")
	servertest.Must(t, err)
	v, ended := visitor{printed: new(servertest.Log), hotels: map[string]string{}}, make(chan error, 1)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() { ended <- demo.Run(ctx, listener, "test", v.printed) }()
	t.Cleanup(func() {
		interrupt()
		servertest.Must(t, <-ended)
	})
	for _, line := range []string{"API token", "verified disparity.opened", "Ready", "15% cheaper"} {
		servertest.Eventually(t, "the demo prints "+line, func() bool { return len(ended) > 0 || strings.Contains(v.printed.String(), line) })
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

func list[T any](v visitor, path string) []T {
	return servertest.Call[store.List[T]](v.Account, "GET", path+"&limit=1000", nil).Items
}

func TestDemo(t *testing.T) {
	v := start(t)
	for name, test := range map[string]func(visitor, *testing.T){
		"every cause, group and leak": visitor.seesEveryCause, "a finding's life by the scheduler": visitor.followsAFinding,
		"weeks of work": visitor.seesHistory, "check now": visitor.checksNow, "deliveries": visitor.retriesADelivery, "the portal": visitor.opensThePortal,
	} {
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
			if got = append(got, fmt.Sprint(name, ": ", c.Seller, " ", c.Cause)); c.Group != nil {
				got = append(got, string(c.Group.Kind))
			}
		}
		for _, l := range list[api.Leak](v, path+"/leaks?") {
			got = append(got, string(l.Kind))
		}
	}
	want := []string{
		"Casa Almorenga: booking " + string(cause.Promotion), "Casa Almorenga: vio " + string(cause.Wholesale),
		"Hotel Vrbolín: booking " + string(cause.SellerFunded), "Hotel Vrbolín: trip " + string(cause.TaxOnly), "Hotel Vrbolín: agoda " + string(cause.StalePrice),
		"Marrowgate House: booking " + string(cause.PartnerOffer), "Marrowgate House: expedia " + string(cause.HotelGooglePrice),
		string(cause.SisterBrands), string(cause.Resellers),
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
	f := list[api.Finding](v, path+"/findings?status=fixed&ota=booking")[0]
	var reasons []plan.Reason
	for _, run := range slices.Backward(list[api.CheckRun](v, path+"/check-runs?")) {
		if run.Date == f.Stay.Date && run.Occupancy == f.Stay.Occupancy && run.Result.Opened+run.Result.Updated+run.Result.Closed > 0 {
			reasons = append(reasons, run.Reason)
		}
	}
	if want := []plan.Reason{plan.FirstRead, plan.SecondLook, plan.Confirmation, plan.Recheck}; !slices.Equal(reasons, want) || f.Trust != parity.Confirmed || f.ClosedBy != "" {
		t.Errorf("the checks %v led to %+v", reasons, f)
	}
	for _, event := range []payload.Event{payload.DisparityOpened, payload.DisparityClosed} {
		line := fmt.Sprintf("verified %s  Casa Almorenga, Booking.com, night of %s", event, f.Date)
		servertest.Eventually(t, line, func() bool { return strings.Contains(v.printed.String(), line) })
	}
	if strings.Count(v.printed.String(), `"event": "disparity.opened"`) != 1 {
		t.Error("not one whole event in:\n", v.printed.String())
	}
}

func (v visitor) seesHistory(t *testing.T) {
	for name, path := range v.hotels {
		if r := servertest.Call[api.ParityReport](v.Account, "GET", path+"/parity", nil); len(r.Trend) < 28 || r.Win+r.Meet == 0 || r.Loss == 0 {
			t.Errorf("%s: %d days, and now %+v", name, len(r.Trend), r.Score)
		}
		if len(list[api.Finding](v, path+"/findings?status=fixed")) == 0 {
			t.Errorf("%s has had nothing fixed", name)
		}
	}
	if slices.ContainsFunc(list[api.Finding](v, v.hotels["Pension Felderlin"]+"/findings?"), func(f api.Finding) bool { return f.Trust != parity.SeenOnce }) {
		t.Error("lowest prices led to more than a single sighting")
	}
	path := v.hotels["Casa Almorenga"]
	if mine := list[api.Case](v, path+"/cases?mine=true"); len(mine) != 1 || mine[0].NoteCount != 2 || !mine[0].FollowUpDue {
		t.Errorf("the manager's cases: %+v", mine)
	}
	if len(list[api.Finding](v, path+"/findings?status=dismissed")) == 0 || !strings.Contains(string(v.OK("GET", path+"/recipients", nil)), "@quillwort.example") {
		t.Error("a dismissed finding or the digest's recipient is missing")
	}
	if rooms := servertest.Call[matching.Unmapped](v.Account, "GET", path+"/unmapped", nil).Rooms; len(rooms) != 1 || rooms[0].Suggestion != "Superior Double" {
		t.Errorf("unmapped: %+v", rooms)
	}
}

func (v visitor) checksNow(t *testing.T) {
	path, began := v.hotels["Casa Almorenga"], chrono.Now()
	run := servertest.Call[api.CheckRun](v.Account, "POST", path+"/check-runs", parity.Stay{Date: chrono.DateOf(began.Time()) + 60, Occupancy: 3})
	servertest.Eventually(t, "the check ends", func() bool {
		run = servertest.Call[api.CheckRun](v.Account, "GET", "/check-runs/"+run.ID.String(), nil)
		return run.EndedAt != 0
	})
	if run.Status != schedule.Done || len(run.Steps) != 3 || run.Result.NewReads == 0 || run.EndedAt < began || run.EndedAt > chrono.Now() {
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
	open := func(browser *http.Client, host, path string) string {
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
	for range 2 {
		jar, err := cookiejar.New(nil)
		servertest.Must(t, err)
		for _, path := range []string{"/", "/", v.hotels["Marrowgate House"]} {
			if page := open(&http.Client{Jar: jar}, "", path); !strings.Contains(page, "Marrowgate House") {
				t.Errorf("%s shows %s", path, page)
			}
		}
	}
	if page := open(http.DefaultClient, "rebound.example", "/"); !strings.HasPrefix(page, "The demo answers only at") {
		t.Errorf("under another site's name it shows %s", page)
	}
}

func TestListensOnLoopbackOnly(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := demo.Listen(address); err == nil || !strings.Contains(err.Error(), "only on a loopback address") {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestTakesAFreePortWhenTheUsualOneIsTaken(t *testing.T) {
	for range 2 {
		listener, err := demo.Listen("")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
		if !strings.HasPrefix(listener.Addr().String(), "127.0.0.1:") {
			t.Errorf("it listens at %s", listener.Addr())
		}
	}
}
