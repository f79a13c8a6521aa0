package alert

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// How long a delivery is put off before it is looked at again.
const (
	waitForEarlierEvent = time.Second
	waitForExchangeRate = 30 * time.Second
)

// turn is what the order of events allows a delivery.
type turn int

const (
	goAhead turn = iota
	wait         // for an earlier event about the same thing
	drop         // it would be untrue, or make no sense to its receiver
)

// decide reports whether a due delivery may go out. If not, it ends the delivery or puts it off.
func (c *claim) decide(ctx context.Context, to *receiver, d *dueDelivery) (bool, error) {
	turn, err := c.turnOf(ctx, to, d)
	if err != nil {
		return false, err
	}
	failure := obstacle(to, d)

	switch {
	case turn == drop || to.deleted:
		c.end(d, outcome{status: Cancelled})
	case turn == wait:
		c.postponed.Add(d.id, c.now.Add(waitForEarlierEvent))
	case failure == Unreachable:
		c.end(d, failedForNow(d, failure, c.now, 0))
	case failure != "":
		c.end(d, outcome{status: Failed, failure: failure})
	case d.event == payload.DisparityOpened && !hasEuroPrices(d.finding):
		c.postponed.Add(d.id, c.now.Add(waitForExchangeRate))
	default:
		return true, nil
	}
	return false, nil
}

func (c *claim) end(d *dueDelivery, result outcome) {
	c.noteInterruption(d)
	c.ended.Add(d.id, result.status, result.failure, c.now, result.failingSince, result.catchUpAt)
}

// obstacle is why a delivery cannot be attempted, if it cannot.
func obstacle(to *receiver, d *dueDelivery) Failure {
	switch {
	case !to.enabled && d.event != payload.WebhookTest:
		return NoWebhookSet
	case to.unusable != "":
		return to.unusable
	case d.attemptsInSeries() >= maxAttempts:
		return Unreachable // its last attempt was cut short
	}
	return ""
}

func (c *claim) turnOf(ctx context.Context, to *receiver, d *dueDelivery) (turn, error) {
	switch {
	case d.findingID != 0 && d.finding == nil:
		return drop, nil
	case d.event == payload.DisparityOpened && d.finding.Status != parity.Open:
		return drop, nil
	case d.event == payload.DisparityClosed:
		return c.turnOfClosedFinding(ctx, to, d)
	case d.caseID != 0:
		return c.turnOfCaseEvent(ctx, to, d)
	}
	return goAhead, nil
}

func (c *claim) turnOfClosedFinding(ctx context.Context, to *receiver, d *dueDelivery) (turn, error) {
	if d.finding.Status == parity.Open {
		return drop, nil
	}

	openings, err := deliveries.All(ctx, c.tx, store.Unscoped,
		`WHERE finding_id = $1 AND event = $2 AND receiver_id = $3`, d.findingID, payload.DisparityOpened, to.id)
	if err != nil {
		return drop, fmt.Errorf("loading a finding's opening event: %w", err)
	}
	return turnOfClosing(openings), nil
}

// turnOfClosing keeps a closing event behind the earlier ones, and drops it if none of them got through.
func turnOfClosing(earlier []Delivery) turn {
	switch {
	case slices.ContainsFunc(earlier, isPending):
		return wait
	case len(earlier) == 0: // they were pruned long after they went out
		return goAhead
	case slices.ContainsFunc(earlier, mayHaveArrived):
		return goAhead
	}
	return drop
}

func (c *claim) turnOfCaseEvent(ctx context.Context, to *receiver, d *dueDelivery) (turn, error) {
	if reportsUndercut(d.event) && !d.caseIsOpen {
		return drop, nil
	}

	history, err := deliveries.All(ctx, c.tx, store.Unscoped,
		`WHERE case_id = $1 AND receiver_id = $2 ORDER BY created_at, id`, d.caseID, to.id)
	if err != nil {
		return drop, fmt.Errorf("loading a case's events: %w", err)
	}
	position := slices.IndexFunc(history, func(other Delivery) bool { return other.ID == d.id })
	earlier, later := history[:position], history[position+1:]

	// A case that is resumed opens again, and that outdates all that was to be said of it before.
	if slices.ContainsFunc(later, isCaseOpening) {
		return drop, nil
	}
	if d.event == payload.CaseClosed {
		return turnOfClosing(earlier), nil
	}

	// A message that has yet to be written will have the wider gap, and people need not read it twice.
	if d.event == payload.CaseWorsened && to.gathers() && slices.ContainsFunc(earlier, isUnwrittenNews) {
		return drop, nil
	}
	if slices.ContainsFunc(earlier, isPending) {
		return wait, nil
	}
	if d.event == payload.CaseWorsened {
		return c.turnOfWorsening(earlier), nil
	}
	return goAhead, nil
}

// turnOfWorsening sends a failed opening event again in its place, since that will carry the wider gap.
func (c *claim) turnOfWorsening(earlier []Delivery) turn {
	for _, event := range slices.Backward(earlier) {
		if !isCaseOpening(event) {
			continue
		}
		if event.Status != Failed {
			return goAhead
		}
		c.restarted.Add(event.ID)
		return drop
	}
	return goAhead
}

func isPending(d Delivery) bool { return d.Status == Pending }

// isUnwrittenNews is true of an opening or a worsening that waits for an attempt, and is not in flight.
func isUnwrittenNews(d Delivery) bool {
	return reportsUndercut(d.Event) && isPending(d) && d.NextAt != 0
}

func isCaseOpening(d Delivery) bool { return d.Event == payload.CaseOpened }

func mayHaveArrived(d Delivery) bool { return slices.ContainsFunc(d.Log, Attempt.mayHaveArrived) }
