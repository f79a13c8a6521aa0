package parity

import (
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Apply takes a check's readings of a stay into its state.
func (r *Rules) Apply(state *StayState, readings []*Reading) Outcome {
	g := ruling{Rules: r, StayState: state}
	compared, excluded := make([]*Reading, 0, len(readings)), []*Reading(nil)
	for _, reading := range readings {
		if reading.Exclusion() == "" {
			compared = append(compared, reading)
		} else if !reading.SoldOut {
			excluded = append(excluded, reading)
		}
	}
	g.expire()
	rounds := roundsOf(compared)
	g.Snapshots.makeRoom(rounds)
	for i := range g.Snapshots {
		g.follow(&g.Snapshots[i])
	}
	for _, round := range rounds {
		g.take(round)
	}
	g.forgetReplaced()
	g.setAside(roundsOf(excluded))
	return g.outcome
}

// followed is a seller's read in the stay's state, until a newer one takes its place.
type followed struct {
	*Snapshot
	since chrono.Instant
}

func (f followed) replaced() bool { return f.At != f.since }

func (g *ruling) follow(read *Snapshot) {
	switch {
	case read.Channel == Direct || read.At == 0:
	case read.Source == SellerPage:
		g.pages = append(g.pages, followed{read, read.At})
	case read.Missed < roundsToLapse:
		g.listings = append(g.listings, followed{read, read.At})
	}
}

// take stores a round's reads and makes the comparisons that they call for, pages before Google.
func (g *ruling) take(round Snapshots) {
	knownPages, knownListings := len(g.pages), len(g.listings)
	fresh := g.store(round)
	engine := g.Snapshots.Of(Direct, BookingEngine)
	listings := g.listings[knownListings:]
	hotel, brought := g.Snapshots.Of(Direct, Google), round.Of(Direct, Google)
	for _, listing := range listings {
		if brought != nil && brought.At == hotel.At {
			listing.pair(hotel)
		} else if listing.pairsWith(engine) {
			listing.pair(engine)
		}
	}

	pages := g.pages[knownPages:]
	if fresh.Of(Direct, BookingEngine) != nil {
		g.pages = slices.DeleteFunc(g.pages, func(page followed) bool { return page.replaced() || page.At.Add(pairingWindow) < engine.At })
		pages = g.pages
	}
	for _, page := range pages {
		if page.pairsWith(engine) {
			page.pair(engine)
			g.weigh(page.Snapshot)
		}
	}
	var listedAt chrono.Instant
	for _, listing := range listings {
		listedAt = max(listedAt, listing.At)
		g.weigh(listing.Snapshot)
	}
	if listedAt != 0 {
		g.countMisses(round, listedAt)
	}
}

// store puts in place those of a round's reads that are newer than the last ones, and returns them.
func (g *ruling) store(round Snapshots) Snapshots {
	before := len(g.outcome.Snapshots)
	g.outcome.Snapshots = slices.Grow(g.outcome.Snapshots, len(round))
	for _, read := range round {
		last := g.Snapshots.Of(read.Channel, read.Source)
		if read.At <= last.At {
			continue
		}
		if read.Channel == Direct && last.At != 0 {
			set(&g.Replaced, last.Source, append(g.Replaced[last.Source], *last))
		}
		rises := risesFrom(last, &read)
		*last = read
		last.Rises = rises
		g.follow(last)
		g.outcome.Snapshots = append(g.outcome.Snapshots, read)
	}
	return g.outcome.Snapshots[before:]
}

func (r *Snapshot) pair(hotel *Snapshot) { r.HotelSource, r.HotelAt = hotel.Source, hotel.At }

// weigh compares a seller's read with the hotel's, and acts on the result.
func (g *ruling) weigh(seller *Snapshot) {
	c := g.compare(g.StayState, seller)
	g.noteSighting(&c, g.settle(&c))
}

// forgetReplaced keeps of the hotel's earlier reads only what making the last comparisons again would need.
func (g *ruling) forgetReplaced() {
	if len(g.Replaced) == 0 {
		return
	}
	needed := map[hotelRead]bool{}
	for i := range g.Snapshots {
		if read := &g.Snapshots[i]; read.Missed < roundsToLapse {
			needed[hotelRead{read.HotelSource, read.HotelAt}] = true
		}
	}
	for source, reads := range g.Replaced {
		g.Replaced[source] = slices.DeleteFunc(reads, func(read Snapshot) bool { return !needed[hotelRead{source, read.At}] })
	}
	maps.DeleteFunc(g.Replaced, func(_ Source, reads []Snapshot) bool { return len(reads) == 0 })
}

// hotelRead names one of the hotel's reads of a stay.
type hotelRead struct {
	source Source
	at     chrono.Instant
}

// setAside keeps excluded offers for as long as they belong with their channel's current read.
func (g *ruling) setAside(rounds []Snapshots) {
	outdated := func(read Snapshot) bool {
		current := g.Snapshots.Of(read.Channel, read.Source)
		return current != nil && current.At > read.At.Add(roundLength)
	}
	g.Excluded.makeRoom(rounds)
	for _, round := range rounds {
		for _, read := range round {
			if last := g.Excluded.Of(read.Channel, read.Source); read.At > last.At && !outdated(read) {
				*last = read
				g.outcome.Snapshots = append(g.outcome.Snapshots, read)
			}
		}
	}
	g.Excluded = slices.DeleteFunc(g.Excluded, outdated)
}
