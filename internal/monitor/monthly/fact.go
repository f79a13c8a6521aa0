// Package monthly keeps what a report counts in one row for each hotel and month of arrivals. A report on hundreds
// of hotels reads those rows, and none of their stays and findings.
package monthly

import (
	"cmp"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
)

// Kind is what a fact tells of. The numbers are stored.
type Kind uint8

// The kinds.
const (
	Stay     Kind = 1 // a stay has a result
	Undercut Kind = 2 // a seller undercut a stay, at any time
	Fix      Kind = 3 // such an undercut was fixed
)

// Fact is something that a report counts.
type Fact struct {
	Kind    Kind
	Result  parity.Result  // of a stay
	Seller  parity.Channel // of all but a stay that is not lost
	Case    ident.ID       // of an undercut, and of a lost stay that has a finding
	Minutes int            // that a fix took
	FixedOn chrono.Date    // in UTC
}

func (f Fact) compare(other Fact) int {
	return cmp.Or(
		cmp.Compare(f.Kind, other.Kind),
		cmp.Compare(other.Case, f.Case), // the newest first
		cmp.Compare(f.Minutes, other.Minutes),
		cmp.Compare(f.FixedOn, other.FixedOn),
		cmp.Compare(f.Result, other.Result),
		cmp.Compare(f.Seller, other.Seller),
	)
}

// OfStay gives no fact for a stay that is not stored, and so has no result.
func OfStay(standing parity.Standing, lostCase ident.ID) []Fact {
	if standing.Result == "" {
		return nil
	}
	return []Fact{{Kind: Stay, Result: standing.Result, Seller: standing.LostTo, Case: lostCase}}
}

// OfFinding gives no fact for a finding that was withdrawn, or that the seller's page disproved.
func OfFinding(f finding.Course) []Fact {
	undercut := Fact{Kind: Undercut, Seller: f.Seller, Case: f.Case}

	switch f.Status {
	case parity.Withdrawn, parity.NotReproduced:
		return nil
	case parity.Fixed:
		took := max(f.EndedAt.Sub(f.FirstSeenAt), 0)
		fix := Fact{Kind: Fix, Seller: f.Seller, Minutes: int(took / time.Minute), FixedOn: f.EndedAt.Date(time.UTC)}
		return []Fact{undercut, fix}
	default:
		return []Fact{undercut}
	}
}
