package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"time"
)

// soak is one run on one database.
type soak struct {
	binary   string
	database database
	kills    int
	seed     uint64
}

const (
	hotelCount  = 20
	posterCount = 4

	// Faults are paced by acknowledged checks, not by the clock, so a slow machine gets the same test.
	leastBetweenKills = 10
	mostBetweenKills  = 200
	killsPerCrash     = 10 // of PostgreSQL

	// urlToken stands for a credential in a webhook URL, which no log may show.
	urlToken = "receivers-own-token"
)

// run fails only if the soak itself could not be run. What the product got wrong is in the result.
func (s soak) run(ctx context.Context) (*result, error) {
	start := time.Now()

	to := newReceiver(s.seed)
	endpoint := httptest.NewServer(to)
	defer endpoint.Close()
	defer to.behave()

	c, err := startCluster(ctx, s.binary, s.database, endpoint.URL)
	if err != nil {
		return nil, fmt.Errorf("starting the servers: %w", err)
	}
	defer c.remove()

	key, err := c.client(0).NewKey(ctx)
	if err != nil {
		return nil, err
	}
	to.key.Store(&key)

	l, err := newLoad(ctx, c, s.seed, endpoint.URL+"/hook?token="+urlToken)
	if err != nil {
		return nil, fmt.Errorf("setting up the hotels: %w", err)
	}

	r := &result{kills: s.kills, endings: map[string]int{}}
	stopPosting := l.start(ctx)
	r.crashes, err = s.causeFaults(ctx, l, to)
	stopPosting()
	to.behave()
	if err != nil {
		return nil, fmt.Errorf("causing faults: %w", err)
	}

	settle(ctx, l)
	if err := r.verify(ctx, l, to); err != nil {
		return nil, fmt.Errorf("verifying: %w", err)
	}
	r.verifyLogs(c.logs(), c.token, key, urlToken)
	r.took = time.Since(start)
	return r, nil
}

func (s soak) causeFaults(ctx context.Context, l *load, to *receiver) (crashes int, err error) {
	random := rand.New(rand.NewPCG(s.seed, 0))

	for kill := range s.kills {
		if l.postgres != nil && kill%killsPerCrash == 0 {
			if err := l.await(ctx, leastBetweenKills); err != nil {
				return 0, err
			}
			if err := l.crashPostgres(); err != nil {
				return 0, err
			}
			crashes++
		}

		if err := l.await(ctx, leastBetweenKills+random.Int64N(mostBetweenKills-leastBetweenKills)); err != nil {
			return 0, err
		}
		requestIsInFlight := func() bool { return to.holding.Load() > 0 }
		if err := until(ctx, time.Millisecond, requestIsInFlight); err != nil {
			return 0, err
		}
		if err := l.killAndRestart(ctx, kill%len(l.nodes)); err != nil {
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
