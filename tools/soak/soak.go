package main

import (
	"context"
	"math/rand/v2"
	"net/http/httptest"
	"sync"
	"time"
)

type plan struct {
	binary   string
	database database
	kills    int
	seed     uint64
}

const (
	hotelCount  = 20
	posterCount = 4
	// Faults are paced by acknowledged checks, not by the clock, so a slow machine gets the same test.
	leastBetweenKills, mostBetweenKills = 10, 200
	killsPerCrash                       = 10 // of PostgreSQL
)

// run fails only if the soak itself could not be run. What the product got wrong is in the result.
func (p plan) run(ctx context.Context) (*result, error) {
	start := time.Now()
	to := newReceiver(p.seed)
	endpoint := httptest.NewServer(to)
	defer endpoint.Close()
	defer to.behave()
	c, err := startCluster(ctx, p.binary, p.database, endpoint.URL)
	if err != nil {
		return nil, err
	}
	defer c.remove()

	key, err := c.client(0).NewKey(ctx)
	if err != nil {
		return nil, err
	}
	to.key.Store(&key)
	l := &load{cluster: c, seed: p.seed, refusals: map[int]int{}}
	for range hotelCount {
		path, err := c.client(0).NewHotel(ctx, endpoint.URL+"/hook?token="+urlToken)
		if err != nil {
			return nil, err
		}
		l.hotels = append(l.hotels, path)
	}

	r := &result{kills: p.kills}
	posting, stopPosting := context.WithCancel(ctx)
	var posters sync.WaitGroup
	for range posterCount {
		posters.Go(func() { l.post(posting) })
	}
	r.crashes, err = p.causeFaults(ctx, c, l, to)
	stopPosting()
	posters.Wait()
	to.behave()
	if err != nil {
		return nil, err
	}
	if err := r.verify(ctx, l, to); err != nil {
		return nil, err
	}
	r.verifyLogs(c.logs(), c.token, key, urlToken)
	r.took = time.Since(start)
	return r, nil
}

// urlToken stands for a credential in a webhook URL, which no log may show.
const urlToken = "receivers-own-token"

func (p plan) causeFaults(ctx context.Context, c *cluster, l *load, to *receiver) (crashes int, err error) {
	random := rand.New(rand.NewPCG(p.seed, 0))
	for kill := range p.kills {
		if c.postgres != nil && kill%killsPerCrash == 0 {
			if err := l.await(ctx, leastBetweenKills); err != nil {
				return 0, err
			}
			if err := c.crashPostgres(); err != nil {
				return 0, err
			}
			crashes++
		}
		if err := l.await(ctx, leastBetweenKills+random.Int64N(mostBetweenKills-leastBetweenKills)); err != nil {
			return 0, err
		}
		if err := until(ctx, time.Millisecond, func() bool { return to.holding.Load() > 0 }); err != nil {
			return 0, err
		}
		if err := c.killAndRestart(ctx, kill%len(c.nodes)); err != nil {
			return 0, err
		}
	}
	return crashes, l.await(ctx, leastBetweenKills)
}

func until(ctx context.Context, every time.Duration, happened func() bool) error {
	for !happened() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(every):
		}
	}
	return nil
}
