package main

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store/secret"
)

const (
	deliveryHotels = 100
	burstFindings  = 200
	burstEvents    = deliveryHotels * burstFindings
	burstRuns      = 5
)

// burst has every hotel post a check that opens 200 confirmed findings. Each run is paired with a bare
// loop, so that the ratio holds on a noisy machine.
func (b *bench) burst() {
	var bare, rates, shares []float64
	var idle, peak []int
	for range burstRuns {
		bareRate := bareLoop()
		r := newReceiver(burstEvents)
		s := b.start(r)
		paths, bodies := make([]string, deliveryHotels), make([][]byte, deliveryHotels)
		for i := range deliveryHotels {
			paths[i] = s.addHotel(i, fmt.Sprintf("%s/%d", r.url, i))
			bodies[i] = b.checkBody(shop{nights: burstFindings, sellers: 1, rooms: 1, undercutEvery: 1, at: chrono.Now()})
		}
		idle = append(idle, memory(s.Process, "VmRSS"))
		rate := burstEvents / timed(func() {
			inParallel(deliveryHotels, deliveryHotels, func(i int) { s.call("POST", paths[i]+"/checks", bodies[i]) })
			r.await(burstEvents)
		}).Seconds()
		bare, rates, shares, peak = append(bare, bareRate), append(rates, rate), append(shares, 100*rate/bareRate), append(peak, memory(s.Process, "VmHWM"))
		s.stop()
		r.close()
	}
	report("bare sign-and-POST loop", "%.0f a second", percentile(bare, 50))
	report("first check to last verified delivery", "%.0f a second", percentile(rates, 50))
	report("share of the bare loop", "%.1f%% (%.1f to %.1f)", percentile(shares, 50), percentile(shares, 0), percentile(shares, 100))
	report("resident memory, idle and at the peak", "%d MiB, %d MiB", percentile(idle, 100), percentile(peak, 100))
}

// bareLoop is the most that this machine can send: 64 goroutines that sign and POST 1.3 KB, storing nothing.
func bareLoop() (perSecond float64) {
	r, key := newReceiver(burstEvents), "whsec_"+secret.NewKey()
	defer r.close()
	r.trust(key)
	signer, body := must(standardwebhooks.NewWebhook(key)), bytes.Repeat([]byte("x"), 1300)
	return burstEvents / timed(func() {
		inParallel(64, burstEvents, func(i int) {
			id, now := strconv.Itoa(i), time.Now()
			request := must(http.NewRequest(http.MethodPost, fmt.Sprintf("%s/%d", r.url, i%deliveryHotels), bytes.NewReader(body)))
			request.Header.Set("Content-Type", "application/json")
			request.Header.Set("webhook-id", id)
			request.Header.Set("webhook-timestamp", strconv.FormatInt(now.Unix(), 10))
			request.Header.Set("webhook-signature", must(signer.Sign(id, now, body)))
			response, err := client.Do(request)
			check(err)
			response.Body.Close()
		})
		r.await(burstEvents)
	}).Seconds()
}

func (b *bench) latency() { b.steadyEvents(50, 0) }

func (b *bench) hanging() { b.steadyEvents(200, 10) }

// steadyEvents posts one-finding checks on a fixed schedule for 20 seconds, whatever the server does, and
// times each from its request to its receipt.
func (b *bench) steadyEvents(perSecond, hangingHotels int) {
	count := 20 * perSecond
	r := newReceiver(count)
	s := b.start(r)
	defer s.stop()
	defer r.close()
	paths, hooks := make([]string, deliveryHotels), make([]string, deliveryHotels)
	for i := range deliveryHotels {
		if hooks[i] = fmt.Sprintf("/%d", i); i < hangingHotels {
			hooks[i] = hangingPath + hooks[i]
		}
		paths[i] = s.addHotel(i, r.url+hooks[i])
	}

	type event struct {
		hook  string
		night chrono.Date
	}
	sentAt := map[event]time.Time{}
	var posts sync.WaitGroup
	start := time.Now()
	for i := range count {
		hotel, ahead := i%deliveryHotels, i/deliveryHotels
		body := b.checkBody(shop{firstNight: ahead, nights: 1, sellers: 1, rooms: 1, undercutEvery: 1, at: chrono.Now()})
		time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / time.Duration(perSecond))))
		sentAt[event{hooks[hotel], night(ahead)}] = time.Now()
		posts.Go(func() { s.call("POST", paths[hotel]+"/checks", body) })
	}
	posts.Wait()

	var waits []time.Duration
	for _, a := range r.await(count / deliveryHotels * (deliveryHotels - hangingHotels)) {
		var stay parity.Stay
		check(json.Unmarshal(a.body, &stay))
		waits = append(waits, a.at.Sub(sentAt[event{a.path, stay.Date}]))
	}
	report(fmt.Sprintf("%d a second, %d of 100 receivers hang", perSecond, hangingHotels), "p50 %.1f ms, p99 %.1f ms",
		milliseconds(percentile(waits, 50)), milliseconds(percentile(waits, 99)))
}
