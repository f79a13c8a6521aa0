package main

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Five checks of this shape give a hotel 20,000 readings and 400 findings.
var groupCheck = shape{nights: 200, sellers: 9, rooms: 2}

const findingsPerHotel = 400

// groupPages are the portal's pages and, below the API's prefix, its lists.
var groupPages = []string{
	"/",
	"{hotel}",
	"{hotel}?view=findings",
	"{hotel}/calendar",
	"{finding}",
	"{case}",
	"{hotel}/parity",
	"/cases",
	"/parity",
	"/parity?{month}",
	api.Prefix + "/hotels",
	api.Prefix + "/cases",
	api.Prefix + "/findings",
	api.Prefix + "/parity?{month}",
	api.Prefix + "/report?{month}",
	api.Prefix + "{hotel}/findings",
	api.Prefix + "{hotel}/deliveries",
	api.Prefix + "{hotel}/cases",
	api.Prefix + "{hotel}/parity",
}

// group times pages and lists on a large account and on a tenth of it, while checks come in.
func (b *bench) group() {
	small := b.timeGroup(50)
	large := b.timeGroup(500)
	for _, page := range groupPages {
		report(page, "p95 %.1f ms with 50 hotels, %.1f ms with 500",
			milliseconds(small[page]), milliseconds(large[page]))
	}
}

func (b *bench) timeGroup(hotelCount int) map[string]time.Duration {
	findings := hotelCount * findingsPerHotel
	r := newReceiver(findings)
	defer r.close()
	s := b.start(r)

	hotels := s.addHotels(hotelCount, r.url)
	took := timed(func() { b.fillGroup(s, hotels) })
	r.await(findings)
	report(fmt.Sprintf("storing %d hotels, with %d findings", hotelCount, findings), "%.1f s", took.Seconds())

	stopChecks := b.keepChecking(s, hotels)
	times := b.timePages(s, hotels, groupPages, 200)
	stopChecks()

	if b.postgres == nil {
		took := timed(func() { must(s.Run(ctx, "backup", filepath.Join(s.Data.Folder, "backup"))) })
		report("  backup while it runs", "%.1f s", took.Seconds())
	}
	s.stop()

	took = timed(func() { s.Node = must(s.Serve(ctx)) })
	report("  start-up", "%.0f ms", milliseconds(took))
	s.stop()

	return times
}

// fillGroup opens 200 findings at each hotel, fixes them, and opens 200 more. Each hotel says what they cost it,
// so that pages work out their estimates.
func (b *bench) fillGroup(s *server, hotels []string) {
	costs := fmt.Appendf(nil, `{"sellers": [{"ota": %q, "commissionPct": 15, "lostBookings": 0.5}]}`, sellers[0])
	for _, hotel := range hotels {
		s.call("PUT", hotel+"/costs", costs)
	}

	var drawing sync.Mutex
	for round, undercutEvery := range []int{0, 1, 0, 1, 1} {
		each := groupCheck
		each.undercutEvery = undercutEvery
		each.at = chrono.Now().Add(time.Duration(round-5) * time.Hour)

		inParallel(4, len(hotels), func(i int) {
			drawing.Lock()
			body := b.checkBody(each)
			drawing.Unlock()
			s.call("POST", hotels[i]+"/checks", body)
		})

		// Fixing a finding would cancel its delivery.
		s.awaitDeliveries(hotels)
	}
}

func (s *server) awaitDeliveries(hotels []string) {
	for _, hotel := range hotels {
		for !strings.Contains(string(s.call("GET", hotel+"/deliveries?status=pending&limit=1", nil)), `"items":[]`) {
			time.Sleep(10 * time.Millisecond)
		}
	}
}

// keepChecking posts ten checks of 1,000 readings a second, each of which updates 50 findings.
func (b *bench) keepChecking(s *server, hotels []string) (stop func()) {
	each := groupCheck
	each.nights = 50
	each.undercutEvery = 1
	each.at = 1 // stands for the time of posting
	template := string(b.checkBody(each))

	running, cancel := context.WithCancel(ctx)
	var poster sync.WaitGroup
	poster.Go(func() {
		ticks := time.Tick(100 * time.Millisecond)
		for i := 0; running.Err() == nil; i++ {
			body := strings.ReplaceAll(template, each.at.String(), chrono.Now().String())
			s.call("POST", hotels[i%len(hotels)]+"/checks", []byte(body))
			<-ticks
		}
	})

	return func() {
		cancel()
		poster.Wait()
	}
}

// timePages asks for each page so many times, of hotels drawn at random, and gives the 95th percentiles.
func (b *bench) timePages(s *server, hotels, pages []string, requests int) map[string]time.Duration {
	browser := s.signIn()

	samples := map[string][]time.Duration{}
	for range requests {
		paths := s.pathsOf(hotels[b.random.IntN(len(hotels))])
		for _, page := range pages {
			request := must(http.NewRequest(http.MethodGet, s.URL+paths.Replace(page), nil))
			request.Header.Set("Authorization", "Bearer "+s.token)
			samples[page] = append(samples[page], timed(func() { fetch(browser, request) }))
		}
	}

	p95 := map[string]time.Duration{}
	for page, times := range samples {
		p95[page] = percentile(times, 95)
	}
	return p95
}

// pathsOf fills in a page's path for a hotel, its newest finding and that finding's case. The month is the second
// one with prices, so that a report has a full month to compare it with.
func (s *server) pathsOf(hotel string) *strings.Replacer {
	var newest struct {
		Items []struct {
			ID   string `json:"id"`
			Case string `json:"caseId"`
		} `json:"items"`
	}
	check(json.Unmarshal(s.call("GET", hotel+"/findings?limit=1", nil), &newest))

	return strings.NewReplacer(
		"{hotel}", hotel,
		"{finding}", "/findings/"+newest.Items[0].ID,
		"{case}", "/cases/"+newest.Items[0].Case,
		"{month}", fmt.Sprintf("from=%s&to=%s", night(31), night(61)),
	)
}
