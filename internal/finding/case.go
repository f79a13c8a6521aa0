package finding

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Case is one seller's findings at one hotel that opened with a like gap: most often one promotion, seen on
// many nights. A finding stays in its case for life.
type Case struct {
	ID           ident.ID
	Hotel        ident.ID
	Seller       parity.Channel
	OpenedAt     chrono.Instant
	OpeningGap   parity.CaseGap // that of its first finding
	OpenFindings int
	Summary      CaseSummary
	Dismissal    Dismissal // zero unless the case is dismissed

	Owner       ident.ID // a user, or zero
	FollowUp    chrono.Date
	TestBooking string // a booking's reference
	NoteCount   int
}

// CaseStatus says whether a case needs work.
type CaseStatus string

// The statuses of a case.
const (
	CaseOpen      CaseStatus = "open"
	CaseDismissed CaseStatus = "dismissed"
	CaseClosed    CaseStatus = "closed" // its findings have all closed
)

// Status follows from the case's open findings and its dismissal.
func (c Case) Status() CaseStatus {
	switch {
	case c.OpenFindings > 0:
		return CaseOpen
	case c.Dismissal.Until != 0:
		return CaseDismissed
	default:
		return CaseClosed
	}
}

// IsDue reports that the case's follow-up date has come.
func (c Case) IsDue(today chrono.Date) bool {
	return c.FollowUp != 0 && c.FollowUp <= today
}

// The conditions that select cases by status. Findings can join a live case. The indexes of live and of open
// cases are only used by a query that spells the condition exactly so.
const (
	isLive      = `(open_findings > 0 OR dismissed_until > 0)`
	isOpen      = `open_findings > 0`
	isDismissed = isLive + ` AND open_findings = 0`
	isClosed    = `NOT ` + isLive
)

var caseTable = store.Table[Case]{
	Name: "cases",
	Select: `id, hotel_id, seller, opened_at, opening_gap_pct, opening_gap_minor, open_findings, summary,
		dismissed_until, dismissed_at, dismissed_by, dismiss_reason,
		coalesce(owner_id, 0), follow_up, test_booking, (SELECT count(*) FROM case_notes WHERE case_id = cases.id)`,
	Columns: func(c *Case) []any {
		return []any{
			&c.ID, &c.Hotel, &c.Seller, &c.OpenedAt, &c.OpeningGap.Pct, &c.OpeningGap.Amount,
			&c.OpenFindings, store.Packed(&c.Summary),
			&c.Dismissal.Until, &c.Dismissal.At, &c.Dismissal.By, &c.Dismissal.Reason,
			&c.Owner, &c.FollowUp, &c.TestBooking, &c.NoteCount,
		}
	},
	ID: func(c *Case) ident.ID { return c.ID },
}

// CasesByIDs loads cases, oldest first. An id that is unknown or out of scope is left out.
func CasesByIDs(ctx context.Context, q store.Querier, scope store.Scope, ids []ident.ID) ([]Case, error) {
	cases, err := caseTable.All(ctx, q, scope, `WHERE id = ANY($1) AND `+inScope+` ORDER BY id`, store.AnyOf(ids))
	if err != nil {
		return nil, fmt.Errorf("loading cases by id: %w", err)
	}
	return cases, nil
}

// Case finds one of the actor's cases.
func (s *Service) Case(ctx context.Context, actor account.Actor, id ident.ID) (Case, error) {
	return findCase(ctx, s.DB, actor, account.Viewer, id)
}

// findCase is how an operation on a case starts: one out of reach is missing, and a lesser role is refused.
func findCase(ctx context.Context, q store.Querier, actor account.Actor, role account.Role, id ident.ID) (Case, error) {
	found, err := CasesByIDs(ctx, q, actor.Scope(), []ident.ID{id})
	if err != nil {
		return Case{}, err
	}
	if len(found) == 0 {
		return Case{}, fault.Missing("case")
	}
	if err := actor.Require(role); err != nil {
		return Case{}, err
	}
	return found[0], nil
}
