package alert

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// worseBy is how far a case's widest gap must pass the last one told, for case.worsened.
const worseBy = 5 * money.Point

// announcedCase is a case that a destination has heard of, and has not heard the end of.
type announcedCase struct{ caseID, destination ident.ID }

// caseNews works out the case events of one change.
type caseNews struct {
	out     *outbox
	change  Change
	changed map[ident.ID][]*parity.Finding  // by case
	open    map[ident.ID][]*parity.Finding  // all of a case's open findings, once they have been needed
	toldGap map[announcedCase]money.Percent // the widest gap that was last told

	told, ended store.Batch
}

func loadCaseNews(ctx context.Context, out *outbox, change Change) (*caseNews, error) {
	news := &caseNews{
		out:     out,
		change:  change,
		changed: map[ident.ID][]*parity.Finding{},
		open:    map[ident.ID][]*parity.Finding{},
		toldGap: map[announcedCase]money.Percent{},
	}
	for _, entry := range change.Findings {
		news.changed[entry.Case] = append(news.changed[entry.Case], entry.Finding.Finding)
	}

	type row struct {
		announcedCase
		gap money.Percent
	}
	columns := func(r *row) []any { return []any{&r.caseID, &r.destination, &r.gap} }
	keep := func(r *row) error {
		news.toldGap[r.announcedCase] = r.gap
		return nil
	}

	caseIDs := slices.AppendSeq(slices.Clone(change.ClosedCases), maps.Keys(news.changed))
	err := store.Each(ctx, out.draft, change.Hotel.Scope(), columns, keep, `
		SELECT case_id, destination_id, told_gap FROM announced_cases
		WHERE hotel_id IN ($hotels) AND case_id = ANY($1)`, store.AnyOf(caseIDs))
	if err != nil {
		return nil, fmt.Errorf("loading the cases that were announced: %w", err)
	}
	return news, nil
}

// announceClosed ends each case that a destination has heard of, whatever its rule is by now. A webhook is told
// even if it no longer covers the hotel, so that no ticket is left open.
func (n *caseNews) announceClosed(to *storedDestination, coversHotel bool) {
	for _, caseID := range n.change.ClosedCases {
		if _, announced := n.toldGap[announcedCase{caseID: caseID, destination: to.ID}]; !announced {
			continue
		}

		n.ended.Add(n.change.Hotel.ID, caseID, to.ID)
		if coversHotel || to.Kind == Webhook {
			n.out.add(to.key(), payload.CaseClosed, eventSubject{caseID: caseID})
		}
	}
}

// announceOpen tells a destination of the cases that first meet its rule, and of those that have got worse.
func (n *caseNews) announceOpen(ctx context.Context, to *storedDestination) error {
	criteria := to.criteriaAt(n.change.Hotel)
	wantedNow := func(f *parity.Finding) bool { return criteria.Wants(f, n.change.At) }

	for _, caseID := range slices.Sorted(maps.Keys(n.changed)) {
		gap, wanted := widestGap(n.changed[caseID], wantedNow)
		toldGap, announced := n.toldGap[announcedCase{caseID: caseID, destination: to.ID}]
		isNews := wanted && (!announced || gap >= toldGap+worseBy)
		mayHaveBeenWrong := announced && n.change.Corrects
		if !isNews && !mayHaveBeenWrong {
			continue
		}

		// The event speaks of the whole case, so a wider gap on a night that has not changed is told too.
		open, err := n.openFindings(ctx, caseID)
		if err != nil {
			return err
		}
		gap, anyTrusted := widestGap(open, func(f *parity.Finding) bool { return f.Latest.Trust >= to.MinTrust })

		// A gap that was told by mistake must not hide a real worsening below it.
		if isNews || (anyTrusted && gap < toldGap) {
			n.told.Add(n.change.Hotel.ID, caseID, to.ID, gap)
		}

		switch {
		case isNews && announced:
			n.out.add(to.key(), payload.CaseWorsened, eventSubject{caseID: caseID})
		case isNews:
			n.out.add(to.key(), payload.CaseOpened, eventSubject{caseID: caseID})
		}
	}
	return nil
}

// openFindings is a case's open findings as they will be once the change is stored.
func (n *caseNews) openFindings(ctx context.Context, caseID ident.ID) ([]*parity.Finding, error) {
	if open, known := n.open[caseID]; known {
		return open, nil
	}
	stored, err := finding.OpenInCase(ctx, n.out.draft, n.change.Hotel.Scope(), caseID)
	if err != nil {
		return nil, err
	}

	var open []*parity.Finding
	isChanged := map[ident.ID]bool{}
	for _, f := range n.changed[caseID] {
		isChanged[f.ID] = true
		if f.Status == parity.Open {
			open = append(open, f)
		}
	}
	for _, f := range stored {
		if !isChanged[f.ID] {
			open = append(open, f.Finding)
		}
	}

	n.open[caseID] = open
	return open, nil
}

// widestGap is that of the findings which count, and whether any does.
func widestGap(findings []*parity.Finding, counts func(*parity.Finding) bool) (gap money.Percent, found bool) {
	for _, f := range findings {
		if counts(f) {
			gap, found = max(gap, f.Latest.DeltaPct()), true
		}
	}
	return gap, found
}

func (n *caseNews) save() error {
	err := n.out.draft.AddBatch(
		`DELETE FROM announced_cases WHERE hotel_id = $1 AND case_id = $2 AND destination_id = $3`, n.ended)
	if err != nil {
		return fmt.Errorf("forgetting closed cases: %w", err)
	}

	err = n.out.draft.AddBatch(`
		INSERT INTO announced_cases (hotel_id, case_id, destination_id, told_gap) VALUES ($1, $2, $3, $4)
		ON CONFLICT (hotel_id, case_id, destination_id) DO UPDATE SET told_gap = excluded.told_gap`, n.told)
	if err != nil {
		return fmt.Errorf("noting the cases that were announced: %w", err)
	}
	return nil
}
