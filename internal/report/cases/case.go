// Package cases is how users work on cases: the list with likely causes, owners and notes, and the
// evidence to send a seller. Findings are filed into cases by package finding, and dismissed by the monitor.
package cases

import (
	"context"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
	"github.com/stayparity/stayparity/internal/parity/seller"
	"github.com/stayparity/stayparity/internal/store"
)

// Service is the operations on cases.
type Service struct {
	DB       *store.DB
	Findings *finding.Service
	Now      chrono.Clock
}

// Status says whether a case needs work.
type Status string

// The statuses.
const (
	Open      Status = "open"
	Dismissed Status = "dismissed"
	Closed    Status = "closed" // its findings have all closed
)

// Case is one seller's findings with a like gap, summed up.
type Case struct {
	ID         ident.ID       `json:"id" doc:"A webhook's caseId."`
	Hotel      ident.ID       `json:"hotelId"`
	Seller     parity.Channel `json:"ota" example:"booking"`
	SellerName string         `json:"otaName" example:"Booking.com"`
	Status     Status         `json:"status" enum:"open,dismissed,closed"`
	OpenedAt   chrono.Instant `json:"openedAt"`
	Extent
	cause.Guess
	Group *CaseGroup `json:"group,omitzero" doc:"Other open cases that are probably the same leak."`

	OwnerID     ident.ID    `json:"ownerId,omitzero"`
	Owner       string      `json:"owner,omitzero" doc:"The owner's e-mail address."`
	FollowUp    chrono.Date `json:"followUp,omitzero"`
	FollowUpDue bool        `json:"followUpDue" doc:"The follow-up date is today or past, at the hotel."`
	TestBooking string      `json:"testBooking,omitzero" doc:"A test booking's reference."`
	NoteCount   int         `json:"noteCount"`

	DismissedUntil chrono.Date `json:"dismissedUntil,omitzero"`
	DismissedBy    string      `json:"dismissedBy,omitzero"`
	DismissReason  string      `json:"dismissReason,omitzero"`
}

// Extent is what some findings add up to.
type Extent struct {
	FindingCount int              `json:"findingCount" doc:"Its open findings; of a dismissed case, the coming stays dismissed; of a closed one, all its stays."`
	ByTrust      hotel.OpenCounts `json:"findingsByTrust"`
	Nights       int              `json:"nightCount"`
	EachNight    []chrono.Date    `json:"-"`
	FirstNight   chrono.Date      `json:"firstNight,omitzero"`
	LastNight    chrono.Date      `json:"lastNight,omitzero"`
	GapPct       money.Percent    `json:"deltaPct" doc:"The median gap, as a share of the hotel's price."`
	LeastGapPct  money.Percent    `json:"minDeltaPct"`
	MostGapPct   money.Percent    `json:"maxDeltaPct"`
	Gap          money.Minor      `json:"deltaEurMinor" doc:"The median gap in euro cents."`
	LastSeenAt   chrono.Instant   `json:"lastSeenAt,omitzero" doc:"The time of its newest evidence."`
}

// extentOf takes at least one finding, in order of stay.
func extentOf(findings []*parity.Finding) Extent {
	count := len(findings)
	e := Extent{FindingCount: count, FirstNight: findings[0].Stay.Date}
	shares, sums := make([]money.Percent, count), make([]money.Minor, count)
	for i, f := range findings {
		e.ByTrust.Add(f.Latest.Trust, 1)
		if f.Stay.Date != e.LastNight {
			e.Nights, e.EachNight = e.Nights+1, append(e.EachNight, f.Stay.Date)
		}
		e.LastNight, e.LastSeenAt = f.Stay.Date, max(e.LastSeenAt, f.Latest.At)
		shares[i], sums[i] = f.Latest.DeltaPct(), f.Latest.Delta()
	}
	slices.Sort(shares)
	slices.Sort(sums)
	e.LeastGapPct, e.GapPct, e.MostGapPct, e.Gap = shares[0], shares[count/2], shares[count-1], sums[count/2]
	return e
}

var table = store.Table[Case]{
	Name: "cases",
	Select: `id, hotel_id, seller, opened_at, CASE WHEN open_findings > 0 THEN 'open' WHEN dismissed_until > 0 THEN 'dismissed' ELSE 'closed' END,
		coalesce(owner_id, 0), coalesce((SELECT email FROM users WHERE users.id = owner_id), ''), follow_up, test_booking,
		(SELECT count(*) FROM case_notes WHERE case_id = cases.id), dismissed_until, dismissed_by, dismiss_reason`,
	Columns: func(c *Case) []any {
		return []any{&c.ID, &c.Hotel, &c.Seller, &c.OpenedAt, &c.Status, &c.OwnerID, &c.Owner, &c.FollowUp, &c.TestBooking,
			&c.NoteCount, &c.DismissedUntil, &c.DismissedBy, &c.DismissReason}
	},
	ID: func(c *Case) ident.ID { return c.ID },
}

// Get finds one of the actor's cases.
func (s *Service) Get(ctx context.Context, actor account.Actor, id ident.ID) (Case, error) {
	c, _, _, err := s.get(ctx, actor, id)
	return c, err
}

func (s *Service) get(ctx context.Context, actor account.Actor, id ident.ID) (Case, hotel.Hotel, []*parity.Finding, error) {
	c, err := table.One(ctx, s.DB, store.Unscoped, `WHERE id = $1 AND `+finding.InAccount, id, actor.Account)
	if err != nil {
		return Case{}, hotel.Hotel{}, nil, store.OrMissing(err, "case")
	}
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, c.Hotel)
	if err != nil {
		return Case{}, h, nil, err
	}
	one := []Case{c}
	findings, err := s.sumUp(ctx, h, one)
	return one[0], h, findings[id], err
}

// sumUp completes a hotel's cases from their findings, and returns those.
func (s *Service) sumUp(ctx context.Context, h hotel.Hotel, cases []Case) (byCase, error) {
	today := h.Today(s.Now())
	findings, groups, err := s.findingsOf(ctx, h.ID, cases, today)
	for i := range cases {
		c := &cases[i]
		c.SellerName, c.Group = seller.Name(c.Seller), groups[c.ID]
		c.FollowUpDue = c.FollowUp != 0 && c.FollowUp <= today
		if c.DismissedUntil == 0 {
			c.DismissedBy, c.DismissReason = "", ""
		}
		c.Guess = cause.Guess{Cause: cause.Unknown, Label: cause.Unknown.Name()}
		if own := findings[c.ID]; len(own) > 0 {
			c.Extent, c.Guess = extentOf(own), cause.Of(own)
		}
	}
	return findings, err
}
