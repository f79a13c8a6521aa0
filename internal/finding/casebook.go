package finding

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// casebook is a hotel's live cases during one transaction.
type casebook struct {
	revived  ident.ID
	all      []*liveCase
	bySeller map[parity.Channel][]*liveCase
}

type liveCase struct {
	Case
	stored Case
}

// IncludeCase lets findings join one of the hotel's cases that has none open.
func (l *Ledger) IncludeCase(id ident.ID) { l.cases.revived = id }

// AssignCases puts each changed finding that is open in the case that its gap is like. It calls dismiss for
// those whose case is dismissed today.
func (l *Ledger) AssignCases(ctx context.Context, today chrono.Date, dismiss func(*Entry, *Case)) error {
	if len(l.Changed) == 0 {
		return nil
	}
	live, err := Cases.All(ctx, l.draft, store.Unscoped, `WHERE id IN (SELECT id FROM cases WHERE hotel_id = $1 AND `+IsLive+` UNION SELECT $2) ORDER BY id`, l.hotel.ID, l.cases.revived)
	if err != nil {
		return err
	}
	byID := map[ident.ID]*liveCase{}
	l.cases.bySeller = map[parity.Channel][]*liveCase{}
	for _, c := range live {
		byID[c.ID] = l.cases.add(&liveCase{c, c})
	}
	for _, e := range l.Changed {
		if e.filed = byID[e.Case]; e.filed != nil {
			if _, like := e.filed.distance(&e.Latest); !like || e.Status != parity.Open {
				e.leaveCase()
			}
		}
	}
	for _, e := range l.Changed {
		if e.Status != parity.Open {
			continue
		}
		if e.filed == nil {
			e.filed = l.caseFor(e, byID[e.Case])
			e.filed.OpenFindings++
			e.Case = e.filed.ID
		}
		if e.filed.DismissedUntil >= today {
			dismiss(e, &e.filed.Case)
		}
	}
	return nil
}

// caseFor is the nearest case with a like gap. Failing that, a case whose findings have all moved to
// another gap follows them, so that a deeper promotion keeps its owner and notes.
func (l *Ledger) caseFor(e *Entry, former *liveCase) *liveCase {
	var nearest *liveCase
	for _, c := range l.cases.bySeller[e.Seller] {
		distance, like := c.distance(&e.Latest)
		if !like {
			continue
		}
		if nearest == nil {
			nearest = c
		} else if least, _ := nearest.distance(&e.Latest); distance < least {
			nearest = c
		}
	}
	if nearest != nil {
		return nearest
	}
	if former == nil || former.OpenFindings > 0 || former.DismissedUntil != 0 {
		former = l.cases.add(&liveCase{Case: Case{ID: l.draft.NewID(), Hotel: l.hotel.ID, Seller: e.Seller}})
	}
	former.GapPct, former.Gap = e.Latest.DeltaPct(), e.Latest.Delta()
	return former
}

func (e *Entry) leaveCase() {
	if e.filed != nil {
		e.filed.OpenFindings--
		e.filed = nil
	}
}

func (b *casebook) add(c *liveCase) *liveCase {
	b.all = append(b.all, c)
	b.bySeller[c.Seller] = append(b.bySeller[c.Seller], c)
	return c
}

func (b *casebook) save(draft *store.Draft, now chrono.Instant) error {
	var batch store.Batch
	for _, c := range b.all {
		if c.Case != c.stored {
			batch.Add(c.ID, c.Hotel, c.Seller, now, c.GapPct, c.Gap, c.OpenFindings)
		}
	}
	return draft.AddBatch(`
		INSERT INTO cases (id, hotel_id, seller, opened_at, gap_pct, gap_cents, open_findings) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET gap_pct = excluded.gap_pct, gap_cents = excluded.gap_cents, open_findings = excluded.open_findings`, batch)
}
