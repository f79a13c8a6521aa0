package main

import (
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// ingest posts checks of 1,000 readings whose prices are all new but undercut nothing. The cost goes by
// stays as much as by readings, so it tries checks from deep to wide.
func (b *bench) ingest() {
	const hotels, rounds, clients = 20, 10, 4
	for _, shape := range []shop{{nights: 20, sellers: 9, rooms: 5}, {nights: 100, sellers: 4, rooms: 2}, {nights: 500, sellers: 1, rooms: 1}} {
		r := newReceiver(0)
		s := b.start(r)
		paths := make([]string, hotels)
		for i := range paths {
			paths[i] = s.addHotel(i, r.url)
		}
		var took time.Duration
		for round := range 1 + rounds {
			shape.at = chrono.Now().Add(time.Duration(round-rounds) * time.Hour)
			bodies := make([][]byte, hotels)
			for i := range bodies {
				bodies[i] = b.checkBody(shape)
			}
			// The first round only gives the others reads to replace.
			if d := timed(func() { inParallel(clients, hotels, func(i int) { s.call("POST", paths[i]+"/checks", bodies[i]) }) }); round > 0 {
				took += d
			}
		}
		report(fmt.Sprintf("%d nights, %d channels, %d rooms", shape.nights, shape.sellers+1, shape.rooms), "%.0f readings a second", hotels*rounds*1000/took.Seconds())
		s.stop()
		r.close()
	}
}
