package finding

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Ledger follows a hotel's findings through one transaction, and then drafts what changed.
type Ledger struct {
	draft   *store.Draft
	hotel   *hotel.Setup
	open    map[parity.Stay]map[parity.Channel]*parity.Finding
	entries map[*parity.Finding]*Entry
	cases   casebook

	Changed []*Entry // in the order of their first change
}

// Entry is a finding in a ledger.
type Entry struct {
	Finding
	storedTrust parity.Trust // zero for a new finding
	changed     bool
	filed       *liveCase // the case that counts it as open
}

// IsNew reports that this transaction opened the finding.
func (e *Entry) IsNew() bool { return e.storedTrust == 0 }

// LoadLedger loads the findings that are open on some nights.
func LoadLedger(ctx context.Context, draft *store.Draft, setup *hotel.Setup, nights []chrono.Date) (*Ledger, error) {
	l := &Ledger{draft: draft, hotel: setup, open: map[parity.Stay]map[parity.Channel]*parity.Finding{}, entries: map[*parity.Finding]*Entry{}}
	if setup.Open.Total() == 0 {
		return l, nil
	}
	stored, err := Table.All(ctx, draft, store.Unscoped, `WHERE hotel_id = $1 AND stay_date = ANY($2) AND status = 'open'`, setup.ID, store.AnyOf(nights))
	for _, f := range stored {
		if l.open[f.Stay] == nil {
			l.open[f.Stay] = map[parity.Channel]*parity.Finding{}
		}
		l.open[f.Stay][f.Seller] = f.Finding
		l.entries[f.Finding] = &Entry{Finding: f, storedTrust: f.Latest.Trust}
	}
	return l, err
}

// OpenOn is a stay's open findings, for the rules to change.
func (l *Ledger) OpenOn(stay parity.Stay) map[parity.Channel]*parity.Finding { return l.open[stay] }

// Record records that the rules opened, updated or closed a finding.
func (l *Ledger) Record(f *parity.Finding) *Entry {
	entry := l.entries[f]
	if entry == nil {
		f.ID = l.draft.NewID()
		entry = &Entry{Finding: Finding{Finding: f, Hotel: l.hotel.ID}}
		l.entries[f] = entry
	}
	if !entry.changed {
		entry.changed = true
		l.Changed = append(l.Changed, entry)
	}
	return entry
}

// Save drafts the changed findings and their cases, and brings the hotel's counts in step.
func (l *Ledger) Save(now chrono.Instant) error {
	var updates, inserts store.Batch
	for _, e := range l.Changed {
		l.hotel.Open.Add(e.storedTrust, -1)
		if e.Status == parity.Open {
			l.hotel.Open.Add(e.Latest.Trust, 1)
		} else {
			e.ClosedAt = now
			e.leaveCase()
		}
		row := append(make([]any, 0, 18), e.ID, e.Status.String(), e.Case, e.Latest.Trust, e.Latest.DeltaPct(), e.Latest.Delta(), e.Latest.At,
			e.Alerted, e.WasUnder, e.ClosedAt, e.ClosedBy, e.Reason, e.evidence())
		if e.IsNew() {
			e.DetectedAt = now
			inserts.Add(append(row, e.Hotel, e.Stay.Date, e.Stay.Occupancy, e.Seller, e.DetectedAt)...)
		} else {
			updates.Add(row...)
		}
	}
	const changing = `status, case_id, trust, gap_pct, gap_cents, read_at, alerted, was_under, closed_at, closed_by, reason, evidence`
	// Updates go first: a finding must close before its successor may open.
	if err := l.draft.AddBatch(`UPDATE findings SET (`+changing+`) = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) WHERE id = $1`, updates); err != nil {
		return err
	}
	if err := l.draft.AddBatch(`INSERT INTO findings (id, `+changing+`, hotel_id, stay_date, occupancy, seller, detected_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)`, inserts); err != nil {
		return err
	}
	return l.cases.save(l.draft, now)
}
