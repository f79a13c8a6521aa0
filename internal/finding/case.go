package finding

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Case is one seller's open findings with a like gap: most often one promotion, seen on many nights.
type Case struct {
	ID           ident.ID
	Hotel        ident.ID
	Seller       parity.Channel
	GapPct       money.Percent // the gap that its findings are like
	Gap          money.Minor
	OpenedAt     chrono.Instant
	OpenFindings int

	// Through this day, every finding that joins is dismissed at once.
	DismissedUntil chrono.Date
	DismissedBy    string
	DismissReason  string
}

// Cases reads cases. Whoever uses it answers for staying within an account.
var Cases = store.Table[Case]{
	Name: "cases", Select: "id, hotel_id, seller, gap_pct, gap_cents, opened_at, open_findings, dismissed_until, dismissed_by, dismiss_reason",
	Columns: func(c *Case) []any {
		return []any{&c.ID, &c.Hotel, &c.Seller, &c.GapPct, &c.Gap, &c.OpenedAt, &c.OpenFindings, &c.DismissedUntil, &c.DismissedBy, &c.DismissReason}
	},
	ID: func(c *Case) ident.ID { return c.ID },
}

// IsLive is the condition that findings can still join a case. It is spelt as its index is.
const IsLive = `(open_findings > 0 OR dismissed_until > 0)`

// Case finds one of the actor's cases.
func (s *Service) Case(ctx context.Context, actor account.Actor, id ident.ID) (Case, error) {
	c, err := Cases.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND `+InAccount, id, actor.Account)
	if err != nil {
		return Case{}, store.OrMissing(err, "case")
	}
	return c, actor.Require(account.Member)
}

// distance is how far an undercut's gap is from the case's, and whether it is still like it: the same
// sum, or within two points or, as resellers' wide margins vary more, a fifth of the case's percentage.
func (c *Case) distance(u *parity.Undercut) (money.Percent, bool) {
	distance := max(u.DeltaPct()-c.GapPct, c.GapPct-u.DeltaPct())
	return distance, distance <= max(2*money.Point, c.GapPct/5) || u.Delta() == c.Gap
}
