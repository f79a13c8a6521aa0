package parity

import (
	"maps"
	"math/big"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Rules applies one hotel's settings. It remembers look-ups, so one goroutine uses it at a time.
type Rules struct {
	catalog
	settings      Settings
	centsPerMinor map[money.RateKey]*big.Rat
	shelves       [Google + 1]shelf // by source; saves pricing the hotel's read again for each seller
}

// NewRules takes settings that passed their Validate methods.
func NewRules(settings Settings) *Rules {
	return &Rules{catalog: newCatalog(settings.Rooms, settings.RatePlans), settings: settings, centsPerMinor: map[money.RateKey]*big.Rat{}}
}

// StayState is all that the rules remember of one stay. The zero value, with its Stay set, is a new one.
type StayState struct {
	Stay      Stay                       `cbor:"-"`
	Open      map[Channel]*Finding       `cbor:"-"`
	Snapshots Snapshots                  `cbor:"1,keyasint,omitempty"`
	Excluded  Snapshots                  `cbor:"2,keyasint,omitempty"` // shown, but never compared
	Sightings map[Channel]*Undercut      `cbor:"3,keyasint,omitempty"` // each seller's first sighting on Google
	Holds     map[Channel]*Hold          `cbor:"4,keyasint,omitempty"`
	FixedAt   map[Channel]chrono.Instant `cbor:"5,keyasint,omitempty"` // when a user said so
	Replaced  map[Source][]Snapshot      `cbor:"6,keyasint,omitempty"` // the hotel's earlier reads that sellers were last compared with, oldest first
}

// Outcome is what changed on a stay.
type Outcome struct {
	Snapshots []Snapshot // the new ones, excluded ones too; with none, a check changed nothing
	Findings  []*Finding // opened, updated or closed, each once
}

// ruling is the rules at work on one stay.
type ruling struct {
	*Rules
	*StayState
	outcome Outcome
	changed map[*Finding]bool

	// The sellers' reads that a later round can still bear on, so that no round looks at every seller.
	pages, listings []followed
}

// Recompare makes each seller's last comparisons again, after the settings changed. It adds no sighting.
func (r *Rules) Recompare(state *StayState) Outcome {
	g := ruling{Rules: r, StayState: state}
	g.expire()
	var page Comparison
	for _, c := range r.Comparisons(state) {
		// What the page has since disproved must not come back as a new finding.
		disproved := c.Source == Google && page.Seller == c.Seller && page.At > c.At && page.showsParity() && g.Open[c.Seller] == nil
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
