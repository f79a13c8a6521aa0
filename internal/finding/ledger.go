package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Ledger follows a hotel's findings through one transaction, and then drafts what changed.
// Its user calls Record for each change, then AssignCases, and then Save.
type Ledger struct {
	// Changed lists the findings in the order of their first change.
	Changed []*Entry

	draft   *store.Draft
	hotel   *hotel.Setup
	open    map[parity.Stay]map[parity.Channel]*parity.Finding
	entries map[*parity.Finding]*Entry
	newest  map[sellerStay]*Entry

	resumed  ident.ID
	cases    []*ledgerCase
	bySeller map[parity.Channel][]*ledgerCase
}

type sellerStay struct {
	seller parity.Channel
	stay   parity.Stay
}

// Entry is a finding in a ledger.
type Entry struct {
	Finding
	stored   outline // as it was loaded; zero for a new finding
	recorded bool
}

// IsNew reports that this transaction opened the finding.
func (e *Entry) IsNew() bool { return e.stored.id == 0 }

// LoadLedger loads the findings that are open on stays with some arrival dates.
func LoadLedger(ctx context.Context, draft *store.Draft, setup *hotel.Setup, arrivals []chrono.Date) (*Ledger, error) {
	l := &Ledger{
		draft:    draft,
		hotel:    setup,
		open:     map[parity.Stay]map[parity.Channel]*parity.Finding{},
		entries:  map[*parity.Finding]*Entry{},
		newest:   map[sellerStay]*Entry{},
		bySeller: map[parity.Channel][]*ledgerCase{},
	}
	if setup.Open.Total() == 0 {
		return l, nil
	}

	stored, err := findingTable.All(ctx, draft, setup.Scope(),
		`WHERE hotel_id IN ($hotels) AND stay_date = ANY($1) AND status = 'open'`, store.AnyOf(arrivals))
	if err != nil {
		return nil, fmt.Errorf("loading the open findings: %w", err)
	}

	for _, f := range stored {
		if l.open[f.Stay] == nil {
			l.open[f.Stay] = map[parity.Channel]*parity.Finding{}
		}
		l.open[f.Stay][f.Seller] = f.Finding
		l.add(&Entry{Finding: f, stored: outlineOf(f.Finding)})
	}
	return l, nil
}

func (l *Ledger) add(entry *Entry) {
	l.entries[entry.Finding.Finding] = entry
	l.newest[sellerStay{seller: entry.Seller, stay: entry.Stay}] = entry
}

// CaseOn is the case of a seller's newest finding on a stay, once AssignCases has run. It is zero if the ledger
// holds no such finding.
func (l *Ledger) CaseOn(stay parity.Stay, seller parity.Channel) ident.ID {
	if entry := l.newest[sellerStay{seller: seller, stay: stay}]; entry != nil {
		return entry.Case
	}
	return 0
}

// OpenOn is a stay's open findings, for the rules to change.
func (l *Ledger) OpenOn(stay parity.Stay) map[parity.Channel]*parity.Finding { return l.open[stay] }

// Record notes that the rules opened, updated or closed a finding.
func (l *Ledger) Record(f *parity.Finding) *Entry {
	entry := l.entries[f]
	if entry == nil {
		f.ID = l.draft.NewID()
		entry = &Entry{Finding: Finding{Finding: f, Hotel: l.hotel.ID}}
		l.add(entry)
	}

	if !entry.recorded {
		entry.recorded = true
		l.Changed = append(l.Changed, entry)
	}
	return entry
}

// Save drafts the changed findings and their cases, and brings the hotel's counts in step.
func (l *Ledger) Save(now chrono.Instant) error {
	var updates, inserts store.Batch
	for _, entry := range l.Changed {
		l.hotel.Open.Add(entry.stored.trust, -1)
		if entry.Status == parity.Open {
			l.hotel.Open.Add(entry.Latest.Trust, 1)
		} else {
			entry.ClosedAt = now
		}

		if entry.IsNew() {
			entry.DetectedAt, entry.firstSeenAt = now, entry.Opening.At
			inserts.Add(entry.insertArgs()...)
		} else {
			updates.Add(entry.updateArgs()...)
		}
	}

	// Updates go first: a finding must close before its successor may open.
	if err := l.draft.AddBatch(updateFinding, updates); err != nil {
		return fmt.Errorf("encoding the changed findings: %w", err)
	}
	if err := l.draft.AddBatch(insertFinding, inserts); err != nil {
		return fmt.Errorf("encoding the new findings: %w", err)
	}
	return l.saveCases(now)
}

const (
	changingColumns = `status, trust, gap_pct, read_at, alerted, was_under,
		closed_at, ended_at, closed_by, reason, evidence`

	updateFinding = `
		UPDATE findings SET change_number = 0,
			(` + changingColumns + `) = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
		WHERE id = $1`

	insertFinding = `
		INSERT INTO findings (id, ` + changingColumns + `,
			hotel_id, case_id, stay_date, nights, occupancy, seller, detected_at, first_seen_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20)`
)

func (e *Entry) updateArgs() []any {
	return []any{
		e.ID, e.Status.String(), e.Latest.Trust, e.Latest.DeltaPct(), e.Latest.At, e.Alerted, e.WasUnder,
		e.ClosedAt, e.Course().EndedAt, e.ClosedBy, e.Reason, e.packEvidence(),
	}
}

func (e *Entry) insertArgs() []any {
	return append(e.updateArgs(),
		e.Hotel, e.Case, e.Stay.Date, e.Stay.Nights, e.Stay.Occupancy, e.Seller, e.DetectedAt, e.firstSeenAt)
}
