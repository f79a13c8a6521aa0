package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

const (
	maxAttempts  = 5
	resentWithin = 30 * time.Second
	settleWithin = 3 * time.Minute // the longest wait between two attempts is two
	maxBroken    = 20
)

type result struct {
	kills, crashes int
	took           time.Duration
	acknowledged   int64
	refusals       map[int]int
	findings       int
	requests       int
	endings        map[string]int
	resentAfter    []time.Duration // from the start of each interrupted attempt to that of the next
	brokenCount    int
	broken         error
}

func (r *result) expect(holds bool, format string, args ...any) {
	if holds {
		return
	}
	if r.brokenCount++; r.brokenCount <= maxBroken {
		r.broken = errors.Join(r.broken, fmt.Errorf(format, args...))
	}
}

func (r *result) verify(ctx context.Context, l *load, to *receiver) error {
	client := l.client(0)
	settling, cancel := context.WithTimeout(ctx, settleWithin)
	defer cancel()
	for _, hotel := range l.hotels {
		_ = until(settling, 100*time.Millisecond, func() bool { // what is still pending is reported below
			pending, err := rig.Call[store.List[alert.Delivery]](ctx, client, "GET", hotel+"/deliveries?status=pending&limit=1", nil)
			return err == nil && len(pending.Items) == 0
		})
	}
	to.mu.Lock()
	defer to.mu.Unlock()
	r.acknowledged, r.refusals, r.requests, r.endings = l.acknowledged.Load(), l.refusals, to.requests, map[string]int{}
	r.expect(to.unsound == 0, "%d requests had a wrong signature or body", to.unsound)
	for _, hotel := range l.hotels {
		findings, err := rig.List[api.Finding](ctx, client, hotel+"/findings")
		if err != nil {
			return err
		}
		deliveries, err := rig.List[alert.Delivery](ctx, client, hotel+"/deliveries")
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
		r.expect(len(found) == 0 || len(found) == len(sellers), "%s has %d findings for %v, so a check was stored in part or twice", hotel, len(found), p.stay)
		for _, f := range found {
			r.expect(f.Status == parity.Fixed || !p.fixed, "an acknowledged check fixed finding %s, but it is %s", f.ID, f.Status)
		}
	}
}

// verifyEvents takes the events that it accounts for out of received.
func (r *result) verifyEvents(findings []api.Finding, deliveries []alert.Delivery, received map[ident.ID]*event) {
	ofFinding := map[ident.ID][]alert.Delivery{}
	for _, d := range deliveries {
		ofFinding[d.Finding] = append(ofFinding[d.Finding], d)
	}
	for _, f := range findings {
		r.expect(len(ofFinding[f.ID]) == 1, "finding %s has %d deliveries", f.ID, len(ofFinding[f.ID]))
		for _, d := range ofFinding[f.ID] {
			got := received[d.ID]
			if got == nil {
				got = &event{finding: f.ID}
			}
			delete(received, d.ID)
			r.verifyDelivery(d, f, got)
		}
	}
}

func (r *result) verifyDelivery(d alert.Delivery, f api.Finding, got *event) {
	r.endings[strings.TrimSpace(fmt.Sprint(d.Status, " ", d.Failure))]++
	r.expect(d.Status != alert.Pending, "delivery %s never ended", d.ID)
	r.expect(d.Status != alert.Delivered || got.accepted, "delivery %s is delivered, but the receiver never accepted it", d.ID)
	r.expect(d.Status != alert.Cancelled || f.Status != parity.Open, "delivery %s is cancelled, but its finding is open", d.ID)
	r.expect(d.Status != alert.Failed || d.Failure == alert.Rejected || d.Attempts == maxAttempts, "delivery %s failed as %q after %d attempts", d.ID, d.Failure, d.Attempts)
	r.expect(got.finding == f.ID, "delivery %s was sent for another finding", d.ID)
	r.expect(got.requests <= d.Attempts && d.Attempts <= maxAttempts, "delivery %s counts %d attempts, and was sent %d times", d.ID, d.Attempts, got.requests)
	for i := 1; i < len(d.Log); i++ {
		if before := d.Log[i-1]; strings.HasPrefix(before.Problem, "interrupted") {
			wait := d.Log[i].StartedAt.Sub(before.StartedAt)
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

func (r *result) String() string {
	slowest := slices.Max(append(r.resentAfter, 0))
	return fmt.Sprintf(`  kills                         %d, and %d crashes of PostgreSQL, in %s
  checks acknowledged           %d
  checks not acknowledged       %v (by HTTP status; 0 is no answer)
  findings                      %d
  requests to the receiver      %d
  deliveries ended as           %v
  interrupted attempts resent   %d, the slowest %s after it began
  broken promises               %d
`, r.kills, r.crashes, r.took.Round(time.Second), r.acknowledged, r.refusals, r.findings, r.requests, r.endings, len(r.resentAfter), slowest.Round(100*time.Millisecond), r.brokenCount)
}
