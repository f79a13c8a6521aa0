// Package hotel holds an account's hotels and their settings.
package hotel

import (
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Hotel is one property.
type Hotel struct {
	ID ident.ID `json:"id"`
	Details
	Account ident.ID       `json:"-"`
	ReadAt  chrono.Instant `json:"lastReadAt,omitzero" doc:"The time of its newest reading."`
	Open    OpenCounts     `json:"openFindings"`
}

// Scope is this hotel alone. Only a hotel that was found within an actor's scope is ever loaded.
func (h Hotel) Scope() store.Scope { return store.HotelsScope(h.Account, h.ID) }

// OpenCounts is a hotel's open findings by trust.
type OpenCounts struct {
	Confirmed int `json:"confirmed"`
	SeenTwice int `json:"seenTwice"`
	SeenOnce  int `json:"seenOnce"`
}

// Add counts findings of one trust in or, with a negative count, out.
func (c *OpenCounts) Add(trust parity.Trust, count int) {
	switch trust {
	case parity.Confirmed:
		c.Confirmed += count
	case parity.SeenTwice:
		c.SeenTwice += count
	case parity.SeenOnce:
		c.SeenOnce += count
	}
}

// Total is all open findings.
func (c OpenCounts) Total() int { return c.Confirmed + c.SeenTwice + c.SeenOnce }
