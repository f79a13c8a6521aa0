package alert

import (
	"context"
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/mail"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/store"
)

// caseSummary is what a case event says of its case.
type caseSummary struct {
	findings int
	nights   []chrono.Date // in order, each once
	trust    parity.Trust  // the highest
	leastGap money.Percent
	widest   *parity.Finding

	cause    cause.Guess           // of an open case
	endedAs  parity.Status         // of a closed case: how its last finding ended
	closings map[parity.Status]int // and how all of them did
}

// summarise reads a case as it is now. It speaks of the findings that the receiver trusts.
func (s *Sender) summarise(ctx context.Context, to *receiver, d *dueDelivery) (*caseSummary, error) {
	load := finding.OpenInCase
	if d.event == payload.CaseClosed {
		load = finding.OfCase
	}
	findings, err := load(ctx, s.DB, store.HotelsScope(to.account, d.hotel.ID), d.caseID)
	if err != nil {
		return nil, err
	}
	if len(findings) == 0 {
		return nil, errors.New("the case has just closed") // the next attempt cancels the delivery
	}
	slices.SortFunc(findings, func(a, b finding.Finding) int { return a.Stay.Compare(b.Stay) })

	summary := summaryOf(trustedOrAll(findings, to.minTrust))
	if d.event == payload.CaseClosed {
		summary.noteEnding(findings)
		return summary, nil
	}

	// The cause goes by every open finding, so that it agrees with the case's page.
	summary.cause = cause.Of(trustedOrAll(findings, parity.SeenOnce))
	return summary, nil
}

func trustedOrAll(findings []finding.Finding, minTrust parity.Trust) []*parity.Finding {
	var trusted, all []*parity.Finding
	for _, f := range findings {
		all = append(all, f.Finding)
		if f.Latest.Trust >= minTrust {
			trusted = append(trusted, f.Finding)
		}
	}

	if len(trusted) == 0 {
		return all
	}
	return trusted
}

// summaryOf takes at least one finding, in the order of their stays.
func summaryOf(findings []*parity.Finding) *caseSummary {
	summary := &caseSummary{findings: len(findings), widest: findings[0], leastGap: findings[0].Latest.DeltaPct()}
	for _, f := range findings {
		gap := f.Latest.DeltaPct()
		if gap > summary.widest.Latest.DeltaPct() {
			summary.widest = f
		}
		summary.leastGap = min(summary.leastGap, gap)
		summary.trust = max(summary.trust, f.Latest.Trust)
		summary.nights = append(summary.nights, f.Stay.Date)
	}

	summary.nights = slices.Compact(summary.nights)
	return summary
}

func (s *caseSummary) noteEnding(findings []finding.Finding) {
	// A case that was resumed before this event went out has open findings again; it had been dismissed.
	s.endedAs = parity.Dismissed
	s.closings = map[parity.Status]int{}

	var lastClosedAt chrono.Instant
	for _, f := range findings {
		if f.Status == parity.Open {
			continue
		}
		s.closings[f.Status]++
		if f.ClosedAt >= lastClosedAt {
			s.endedAs, lastClosedAt = f.Status, f.ClosedAt
		}
	}
}

func caseEvent(d *dueDelivery, summary *caseSummary, links mail.Links) *payload.CaseEvent {
	widest := summary.widest
	prices := widest.Latest.Prices()

	event := &payload.CaseEvent{
		Event:         d.event,
		ID:            d.id,
		CaseID:        d.caseID,
		Hotel:         d.hotel,
		Seller:        string(widest.Seller),
		SellerName:    widest.Seller.Name(),
		Trust:         summary.trust.String(),
		FindingCount:  summary.findings,
		NightCount:    len(summary.nights),
		FirstStayDate: summary.nights[0],
		LastStayDate:  summary.nights[len(summary.nights)-1],
		MinDeltaPct:   summary.leastGap,
		MaxDeltaPct:   widest.Latest.DeltaPct(),
		Widest: payload.WidestGap{
			DisparityID: widest.ID,
			StayDate:    widest.Stay.Date,
			Nights:      widest.Stay.Nights,
			Occupancy:   widest.Stay.Occupancy,
			Trust:       widest.Latest.Trust.String(),
			Currency:    string(prices.Direct.Currency),
			DirectPrice: int64(prices.Direct.Minor),
			SellerPrice: int64(prices.Seller.Minor),
			Delta:       int64(prices.Gap.Minor),
		},
		URL: links.Case(d.caseID),
	}

	if d.event == payload.CaseClosed {
		event.CloseReason = summary.endedAs.String()
		return event
	}
	event.Cause = string(summary.cause.Cause)
	event.CauseLabel = summary.cause.Label
	event.NextStep = summary.cause.NextStep
	return event
}
