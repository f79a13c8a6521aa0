package finding

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// ledgerCase is a case that a ledger's findings may belong to or join.
type ledgerCase struct {
	Case
	isNew      bool
	storedOpen int      // its open findings before this transaction
	changed    []*Entry // its findings in Ledger.Changed
}

// IncludeCase names a case that is being resumed. Its seller's new findings join it, whatever their gap is now.
func (l *Ledger) IncludeCase(id ident.ID) { l.resumed = id }

// AssignCases puts each new finding into a case, and brings the cases of all changed findings up to date.
// It calls dismiss for each open finding whose case is dismissed today.
func (l *Ledger) AssignCases(ctx context.Context, today chrono.Date, dismiss func(*Entry, *Case)) error {
	if len(l.Changed) == 0 && l.resumed == 0 {
		return nil
	}
	byID, err := l.loadCases(ctx)
	if err != nil {
		return err
	}

	for _, entry := range l.Changed {
		c := byID[entry.Case]
		if entry.IsNew() {
			c = l.caseFor(entry)
			entry.Case = c.ID
		}
		if entry.Status == parity.Open && c.Dismissal.Until >= today {
			dismiss(entry, &c.Case)
		}

		c.changed = append(c.changed, entry)
		if !entry.IsNew() {
			c.OpenFindings--
		}
		if entry.Status == parity.Open {
			c.OpenFindings++
		}
	}

	return sumUp(ctx, l.draft, l.hotel.Scope(), l.changedCases(), today)
}

// loadCases loads the hotel's live cases, and the one being resumed.
func (l *Ledger) loadCases(ctx context.Context) (map[ident.ID]*ledgerCase, error) {
	stored, err := caseTable.All(ctx, l.draft, l.hotel.Scope(),
		`WHERE hotel_id IN ($hotels) AND `+isLive+` ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("loading the live cases: %w", err)
	}

	isResumed := func(c Case) bool { return c.ID == l.resumed }
	if l.resumed != 0 && !slices.ContainsFunc(stored, isResumed) {
		resumed, err := CasesByIDs(ctx, l.draft, l.hotel.Scope(), []ident.ID{l.resumed})
		if err != nil {
			return nil, err
		}
		stored = append(stored, resumed...)
	}

	byID := make(map[ident.ID]*ledgerCase, len(stored))
	for _, c := range stored {
		byID[c.ID] = l.addCase(&ledgerCase{Case: c, storedOpen: c.OpenFindings})
	}
	return byID, nil
}

func (l *Ledger) addCase(c *ledgerCase) *ledgerCase {
	l.cases = append(l.cases, c)
	l.bySeller[c.Seller] = append(l.bySeller[c.Seller], c)
	return c
}

// caseFor is the case whose gap is nearest to a new finding's and like it, or else a new case.
func (l *Ledger) caseFor(entry *Entry) *ledgerCase {
	var nearest *ledgerCase
	var leastDistance money.Percent

	for _, c := range l.bySeller[entry.Seller] {
		if c.ID == l.resumed {
			return c
		}
		for _, gap := range c.knownGaps() {
			distance, isLike := gap.Distance(&entry.Latest)
			if isLike && (nearest == nil || distance < leastDistance) {
				nearest, leastDistance = c, distance
			}
		}
	}
	if nearest != nil {
		return nearest
	}

	opened := Case{ID: l.draft.NewID(), Hotel: l.hotel.ID, Seller: entry.Seller, OpeningGap: entry.Latest.CaseGap()}
	return l.addCase(&ledgerCase{Case: opened, isNew: true})
}

// knownGaps is the gap that the case opened with and the one that it has now, so that a promotion which has
// deepened stays one case.
func (c *Case) knownGaps() []parity.CaseGap {
	if c.Summary.Findings == 0 {
		return []parity.CaseGap{c.OpeningGap}
	}
	return []parity.CaseGap{c.OpeningGap, {Pct: c.Summary.MedianPct, Amount: c.Summary.Delta}}
}

func (l *Ledger) changedCases() []*ledgerCase {
	var changed []*ledgerCase
	for _, c := range l.cases {
		if len(c.changed) > 0 || c.ID == l.resumed {
			changed = append(changed, c)
		}
	}
	return changed
}

// ClosedCases lists the cases that had open findings before this transaction, and have none after AssignCases.
func (l *Ledger) ClosedCases() []ident.ID {
	var closed []ident.ID
	for _, c := range l.cases {
		if c.storedOpen > 0 && c.OpenFindings == 0 {
			closed = append(closed, c.ID)
		}
	}
	return closed
}

func (l *Ledger) saveCases(now chrono.Instant) error {
	var batch store.Batch
	for _, c := range l.changedCases() {
		if c.isNew {
			c.OpenedAt = now
		}
		batch.Add(c.saveArgs()...)
	}
	if len(batch) == 0 {
		return nil
	}

	if err := l.draft.AddBatch(saveCase, batch); err != nil {
		return fmt.Errorf("encoding the changed cases: %w", err)
	}
	return saveBriefs(l.draft, l.hotel.ID, l.cases)
}

// saveCase leaves alone what users set: the owner, the follow-up and the dismissal.
const saveCase = `
	INSERT INTO cases (id, hotel_id, seller, opened_at, opening_gap_pct, opening_gap_minor, open_findings, summary,
		cause, gap_pct, confirmed, seen_twice, seen_once, night_count, currency, price_minor, price_eur_minor)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
	ON CONFLICT (id) DO UPDATE SET
		opening_gap_minor = excluded.opening_gap_minor, open_findings = excluded.open_findings,
		summary = excluded.summary, cause = excluded.cause, gap_pct = excluded.gap_pct,
		confirmed = excluded.confirmed, seen_twice = excluded.seen_twice, seen_once = excluded.seen_once,
		night_count = excluded.night_count, currency = excluded.currency, price_minor = excluded.price_minor,
		price_eur_minor = excluded.price_eur_minor, change_number = 0`

func (c *Case) saveArgs() []any {
	summary := &c.Summary

	// The price columns give a case its place by cost, and a withdrawn case costs nothing.
	price, priceEUR := min(summary.SellerPrice, maxSortedPrice), min(summary.SellerPriceEUR, maxSortedPrice)
	if summary.IsWithdrawn() {
		price, priceEUR = 0, 0
	}

	return []any{
		c.ID, c.Hotel, c.Seller, c.OpenedAt, c.OpeningGap.Pct, c.OpeningGap.Amount, c.OpenFindings,
		store.Packed(summary), summary.Guess.Cause, summary.MedianPct,
		summary.ByTrust.Confirmed, summary.ByTrust.SeenTwice, summary.ByTrust.SeenOnce, len(summary.Nights),
		summary.Currency, price, priceEUR,
	}
}
