package parity

import (
	"maps"
	"math/big"
	"slices"

	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/money"
)

// Rules applies one hotel's settings. It remembers look-ups, so one goroutine uses it at a time.
type Rules struct {
	catalog
	settings      Settings
	centsPerMinor map[money.RateKey]*big.Rat

	// lastDirect saves pricing the hotel's read again for each seller.
	lastDirect struct {
		offers   *Offer
		basis    basis
		quotes   []priced
		obstacle Obstacle
	}
}

// NewRules takes settings that passed their Validate methods.
func NewRules(settings Settings) *Rules {
	return &Rules{catalog: newCatalog(settings.Rooms, settings.RatePlans), settings: settings, centsPerMinor: map[money.RateKey]*big.Rat{}}
}

// StayState is all that the rules remember of one stay. The zero value, with its Stay set, is a new one.
type StayState struct {
	Stay      Stay                       `cbor:"-"`
	Open      map[Channel]*Finding       `cbor:"-"`
	Reads     Reads                      `cbor:"1,keyasint,omitempty"`
	Excluded  Reads                      `cbor:"2,keyasint,omitempty"` // shown, but never compared
	Sightings map[Channel]*Undercut      `cbor:"3,keyasint,omitempty"` // each seller's first sighting on Google
	Holds     map[Channel]*Hold          `cbor:"4,keyasint,omitempty"`
	FixedAt   map[Channel]chrono.Instant `cbor:"5,keyasint,omitempty"` // when a user said so
}

// Outcome is what changed on a stay.
type Outcome struct {
	Reads    []Read     // the new ones, excluded ones too; with none, a check changed nothing
	Findings []*Finding // opened, updated or closed, each once
}

// ruling is the rules at work on one stay.
type ruling struct {
	*Rules
	*StayState
	outcome Outcome
	changed map[*Finding]bool
}

// Apply takes a check's readings of a stay into its state.
func (r *Rules) Apply(state *StayState, readings []*Reading) Outcome {
	g := ruling{Rules: r, StayState: state}
	var compared, excluded []*Reading
	for _, reading := range readings {
		if reading.Exclusion() == "" {
			compared = append(compared, reading)
		} else if !reading.SoldOut {
			excluded = append(excluded, reading)
		}
	}
	g.expire()
	for round := range rounds(compared) {
		g.take(round)
	}
	g.setAside(excluded)
	return g.outcome
}

// take stores a round's reads and makes the comparisons that they call for.
func (g *ruling) take(round Reads) {
	hotelOnGoogle := round.Of(Direct, Google)
	if known := g.Reads.Of(Direct, Google); hotelOnGoogle != nil && known != nil && known.At > hotelOnGoogle.At {
		hotelOnGoogle = nil
	}
	var fresh Reads
	for _, read := range round {
		if read.Source == Google && read.Channel != Direct && hotelOnGoogle != nil {
			read.HotelAt = hotelOnGoogle.At
		}
		if g.Reads.keep(read) {
			fresh = append(fresh, read)
		}
	}
	g.outcome.Reads = append(g.outcome.Reads, fresh...)

	freshEngine := fresh.Of(Direct, BookingEngine) != nil
	for i := range g.Reads { // a seller's page sorts before its Google read
		read := &g.Reads[i]
		if read.Channel != Direct && (freshEngine && read.Source == SellerPage || fresh.Of(read.Channel, read.Source) != nil) {
			c := g.compare(g.StayState, read)
			g.noteSighting(&c, g.settle(&c))
		}
	}
	g.countMisses(round, fresh)
}

// setAside keeps excluded offers for as long as they belong with their channel's current read.
func (g *ruling) setAside(excluded []*Reading) {
	outdated := func(read Read) bool {
		current := g.Reads.Of(read.Channel, read.Source)
		return current != nil && current.At > read.At.Add(roundLength)
	}
	for round := range rounds(excluded) {
		for _, read := range round {
			if !outdated(read) && g.Excluded.keep(read) {
				g.outcome.Reads = append(g.outcome.Reads, read)
			}
		}
	}
	g.Excluded = slices.DeleteFunc(g.Excluded, outdated)
}

// Recompare makes each seller's last comparisons again, after the settings changed. It adds no sighting.
func (r *Rules) Recompare(state *StayState) Outcome {
	g := ruling{Rules: r, StayState: state}
	g.expire()
	var page Comparison
	for _, c := range r.Comparisons(state) {
		// What the page has since disproved must not come back as a new finding.
		disproved := c.Place == Google && page.Seller == c.Seller && page.At > c.At && page.showsParity() && g.Open[c.Seller] == nil
		if !disproved {
			g.settle(&c)
		}
		page = c
	}
	return g.outcome
}

func (g *ruling) expire() {
	if g.Stay.Date < g.settings.Today {
		for _, seller := range slices.Sorted(maps.Keys(g.Open)) {
			g.close(g.Open[seller], Expired)
		}
	}
}

func (g *ruling) report(finding *Finding) {
	if !g.changed[finding] {
		set(&g.changed, finding, true)
		g.outcome.Findings = append(g.outcome.Findings, finding)
	}
}

// set makes the map on first use: most stays never need theirs.
func set[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
