package main

import (
	"bytes"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
)

// hotelSize is what a hotel's daily check holds, and for how many days it has had one.
type hotelSize struct {
	daily shape
	days  int
}

var (
	usualHotel   = hotelSize{daily: shape{nights: 90, sellers: 4, rooms: 2}, days: 36}
	tenfoldHotel = hotelSize{daily: shape{nights: 360, sellers: 4, rooms: 5}, days: 36}
	oldHotel     = hotelSize{daily: usualHotel.daily, days: 360}
)

var hotelPages = []string{
	"{hotel}",
	"{hotel}/calendar",
	"{hotel}/leaks",
	"{hotel}/parity?{month}",
	"{hotel}/settings/checklist",
	"{hotel}/settings/taxes",
	"{hotel}/settings/alerts",
	"{hotel}/import",
	"{finding}",
	"{case}",
	"{case}/evidence",
	api.Prefix + "{hotel}/calendar?{month}",
	api.Prefix + "{hotel}/digest",
	api.Prefix + "{hotel}/findings/export?sort=night&status=open",
	api.Prefix + "/findings/changes",
}

// hotel times one hotel's features at the usual size, at ten times that, and after a year of daily checks.
func (b *bench) hotel() {
	names, usual := b.timeHotel(usualHotel)
	_, tenfold := b.timeHotel(tenfoldHotel)
	_, old := b.timeHotel(oldHotel)

	for _, name := range names {
		report(name, "%.1f ms; ten times the size %.1f ms; after a year %.1f ms",
			milliseconds(usual[name]), milliseconds(tenfold[name]), milliseconds(old[name]))
	}
}

func (b *bench) timeHotel(size hotelSize) (names []string, times map[string]time.Duration) {
	r := newReceiver(0)
	defer r.close()
	s := b.start(r)
	defer s.stop()

	// Every fourth night is undercut for five days, and then not for one.
	hotel := s.addHotel(1, "")
	for daysAgo := size.days - 1; daysAgo >= 0; daysAgo-- {
		check := size.daily
		check.at = chrono.Now().Add(-time.Duration(daysAgo)*24*time.Hour - time.Hour)
		if daysAgo%6 != 5 {
			check.undercutEvery = 4
		}
		s.call("POST", hotel+"/checks", b.checkBody(check))
	}

	const requests = 20
	times = b.timePages(s, []string{hotel}, hotelPages, requests)
	names = append(names, hotelPages...)

	change := func(name, method, path string, body []byte) (reply []byte) {
		names = append(names, name)
		times[name] = timed(func() { reply = s.call(method, path, body) })
		return reply
	}
	change("change the taxes", "PUT", hotel+"/taxes",
		[]byte(`{"rules": [{"name": "City tax", "channel": "direct", "always": true, "perGuestMinor": 300}]}`))
	imported := change("import a price list", "POST", hotel+"/imports?directSource=price_list", priceList(size.daily))
	change("undo that import", "POST", "/imports/"+idOf(imported)+"/undo", nil)

	return names, times
}

func priceList(s shape) []byte {
	var list bytes.Buffer
	fmt.Fprintln(&list, "Date,Room,Price,Currency")
	for n := range s.nights {
		for i, room := range rooms[:s.rooms] {
			fmt.Fprintf(&list, "%s,%s,%d,EUR\n", night(n), room, 200+20*i)
		}
	}
	return list.Bytes()
}
