package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// groupShop is one of the five checks that give a hotel 20,000 readings and 400 findings.
var groupShop = shop{nights: 200, sellers: 9, rooms: 2}

// groupPages are the portal's pages and, below the API's prefix, its lists.
var groupPages = []string{
	"/", "{hotel}", "{hotel}?view=findings", "{hotel}/calendar", "{finding}", "{case}", "{hotel}/parity", "/parity",
	api.Prefix + "/hotels", api.Prefix + "{hotel}/findings", api.Prefix + "{hotel}/deliveries", api.Prefix + "{hotel}/cases", api.Prefix + "{hotel}/parity",
}

// group times pages and lists on a large account and on a tenth of it, while checks come in.
func (b *bench) group() {
	small, large := b.timeGroup(50), b.timeGroup(500)
	for _, page := range groupPages {
		report(page, "p95 %.1f ms with 50 hotels, %.1f ms with 500", milliseconds(small[page]), milliseconds(large[page]))
	}
}

func (b *bench) timeGroup(hotels int) map[string]time.Duration {
	r := newReceiver(hotels * 400)
	defer r.close()
	s := b.start(r)
	paths := make([]string, hotels)
	for i := range paths {
		paths[i] = s.addHotel(i, r.url)
	}
	took := timed(func() { b.fillGroup(s, paths) })
	r.await(hotels * 400)
	report(fmt.Sprintf("storing %d hotels, %d readings, %d findings", hotels, hotels*20_000, hotels*400), "%.1f s", took.Seconds())

	stop := b.keepChecking(s, paths)
	times := b.timePages(s, paths)
	stop()
	if b.postgres == nil {
		report("  backup while it runs", "%.1f s", timed(func() { must(s.Run(ctx, "backup", filepath.Join(s.Data.Folder, "backup"))) }).Seconds())
	}
	s.stop()
	report("  start-up", "%.0f ms", milliseconds(timed(func() { s.Node = must(s.Serve(ctx)) })))
	s.stop()
	return times
}

// fillGroup opens 200 findings at each hotel, fixes them, and opens 200 more.
func (b *bench) fillGroup(s *server, paths []string) {
	var drawing sync.Mutex
	for round, undercutEvery := range []int{0, 1, 0, 1, 1} {
		shape := groupShop
		shape.undercutEvery, shape.at = undercutEvery, chrono.Now().Add(time.Duration(round-5)*time.Hour)
		inParallel(4, len(paths), func(i int) {
			drawing.Lock()
			body := b.checkBody(shape)
			drawing.Unlock()
			s.call("POST", paths[i]+"/checks", body)
		})
		if undercutEvery > 0 {
			s.awaitDeliveries(paths) // or fixing the findings would cancel them
		}
	}
}

func (s *server) awaitDeliveries(paths []string) {
	for _, path := range paths {
		for !strings.Contains(string(s.call("GET", path+"/deliveries?status=pending&limit=1", nil)), `"items":[]`) {
			time.Sleep(10 * time.Millisecond)
		}
	}
}

// keepChecking posts ten checks of 1,000 readings a second, each of which updates 50 findings.
func (b *bench) keepChecking(s *server, paths []string) (stop func()) {
	shape := groupShop
	shape.nights, shape.undercutEvery, shape.at = 50, 1, 1
	template := string(b.checkBody(shape))
	running, cancel := context.WithCancel(ctx)
	var poster sync.WaitGroup
	poster.Go(func() {
		for i, tick := 0, time.Tick(100*time.Millisecond); running.Err() == nil; i++ {
			s.call("POST", paths[i%len(paths)]+"/checks", []byte(strings.ReplaceAll(template, shape.at.String(), chrono.Now().String())))
			<-tick
		}
	})
	return func() {
		cancel()
		poster.Wait()
	}
}

// timePages asks for each page of 200 hotels drawn at random.
func (b *bench) timePages(s *server, paths []string) map[string]time.Duration {
	browser, samples := s.signIn(), map[string][]time.Duration{}
	for range 200 {
		hotel := paths[b.random.IntN(len(paths))]
		var newest store.List[api.Finding]
		check(json.Unmarshal(s.call("GET", hotel+"/findings?limit=1", nil), &newest))
		ids := strings.NewReplacer("{hotel}", hotel, "{finding}", "/findings/"+newest.Items[0].ID.String(), "{case}", "/cases/"+newest.Items[0].Case.String())
		for _, page := range groupPages {
			request := must(http.NewRequest(http.MethodGet, s.URL+ids.Replace(page), nil))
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

// signIn sets the administrator's password. Its client follows no redirect, so a page is timed or the run ends.
func (s *server) signIn() *http.Client {
	browser := &http.Client{Jar: must(cookiejar.New(nil)), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	link := regexp.MustCompile(`http[^\s"]+`).FindString(must(s.Run(ctx, "account", "reset-password", "--email", adminEmail, "--public-url", s.URL)))
	response, err := browser.PostForm(link, url.Values{"password": {"a benchmark's password"}})
	check(err)
	response.Body.Close()
	return browser
}
