package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

const (
	attemptsInSeries = 5
	resentWithin     = 30 * time.Second
)

func (r *result) verify(ctx context.Context, l *load, to *receiver) error {
	to.mutex.Lock()
	defer to.mutex.Unlock()

	r.acknowledged = l.acknowledged.Load()
	r.refusals = l.refusals
	r.requests = to.requests
	r.expect(to.unsound == 0, "%d requests had a wrong signature or body", to.unsound)

	for _, hotel := range l.hotels {
		findings, err := rig.List[api.Finding](ctx, l.client(0), hotel+"/findings")
		if err != nil {
			return err
		}
		deliveries, err := rig.List[alert.Delivery](ctx, l.client(0), hotel+"/deliveries")
		if err != nil {
			return err
		}

		r.verifyChecks(hotel, l.posted, findings)
		r.verifyEvents(findings, deliveries, to.events)
	}
	r.expect(len(to.events) == 0, "the receiver got %d ids that are no stored delivery's", len(to.events))
	return nil
}

func (r *result) verifyChecks(hotel string, all []posted, findings []api.Finding) {
	r.findings += len(findings)
	byStay := map[parity.Stay][]api.Finding{}
	for _, f := range findings {
		byStay[f.Stay] = append(byStay[f.Stay], f)
	}

	for _, p := range all {
		if p.hotel != hotel {
			continue
		}

		found := byStay[p.stay]
		r.expect(len(found) > 0 || !p.opened, "%s lost the acknowledged check of %v", hotel, p.stay)
		r.expect(len(found) == 0 || len(found) == sellersPerCheck,
			"%s has %d findings for %v, so a check was stored in part or twice", hotel, len(found), p.stay)
		for _, f := range found {
			r.expect(f.Status == parity.Fixed || !p.fixed,
				"an acknowledged check fixed %s, but it is %s", f.ID, f.Status)
		}
	}
}

// announcement is one kind of event about one finding or case.
type announcement struct {
	event payload.Event
	about ident.ID
}

// verifyEvents takes the events that it accounts for out of unclaimed.
func (r *result) verifyEvents(findings []api.Finding, deliveries []alert.Delivery, unclaimed map[ident.ID]*received) {
	// Each finding opens once. So does each case, and it closes once if it has no open finding.
	wanted := map[announcement]bool{}
	isOpen := map[ident.ID]bool{}
	for _, f := range findings {
		wanted[announcement{event: payload.DisparityOpened, about: f.ID}] = true
		wanted[announcement{event: payload.CaseOpened, about: f.Case}] = true
		if f.Status == parity.Open {
			isOpen[f.ID] = true
			isOpen[f.Case] = true
		}
	}
	r.cases += len(wanted) - len(findings)
	for _, f := range findings {
		if !isOpen[f.Case] {
			wanted[announcement{event: payload.CaseClosed, about: f.Case}] = true
		}
	}

	for _, d := range deliveries {
		if d.Event == payload.WebhookTest {
			continue
		}

		about := cmp.Or(d.Finding, d.Case)
		said := announcement{event: d.Event, about: about}
		r.expect(wanted[said], "delivery %s, %s of %s, is one too many", d.ID, d.Event, about)
		delete(wanted, said)

		r.verifyEnding(d, isOpen[about])
		r.verifyRequests(d, unclaimed[d.ID])
		delete(unclaimed, d.ID)
	}
	r.expect(len(wanted) == 0, "%d events were never queued: %v", len(wanted), wanted)
}

// verifyEnding allows a failure only where the receiver refused for good. Any other must have been caught up.
func (r *result) verifyEnding(d alert.Delivery, subjectIsOpen bool) {
	r.endings[strings.TrimSpace(fmt.Sprint(d.Status, " ", d.Failure))]++

	last := d.LastAttempt()
	refusedForGood := last != nil && last.StatusCode == http.StatusGone
	r.expect(d.Status != alert.Pending, "delivery %s never ended", d.ID)
	r.expect(d.Status != alert.Failed || refusedForGood,
		"delivery %s failed as %q, and was not caught up", d.ID, d.Failure)
	r.expect(d.Status != alert.Cancelled || !subjectIsOpen, "delivery %s is cancelled, but its subject is open", d.ID)

	refusedForNow := slices.ContainsFunc(d.Log, func(a alert.Attempt) bool {
		return a.StatusCode == http.StatusTooManyRequests
	})
	if d.Status == alert.Delivered && (refusedForNow || d.Attempts > attemptsInSeries) {
		r.caughtUp++
	}
}

// verifyRequests holds a delivery's log against what the receiver got, which is nil if that was nothing.
func (r *result) verifyRequests(d alert.Delivery, got *received) {
	r.expect(d.Status != alert.Delivered || got != nil && got.accepted,
		"delivery %s is delivered, but the receiver never accepted it", d.ID)
	if got != nil {
		r.expect(got.Event == d.Event && cmp.Or(got.Finding, got.Case) == cmp.Or(d.Finding, d.Case),
			"delivery %s was sent as %+v", d.ID, got.subject)
		r.expect(got.requests <= d.Attempts,
			"delivery %s counts %d attempts, and was sent %d times", d.ID, d.Attempts, got.requests)
	}

	inSeries := 0
	for i, attempt := range d.Log[:max(len(d.Log)-1, 0)] {
		r.expect(attempt.StatusCode != http.StatusGone, "delivery %s was sent again after a refusal for good", d.ID)

		// After a series has ended, the next attempt waits to catch up.
		inSeries++
		if inSeries == attemptsInSeries || attempt.StatusCode == http.StatusTooManyRequests {
			inSeries = 0
			continue
		}

		if strings.HasPrefix(attempt.Problem, "interrupted") {
			wait := d.Log[i+1].StartedAt.Sub(attempt.StartedAt)
			r.resentAfter = append(r.resentAfter, wait)
			r.expect(wait <= resentWithin, "delivery %s was interrupted, and sent again only after %s", d.ID, wait)
		}
	}
}

func (r *result) verifyLogs(logs string, secrets ...string) {
	for _, secret := range secrets {
		r.expect(!strings.Contains(logs, secret), "a log shows the secret %s", secret)
	}
}
