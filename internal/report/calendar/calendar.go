// Package calendar shows a hotel's current prices night by night, with what the rules make of them.
package calendar

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/offer"
	"github.com/stayparity/stayparity/internal/report/overview"
)

// MaxNights is how many nights one calendar may span.
const MaxNights = 366

// Service reads calendars.
type Service struct{ Monitor *monitor.Service }

// Verdict is what came of a seller's prices on a stay.
type Verdict string

// The verdicts.
const (
	Undercut    Verdict = "undercut"
	NoUndercut  Verdict = "no_undercut"
	SoldOut     Verdict = "sold_out"
	NotCompared Verdict = "not_compared"
)

// Night is the current prices of one stay.
type Night struct {
	parity.Stay
	Direct  []ChannelRead `json:"direct"`
	Sellers []Cell        `json:"sellers"`
}

// Cell is one seller on one stay.
type Cell struct {
	Seller parity.Channel `json:"ota"`
	Outcome
	Reads []ChannelRead `json:"reads"`
}

// Outcome sums up a comparison.
type Outcome struct {
	Verdict Verdict       `json:"verdict,omitzero" enum:"undercut,no_undercut,sold_out,not_compared"`
	Gap     money.Percent `json:"deltaPct,omitzero" doc:"The widest undercut."`
	Why     string        `json:"why,omitzero" doc:"Why nothing was compared."`
	Stale   bool          `json:"stale" doc:"The prices are more than 36 hours old."`
}

// ChannelRead is all that a channel offered at one source. With no offers, it was sold out.
type ChannelRead struct {
	Source parity.Source  `json:"source"`
	ReadAt chrono.Instant `json:"readAt"`
	Outcome
	Offers []ShownOffer `json:"offers"`
}

// ShownOffer is an offer as stated, and what became of it.
type ShownOffer struct {
	parity.Offer
	Outcome

	plan parity.RatePlan
}

// Terms words the board and the cancellation, as stated or else as the rate plan is mapped.
func (o ShownOffer) Terms() []string {
	return offer.Terms(cmp.Or(o.Board, o.plan.Board), cmp.Or(o.Cancellation, o.plan.Cancellation), 0)
}

// Nights lists the stays that have prices, from the first night to the last.
func (s *Service) Nights(ctx context.Context, actor account.Actor, hotelID ident.ID, first, last chrono.Date) ([]Night, error) {
	if last < first || last-first >= MaxNights {
		return nil, fault.Field("to", "must be from 0 to %d days after from", MaxNights-1)
	}
	current, err := s.Monitor.Current(ctx, actor, hotelID, first, last)
	nights, now := make([]Night, len(current.Stays)), s.Monitor.Now()
	for i, state := range current.Stays {
		nights[i] = nightOf(state, current.Rules, now)
	}
	return nights, err
}

func nightOf(state *parity.StayState, rules *parity.Rules, now chrono.Instant) Night {
	reads := map[parity.Channel][]ChannelRead{}
	comparisons := rules.Comparisons(state) // one for each read of a seller's, in the same order
	for _, read := range state.Snapshots {
		shown := asStated(read, rules, now)
		if read.Channel != parity.Direct {
			shown.judge(&comparisons[0], now)
			comparisons = comparisons[1:]
		}
		reads[read.Channel] = append(reads[read.Channel], shown)
	}
	for _, read := range state.Excluded {
		shown := asStated(read, rules, now)
		for i, reading := range read.Readings(state.Stay) {
			shown.Verdict, shown.Why = NotCompared, exclusions[reading.Exclusion()]
			shown.Offers[i].Outcome = shown.Outcome
		}
		reads[read.Channel] = append(reads[read.Channel], shown)
	}
	night := Night{Stay: state.Stay, Direct: reads[parity.Direct]}
	delete(reads, parity.Direct)
	for _, seller := range slices.Sorted(maps.Keys(reads)) {
		night.Sellers = append(night.Sellers, Cell{seller, decisive(reads[seller]).Outcome, reads[seller]})
	}
	return night
}

var exclusions = map[parity.Exclusion]string{
	parity.Advertised:  "an advertisement",
	parity.NotPublic:   "a member or mobile price",
	parity.OtherGuests: "a price for another number of guests",
}

func asStated(read parity.Snapshot, rules *parity.Rules, now chrono.Instant) ChannelRead {
	shown := ChannelRead{Source: read.Source, ReadAt: read.At, Outcome: Outcome{Stale: overview.IsStale(read.At, now)}, Offers: make([]ShownOffer, len(read.Offers))}
	for i := range read.Offers {
		shown.Offers[i] = ShownOffer{read.Offers[i], shown.Outcome, rules.RatePlan(read.Channel, &read.Offers[i])}
	}
	if read.SoldOut() {
		shown.Verdict = SoldOut
	}
	return shown
}

func (r *ChannelRead) judge(c *parity.Comparison, now chrono.Instant) {
	if len(r.Offers) == 0 {
		return
	}
	r.Outcome = Outcome{Verdict: NotCompared, Why: c.Obstacle.String(), Stale: overview.IsStale(c.From, now)}
	if !c.Made() {
		for i := range r.Offers {
			r.Offers[i].Outcome = r.Outcome
		}
		return
	}
	r.Offers = r.Offers[:0]
	for _, match := range c.Matches {
		outcome := Outcome{Verdict: NoUndercut, Stale: r.Stale}
		switch {
		case match.Direct == nil:
			outcome.Verdict, outcome.Why = NotCompared, "the hotel has no such offer: "+string(match.Mismatch)
		case match.Undercuts:
			outcome.Verdict, outcome.Gap = Undercut, money.Share(match.Direct.Cents-match.Seller.Cents, match.Direct.Cents)
		}
		r.Offers = append(r.Offers, ShownOffer{match.Seller.Offer, outcome, parity.RatePlan{Board: match.Seller.MappedBoard, Cancellation: match.Seller.MappedCancellation}})
		if r.Verdict == NotCompared || outcome.Gap > r.Gap {
			r.Outcome = outcome
		}
	}
}

// pageOutranksGoogle is how long the seller's own page says more than a newer price on Google.
const pageOutranksGoogle = 30 * time.Minute

// decisive is the read that a cell shows: the newest that was compared, the page coming first.
func decisive(reads []ChannelRead) ChannelRead {
	best := reads[0]
	for _, read := range reads[1:] {
		if read.supersedes(&best) {
			best = read
		}
	}
	return best
}

func (r *ChannelRead) supersedes(page *ChannelRead) bool {
	switch {
	case r.Verdict == NotCompared:
		return false
	case page.Verdict == Undercut: // Google shows only the cheapest room, so it cannot clear another
		return r.Verdict == Undercut && page.Stale && !r.Stale
	}
	return page.Verdict == NotCompared || r.ReadAt.Sub(page.ReadAt) > pageOutranksGoogle
}

// IsSoldOut reports that the hotel itself has nothing left.
func (n Night) IsSoldOut() bool { return len(n.Direct) > 0 && decisive(n.Direct).Verdict == SoldOut }

// Lowest is the hotel's cheapest offer in its newest read that counts. It is nil if it has none.
func (n Night) Lowest() *ShownOffer {
	if len(n.Direct) == 0 {
		return nil
	}
	if read := decisive(n.Direct); read.Verdict == "" {
		return &read.Offers[0]
	}
	return nil
}
