// Package finding stores findings and the cases that group them, and lists them. The monitor changes them.
package finding

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Finding is what the rules found, with where and when.
type Finding struct {
	*parity.Finding
	Hotel      ident.ID
	Case       ident.ID
	DetectedAt chrono.Instant
	ClosedAt   chrono.Instant
	ClosedBy   string // a user's address, if one closed it
	Reason     string // that the user gave
}

// storedEvidence leaves the opening out while it is still the latest.
type storedEvidence struct {
	Latest  *parity.Undercut `cbor:"1,keyasint"`
	Opening *parity.Undercut `cbor:"2,keyasint,omitempty"`
}

func (f *Finding) evidence() store.Encoded {
	evidence := storedEvidence{Latest: &f.Latest}
	if f.Opening != f.Latest {
		evidence.Opening = &f.Opening
	}
	return store.Packed(&evidence)
}

type evidenceColumn struct{ *parity.Finding }

func (c evidenceColumn) Scan(column any) error {
	err := store.Packed(&storedEvidence{Latest: &c.Latest, Opening: &c.Opening}).Scan(column)
	if c.Opening.Trust == 0 {
		c.Opening = c.Latest
	}
	return err
}

// Table reads findings. Whoever uses it answers for staying within an account.
var Table = store.Table[Finding]{
	Name:   "findings",
	Select: "id, hotel_id, case_id, stay_date, occupancy, seller, status, detected_at, alerted, was_under, closed_at, closed_by, reason, evidence",
	Columns: func(f *Finding) []any {
		f.Finding = new(parity.Finding)
		return []any{&f.ID, &f.Hotel, &f.Case, &f.Stay.Date, &f.Stay.Occupancy, &f.Seller, store.Named(&f.Status), &f.DetectedAt,
			&f.Alerted, &f.WasUnder, &f.ClosedAt, &f.ClosedBy, &f.Reason, evidenceColumn{f.Finding}}
	},
	ID: func(f *Finding) ident.ID { return f.ID },
}

// Service reads findings and cases.
type Service struct{ DB *store.DB }

// InAccount is the condition that a row with a hotel_id is of the account given as $2.
const InAccount = `(SELECT account_id FROM hotels WHERE hotels.id = hotel_id) = $2`

// Get finds one of the actor's findings.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Finding, error) {
	f, err := Table.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND `+InAccount, id, actor.Account)
	if err != nil {
		return Finding{}, store.OrMissing(err, "finding")
	}
	return f, actor.Require(account.Member)
}
