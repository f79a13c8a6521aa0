package main

import (
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// ingest posts checks of 1,000 readings whose prices are all new but undercut nothing. The cost goes by
// stays as much as by readings, so it tries checks from deep to wide.
func (b *bench) ingest() {
	shapes := []shape{
		{nights: 20, sellers: 9, rooms: 5},
		{nights: 100, sellers: 4, rooms: 2},
		{nights: 500, sellers: 1, rooms: 1},
	}
	for _, each := range shapes {
		what := fmt.Sprintf("%d nights, %d channels, %d rooms", each.nights, each.sellers+1, each.rooms)
		report(what, "%.0f readings a second", b.readingsPerSecond(each))
	}
}

func (b *bench) readingsPerSecond(each shape) float64 {
	const hotelCount, rounds, clients = 20, 10, 4
	r := newReceiver(0)
	defer r.close()
	s := b.start(r)
	defer s.stop()

	hotels := s.addHotels(hotelCount, r.url)
	postRound := func(hoursAgo int) time.Duration {
		each.at = chrono.Now().Add(-time.Duration(hoursAgo) * time.Hour)
		checks := make([][]byte, hotelCount)
		for i := range checks {
			checks[i] = b.checkBody(each)
		}
		return timed(func() {
			inParallel(clients, hotelCount, func(i int) { s.call("POST", hotels[i]+"/checks", checks[i]) })
		})
	}

	postRound(rounds + 1) // so that the timed rounds have prices to replace
	var took time.Duration
	for round := range rounds {
		took += postRound(rounds - round)
	}
	return float64(hotelCount*rounds*each.readings()) / took.Seconds()
}
