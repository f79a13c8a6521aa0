package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

var sellers = []parity.Channel{"booking", "expedia"}

const (
	pause       = 30 * time.Millisecond // of each poster, after each check
	occupancies = 10
)

// load gives each check a stay of its own, in which every seller undercuts.
type load struct {
	*cluster
	seed   uint64
	hotels []string

	numbered, acknowledged atomic.Int64
	mu                     sync.Mutex
	posted                 []posted
	refusals               map[int]int // by HTTP status; zero for no answer
}

// posted is what the server has promised about a stay.
type posted struct {
	hotel         string
	stay          parity.Stay
	opened, fixed bool
}

// post repeats half of the checks that get no acknowledgement, as callers would, and ends a fifth of the undercuts.
func (l *load) post(ctx context.Context) {
	firstNight := chrono.Now().Date(time.UTC) + 3
	for ctx.Err() == nil {
		number := int(l.numbered.Add(1))
		random, ofHotel := rand.New(rand.NewPCG(l.seed, uint64(number))), number/len(l.hotels)
		p := posted{
			hotel: l.hotels[number%len(l.hotels)],
			stay:  parity.Stay{Date: firstNight + chrono.Date(ofHotel/occupancies), Occupancy: 1 + ofHotel%occupancies},
		}
		repeats, ends, readAt := random.IntN(2) == 0, random.IntN(5) == 0, chrono.Now()
		undercut := rig.Prices(p.stay, readAt, rig.DirectPrice*9/10, sellers...)
		for p.opened = l.send(ctx, random, p.hotel, undercut); repeats && !p.opened && ctx.Err() == nil; {
			p.opened = l.send(ctx, random, p.hotel, undercut)
		}
		if p.opened && ends {
			p.fixed = l.send(ctx, random, p.hotel, rig.Prices(p.stay, readAt+1, rig.DirectPrice, sellers...))
		}
		l.mu.Lock()
		l.posted = append(l.posted, p)
		l.mu.Unlock()
	}
}

func (l *load) send(ctx context.Context, random *rand.Rand, hotel string, check parity.Check) (acknowledged bool) {
	defer time.Sleep(pause)
	_, err := rig.Call[monitor.Result](context.WithoutCancel(ctx), l.client(random.Int()), "POST", hotel+"/checks", check)
	if err == nil {
		l.acknowledged.Add(1)
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		l.refusals[problem.Status]++
	} else {
		l.refusals[0]++
	}
	return false
}

// await returns once so many more checks are acknowledged.
func (l *load) await(ctx context.Context, more int64) error {
	enough := l.acknowledged.Load() + more
	return until(ctx, time.Millisecond, func() bool { return l.acknowledged.Load() >= enough })
}
