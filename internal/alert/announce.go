package alert

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// FindingEvent is news of a finding for its hotel's webhook URL.
type FindingEvent struct {
	Event   payload.Event
	Finding ident.ID
}

// Change is what one transaction did to one hotel's findings.
type Change struct {
	Hotel       hotel.Hotel
	Findings    []*finding.Entry // opened, updated or closed, each in its case
	ClosedCases []ident.ID
	ForWebhook  []FindingEvent // what the hotel's own alert rule has chosen
	At          chrono.Instant
	Corrects    bool // it takes readings back, or compares them under other settings
}

// Announce adds the deliveries that follow from a change to its draft, and counts them. So they are stored
// with the findings or not at all.
func (s *Sender) Announce(ctx context.Context, draft *store.Draft, change Change) (int, error) {
	out := outbox{draft: draft, hotel: change.Hotel.ID, now: change.At}
	for _, event := range change.ForWebhook {
		out.add(webhookOf(change.Hotel), event.Event, eventSubject{findingID: event.Finding})
	}

	if len(change.Findings) > 0 {
		if err := announceToDestinations(ctx, &out, change); err != nil {
			return 0, err
		}
	}
	return len(out.rows), out.save(s.slots)
}

func announceToDestinations(ctx context.Context, out *outbox, change Change) error {
	all, err := accountDestinations(ctx, out.draft, change.Hotel.Scope())
	if err != nil || len(all) == 0 {
		return err
	}
	covering, err := thoseCovering(ctx, out.draft, all, change.Hotel)
	if err != nil {
		return err
	}
	cases, err := loadCaseNews(ctx, out, change)
	if err != nil {
		return err
	}

	for i := range all {
		cases.announceClosed(&all[i], slices.Contains(covering, &all[i]))
	}
	for _, to := range covering {
		if err := cases.announceOpen(ctx, to); err != nil {
			return err
		}
		if !to.FindingEvents {
			continue
		}
		if err := announceFindings(ctx, out, to, change); err != nil {
			return err
		}
	}
	return cases.save()
}

// announceFindings gives a destination one opening event for each finding that meets its rule, and a closing
// one after it. The opening deliveries are themselves the record of what it has been told.
func announceFindings(ctx context.Context, out *outbox, to *storedDestination, change Change) error {
	var known []ident.ID
	for _, entry := range change.Findings {
		if !entry.IsNew() {
			known = append(known, entry.ID)
		}
	}

	type toldEvent struct {
		finding ident.ID
		event   payload.Event
	}
	columns := func(t *toldEvent) []any { return []any{&t.finding, &t.event} }

	// The "+ 0" makes the planner use the findings' index, and not walk all of the receiver's deliveries.
	rows, err := store.All(ctx, out.draft, change.Hotel.Scope(), columns,
		`SELECT finding_id, event FROM deliveries WHERE finding_id = ANY($1) AND receiver_id + 0 = $2 AND `+inScope,
		store.AnyOf(known), to.ID)
	if err != nil {
		return fmt.Errorf("asking which findings a destination knows: %w", err)
	}
	told := map[toldEvent]bool{}
	for _, row := range rows {
		told[row] = true
	}

	criteria := to.criteriaAt(change.Hotel)
	for _, entry := range change.Findings {
		opened := told[toldEvent{finding: entry.ID, event: payload.DisparityOpened}]
		closed := told[toldEvent{finding: entry.ID, event: payload.DisparityClosed}]

		switch {
		case !opened && criteria.Wants(entry.Finding.Finding, change.At):
			out.add(to.key(), payload.DisparityOpened, eventSubject{findingID: entry.ID})
		case opened && !closed && entry.Status != parity.Open:
			out.add(to.key(), payload.DisparityClosed, eventSubject{findingID: entry.ID})
		}
	}
	return nil
}
