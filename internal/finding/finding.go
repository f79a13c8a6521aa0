// Package finding stores findings, the cases that group them, and what users note on a case.
// The monitor changes findings through a Ledger.
package finding

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations on stored findings and cases.
type Service struct {
	DB  *store.DB
	Now chrono.Clock
}

// Finding is what the rules found, with where and when it was stored.
type Finding struct {
	*parity.Finding
	Hotel      ident.ID
	Case       ident.ID // it never changes
	DetectedAt chrono.Instant
	ClosedAt   chrono.Instant
	ClosedBy   string // a user's address, if one closed it
	Reason     string // why a user closed it, or why it was withdrawn

	firstSeenAt chrono.Instant // the time of the reading that opened it
}

var findingTable = store.Table[Finding]{
	Name: "findings",
	Select: `id, hotel_id, case_id, stay_date, nights, occupancy, seller, status, alerted, was_under,
		detected_at, first_seen_at, closed_at, closed_by, reason, upgrade_currency, evidence`,
	Columns: func(f *Finding) []any {
		f.Finding = new(parity.Finding)
		evidence := &evidenceColumn{into: f.Finding}
		return []any{
			&f.ID, &f.Hotel, &f.Case, &f.Stay.Date, &f.Stay.Nights, &f.Stay.Occupancy, &f.Seller,
			store.Named(&f.Status), &f.Alerted, &f.WasUnder,
			&f.DetectedAt, &f.firstSeenAt, &f.ClosedAt, &f.ClosedBy, &f.Reason, &evidence.upgradeCurrency, evidence,
		}
	},
	ID: func(f *Finding) ident.ID { return f.ID },
}

// inScope is "hotel_id IN ($hotels)" for a query that names its rows by another key. The "+ 0" keeps the
// planner from walking a hotel's whole index in place of that key's.
const inScope = `hotel_id + 0 IN ($hotels)`

// Get finds one of the actor's findings.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Finding, error) {
	found, err := ByIDs(ctx, s.DB, actor.Scope(), []ident.ID{id})
	if err != nil {
		return Finding{}, err
	}
	if len(found) == 0 {
		return Finding{}, fault.Missing("finding")
	}
	if err := actor.Require(account.Viewer); err != nil {
		return Finding{}, err
	}
	return found[0], nil
}
