package alert

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert/payload"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/store"
)

// Failures selects among the failed deliveries that an actor reaches. A zero field does not narrow them.
type Failures struct {
	Hotel       ident.ID
	Destination ident.ID
	Failure     Failure
	Since       chrono.Instant // those that failed at or after this time
}

func (s *Service) whereFailed(ctx context.Context, actor account.Actor, which Failures) (store.Where, error) {
	where, err := s.reachedBy(ctx, actor)
	if err != nil {
		return store.Where{}, err
	}

	where.And("status = 'failed'")
	where.AndIf(which.Hotel != 0, "hotel_id = ?", which.Hotel)
	where.AndIf(which.Destination != 0, "destination_id = ?", which.Destination)
	where.AndIf(which.Failure != "", "failure = ?", which.Failure)
	where.AndIf(which.Since != 0, "finished_at >= ?", which.Since)
	return where, nil
}

// newSeries is the part of an UPDATE that gives a failed delivery five more attempts.
const newSeries = `status = 'pending', failure = '', retried_at = attempts, finished_at = 0, catch_up_at = 0`

// Retry starts a new series of attempts, with the same id, for a delivery that failed. Any other is left as
// it is. If its finding or case has closed meanwhile, it is cancelled, and the result says so.
func (s *Service) Retry(ctx context.Context, actor account.Actor, id ident.ID) (Delivery, error) {
	delivery, err := s.Get(ctx, actor, id)
	if err != nil {
		return Delivery{}, err
	}
	if err := actor.Require(account.Admin); err != nil {
		return Delivery{}, err
	}

	where, err := s.whereFailed(ctx, actor, Failures{})
	if err != nil {
		return Delivery{}, err
	}
	where.And("id = ?", delivery.ID)
	if _, err := s.retry(ctx, actor.Scope(), where); err != nil {
		return Delivery{}, err
	}
	return s.Get(ctx, actor, id)
}

// Retried counts what became of the failures that were retried.
type Retried struct {
	Retried   int `json:"retried" doc:"Started again."`
	Cancelled int `json:"cancelled" doc:"Not sent, since their findings or cases have closed."`
}

// RetryHotel is RetryAll for one hotel's deliveries that failed at or after a time.
func (s *Service) RetryHotel(
	ctx context.Context, actor account.Actor, hotelID ident.ID, since chrono.Instant,
) (Retried, error) {
	if _, err := hotel.Find(ctx, s.DB, actor, account.Admin, hotelID); err != nil {
		return Retried{}, err
	}
	return s.RetryAll(ctx, actor, Failures{Hotel: hotelID, Since: since})
}

// RetryAll is Retry for each failure that a selection takes.
func (s *Service) RetryAll(ctx context.Context, actor account.Actor, which Failures) (Retried, error) {
	if err := actor.Require(account.Admin); err != nil {
		return Retried{}, err
	}

	where, err := s.whereFailed(ctx, actor, which)
	if err != nil {
		return Retried{}, err
	}
	return s.retry(ctx, actor.Scope(), where)
}

// retry goes a page at a time, so that no transaction is long. The sender's next poll finds the rows.
func (s *Service) retry(ctx context.Context, scope store.Scope, where store.Where) (Retried, error) {
	var total Retried
	page := store.Page{Limit: store.MaxLimit}
	for {
		failed, err := deliveries.List(ctx, s.DB, scope, where, store.Order{}, page)
		if err != nil {
			return total, fmt.Errorf("listing the deliveries to retry: %w", err)
		}

		retried, err := s.retryPage(ctx, scope, failed.Items)
		if err != nil {
			return total, err
		}
		total.Retried += retried.Retried
		total.Cancelled += retried.Cancelled

		if failed.Next == nil {
			return total, nil
		}
		page.Cursor = *failed.Next
	}
}

func (s *Service) retryPage(ctx context.Context, scope store.Scope, failed []Delivery) (Retried, error) {
	current, outdated, err := splitOutdated(ctx, s.DB, scope, failed)
	if err != nil {
		return Retried{}, err
	}

	const stillFailed = ` WHERE id = ANY($1) AND status = 'failed' AND account_id = $account`
	restarted, err := s.DB.Exec(ctx, scope,
		`UPDATE deliveries SET `+newSeries+`, due_at = $2, failing_since = 0`+stillFailed,
		store.AnyOf(current), s.Now())
	if err != nil {
		return Retried{}, fmt.Errorf("retrying deliveries: %w", err)
	}

	cancelled, err := s.DB.Exec(ctx, scope,
		`UPDATE deliveries SET status = 'cancelled', failure = '', catch_up_at = 0, finished_at = $2`+stillFailed,
		store.AnyOf(outdated), s.Now())
	if err != nil {
		return Retried{}, fmt.Errorf("cancelling deliveries: %w", err)
	}
	return Retried{Retried: int(restarted), Cancelled: int(cancelled)}, nil
}

// splitOutdated sets apart the deliveries that would report an undercut which is no longer open.
func splitOutdated(
	ctx context.Context, q store.Querier, scope store.Scope, all []Delivery,
) (current, outdated []ident.ID, err error) {
	var findingIDs, caseIDs []ident.ID
	for _, d := range all {
		findingIDs = append(findingIDs, d.Finding)
		caseIDs = append(caseIDs, d.Case)
	}

	openFindings, err := finding.StillOpen(ctx, q, scope, findingIDs)
	if err != nil {
		return nil, nil, err
	}
	openCases, err := casesStillOpen(ctx, q, scope, caseIDs)
	if err != nil {
		return nil, nil, err
	}
	isOpen := setOf(append(openFindings, openCases...))

	for _, d := range all {
		if reportsUndercut(d.Event) && !isOpen[d.Finding] && !isOpen[d.Case] {
			outdated = append(outdated, d.ID)
		} else {
			current = append(current, d.ID)
		}
	}
	return current, outdated, nil
}

func casesStillOpen(ctx context.Context, q store.Querier, scope store.Scope, ids []ident.ID) ([]ident.ID, error) {
	cases, err := finding.CasesByIDs(ctx, q, scope, ids)
	if err != nil {
		return nil, err
	}

	var open []ident.ID
	for _, c := range cases {
		if c.Status() == finding.CaseOpen {
			open = append(open, c.ID)
		}
	}
	return open, nil
}

// reportsUndercut is true of the events that are worth sending only while their finding or case is open.
func reportsUndercut(event payload.Event) bool {
	return event == payload.DisparityOpened || event == payload.CaseOpened || event == payload.CaseWorsened
}

func setOf(ids []ident.ID) map[ident.ID]bool {
	set := make(map[ident.ID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
