// Package parity holds the rules: which seller undercuts the hotel, how far that can be trusted, when
// a finding opens and closes, and when it is worth an event. It knows no database, clock or network.
//
// Readings are grouped by stay (ByStay) and into rounds of reads (round.go). Each seller's read is
// paired with the hotel's (apply.go) and compared (comparison.go, meet.go) on one basis (basis.go) and
// by their terms (terms.go). The undercuts found open, update or close findings (finding.go, closing.go),
// and an alert rule says which of those are sent (alert.go). The same comparisons give each stay's
// standing (standing.go) and its other leaks (leak.go).
//
// The cbor tags and the enumerations' numbers are the stored format: add to them, never renumber.
package parity
