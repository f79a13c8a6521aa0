package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

const (
	pause       = 30 * time.Millisecond // of each poster, after each check
	occupancies = 10

	// Each check has Booking.com, whose findings share a case, and a seller of its own, whose finding is a case.
	sellersPerCheck = 2
)

// load gives each check a stay of its own, in which every seller undercuts.
type load struct {
	*cluster
	seed   uint64
	hotels []string // their paths

	numbered     atomic.Int64
	acknowledged atomic.Int64

	mutex    sync.Mutex
	posted   []posted
	refusals map[int]int // by HTTP status; zero for no answer
}

// posted is what the server has promised about a stay.
type posted struct {
	hotel  string
	stay   parity.Stay
	opened bool
	fixed  bool
}

// newLoad adds hotels that send their findings to a URL, and a destination that sends all their cases there.
func newLoad(ctx context.Context, c *cluster, seed uint64, webhookURL string) (*load, error) {
	l := &load{cluster: c, seed: seed, refusals: map[int]int{}}
	for range hotelCount {
		path, err := c.client(0).NewHotel(ctx, webhookURL)
		if err != nil {
			return nil, err
		}
		l.hotels = append(l.hotels, path)
	}

	tickets := api.DestinationDetails{Name: "Tickets", Kind: alert.Webhook, URL: webhookURL}
	_, err := c.client(0).Do(ctx, "POST", "/destinations", tickets)
	return l, err
}

// start posts checks until stop is called.
func (l *load) start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	firstNight := chrono.Now().Date(time.UTC) + 3

	var posters sync.WaitGroup
	for range posterCount {
		posters.Go(func() {
			for ctx.Err() == nil {
				l.postStay(ctx, firstNight, int(l.numbered.Add(1)))
			}
		})
	}
	return func() {
		cancel()
		posters.Wait()
	}
}

// postStay repeats half of the checks that get no acknowledgement, as callers would, and ends a fifth of the undercuts.
func (l *load) postStay(ctx context.Context, firstNight chrono.Date, number int) {
	random := rand.New(rand.NewPCG(l.seed, uint64(number)))
	repeats := random.IntN(2) == 0
	ends := random.IntN(5) == 0

	ofHotel := number / len(l.hotels)
	p := posted{
		hotel: l.hotels[number%len(l.hotels)],
		stay:  parity.NewStay(firstNight+chrono.Date(ofHotel/occupancies), 1, 1+ofHotel%occupancies),
	}
	sellers := []parity.Channel{"booking", parity.Channel(fmt.Sprint("seller-", ofHotel))}
	readAt := chrono.Now()

	undercut := rig.Prices(p.stay, readAt, rig.DirectPrice*9/10, sellers...)
	p.opened = l.send(ctx, random, p.hotel, undercut)
	for repeats && !p.opened && ctx.Err() == nil {
		p.opened = l.send(ctx, random, p.hotel, undercut)
	}
	if p.opened && ends {
		p.fixed = l.send(ctx, random, p.hotel, rig.Prices(p.stay, readAt+1, rig.DirectPrice, sellers...))
	}

	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.posted = append(l.posted, p)
}

func (l *load) send(ctx context.Context, random *rand.Rand, hotel string, check parity.Check) (acknowledged bool) {
	defer time.Sleep(pause)

	_, err := l.client(random.Int()).Do(context.WithoutCancel(ctx), "POST", hotel+"/checks", check)
	if err == nil {
		l.acknowledged.Add(1)
		return true
	}

	status := 0
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		status = problem.Status
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.refusals[status]++
	return false
}

// await returns once so many more checks are acknowledged.
func (l *load) await(ctx context.Context, more int64) error {
	enough := l.acknowledged.Load() + more
	return until(ctx, time.Millisecond, func() bool { return l.acknowledged.Load() >= enough })
}
