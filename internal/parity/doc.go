// Package parity holds the rules: which seller undercuts the hotel, how far that can be trusted, when a finding
// opens and closes, and when it is worth an event. It knows no database, clock or network.
//
// One check goes through these files, in this order:
//
//	check.go       groups the readings by stay
//	round.go       cuts a stay's readings into rounds, and a round into a snapshot for each channel and source
//	apply.go       stores the snapshots, and pairs each seller's with one of the hotel's
//	comparison.go  compares a pair, on one basis (pricing.go), offer by offer (match.go, terms.go)
//	undercut.go    grades the offers that are cheaper
//	finding.go     opens, updates or closes (closing.go) the seller's finding
//	alert.go       says which findings get an event
//
// The same comparisons give each stay its standing (standing.go) and its other leaks (leak.go). A finding is
// withdrawn when a setting changes (recompare.go) or when the readings behind it are taken back (takeback.go).
//
// The cbor tags and the enumerations' numbers are the stored format: add to them, and never renumber.
package parity
