package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

const (
	latencyHotels  = 100
	latencySeconds = 20
)

func (b *bench) latency() { b.steadyEvents(50, 0) }

func (b *bench) hanging() { b.steadyEvents(200, 10) }

// eventKey tells which check an event came from.
type eventKey struct {
	hook  string
	night chrono.Date
}

// steadyEvents posts checks of one finding on a fixed schedule, whatever the server does, and times each
// from its request to its event's arrival.
func (b *bench) steadyEvents(perSecond, hangingHotels int) {
	count := latencySeconds * perSecond
	r := newReceiver(count)
	s := b.start(r)
	defer s.stop()
	defer r.close() // first, so that the server does not wait for the receivers that hang

	hotels := make([]string, latencyHotels)
	hooks := make([]string, latencyHotels)
	for i := range hotels {
		hooks[i] = fmt.Sprintf("/%d", i)
		if i < hangingHotels {
			hooks[i] = hangingPath + hooks[i]
		}
		hotels[i] = s.addHotel(i, r.url+hooks[i])
	}

	sentAt := map[eventKey]time.Time{}
	var posts sync.WaitGroup
	start := time.Now()
	for i := range count {
		hotel, daysAhead := i%latencyHotels, i/latencyHotels
		body := b.checkBody(shape{
			firstNight:    daysAhead,
			nights:        1,
			sellers:       1,
			rooms:         1,
			undercutEvery: 1,
			at:            chrono.Now(),
		})

		due := start.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))

		sentAt[eventKey{hook: hooks[hotel], night: night(daysAhead)}] = time.Now()
		posts.Go(func() { s.call("POST", hotels[hotel]+"/checks", body) })
	}
	posts.Wait()

	var waits []time.Duration
	for _, arrived := range r.await(count / latencyHotels * (latencyHotels - hangingHotels)) {
		var event struct {
			Night chrono.Date `json:"stayDate"`
		}
		check(json.Unmarshal(arrived.body, &event))
		waits = append(waits, arrived.at.Sub(sentAt[eventKey{hook: arrived.path, night: event.Night}]))
	}

	report(fmt.Sprintf("%d a second, %d of 100 receivers hang", perSecond, hangingHotels),
		"p50 %.1f ms, p99 %.1f ms", milliseconds(percentile(waits, 50)), milliseconds(percentile(waits, 99)))
}
