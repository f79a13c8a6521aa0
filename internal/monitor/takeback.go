package monitor

import (
	"context"
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/exchange"
	"github.com/stayparity/stayparity/internal/finding"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// retraction is the readings to take back.
type retraction struct {
	origin parity.Origin

	// The stay and time of a manual check. Those of release 0.1.0 have no origin, and are known only by these.
	stay parity.Stay
	at   chrono.Instant
}

func (r retraction) covers(stay parity.Stay, snapshot parity.Snapshot) bool {
	if snapshot.Origin == nil {
		return stay == r.stay && snapshot.At == r.at
	}
	return snapshot.Origin.ID == r.origin.ID
}

// TakeBack removes all of a hotel's readings that came from one origin, such as an import or a link. What they
// replaced comes back from the history, the findings that rest on them are withdrawn, and what is left is
// compared again.
//
// It takes a transaction for each week of arrivals. If it is cut short, calling it again does the rest.
func (s *Service) TakeBack(
	ctx context.Context, actor account.Actor, hotelID ident.ID, origin parity.Origin,
) (Result, error) {
	h, err := hotel.Find(ctx, s.DB, actor, account.Member, hotelID)
	if err != nil {
		return Result{}, err
	}

	weeks, err := store.Values[week](ctx, s.DB, h.Scope(),
		`SELECT week FROM history_origins WHERE hotel_id IN ($hotels) AND origin_id = $1 ORDER BY week`, origin.ID)
	if err != nil {
		return Result{}, fmt.Errorf("finding the readings to take back: %w", err)
	}

	var total Result
	for _, week := range weeks {
		result, err := s.change(ctx, actor, account.Member, hotelID, func(c *change) error {
			return c.takeBack(ctx, retraction{origin: origin}, week)
		})
		if err != nil {
			return total, err
		}
		total.Add(result)
	}
	return total, nil
}

// TakeBackManualCheck is TakeBack for what a user typed in of one stay, at one time.
func (s *Service) TakeBackManualCheck(
	ctx context.Context, actor account.Actor, hotelID ident.ID,
	origin parity.Origin, stay parity.Stay, at chrono.Instant,
) (Result, error) {
	return s.change(ctx, actor, account.Member, hotelID, func(c *change) error {
		return c.takeBack(ctx, retraction{origin: origin, stay: stay, at: at}, weekOf(stay.Date))
	})
}

func (c *change) takeBack(ctx context.Context, taken retraction, week week) error {
	touched, err := c.removeFromHistory(ctx, taken, week)
	if err != nil || len(touched) == 0 {
		return err
	}

	stays, err := c.withLongerStaysOver(ctx, touched, touched)
	if err != nil {
		return err
	}

	history, needs, err := c.historyOf(ctx, stays)
	if err != nil {
		return err
	}
	if err := c.load(ctx, stays, needs); err != nil {
		return err
	}

	for _, stay := range singleNightsFirst(stays) {
		state := c.state(stay)
		if stay == taken.stay {
			state.AttributeEvidence(taken.at, taken.origin)
		}
		c.record(stay, c.rules.TakeBack(state, taken.origin, history[stay], c.nightsOf(stay)))
	}
	c.lostReadings = true
	return c.withdrawClosed(ctx, arrivalsOf(stays), taken.origin)
}

// withdrawClosed takes arrivals in order. It runs once the origin is out of the loaded stays.
func (c *change) withdrawClosed(ctx context.Context, arrivals []chrono.Date, origin parity.Origin) error {
	falls := func(f *parity.Finding) bool {
		stay, isLoaded := c.stays.byStay[f.Stay]
		return isLoaded && f.FallsWith(origin, &stay.state)
	}

	withdrawn, err := finding.WithdrawClosed(ctx, c.tx, c.hotel.Scope(), c.today(), arrivals, origin, falls)
	if err != nil || withdrawn == 0 {
		return err
	}
	return c.recountFacts(ctx, arrivals[0], arrivals[len(arrivals)-1])
}

// removeFromHistory takes snapshots out of one week, and lists in order the stays that lost some.
func (c *change) removeFromHistory(ctx context.Context, taken retraction, week week) ([]parity.Stay, error) {
	var touched []parity.Stay
	for row, err := range historyRows(ctx, c.tx, c.hotel.Hotel, week, week) {
		if err != nil {
			return nil, err
		}

		if lost := row.remove(taken); len(lost) > 0 {
			touched = append(touched, lost...)
			if err := c.rewriteHistoryRow(ctx, row); err != nil {
				return nil, fmt.Errorf("taking readings out of the history: %w", err)
			}
		}
	}

	_, err := c.tx.Exec(ctx, c.hotel.Scope(),
		`DELETE FROM history_origins WHERE hotel_id IN ($hotels) AND origin_id = $1 AND week = $2`,
		taken.origin.ID, week)
	if err != nil {
		return nil, fmt.Errorf("forgetting an origin: %w", err)
	}

	slices.SortFunc(touched, parity.Stay.Compare)
	return slices.Compact(touched), nil
}

// remove lists the stays that lost a snapshot.
func (r *historyRow) remove(taken retraction) []parity.Stay {
	var lost []parity.Stay
	var kept []StaySnapshots

	for _, stay := range r.stays {
		count := len(stay.Snapshots)
		stay.Snapshots = slices.DeleteFunc(stay.Snapshots, func(snapshot parity.Snapshot) bool {
			return taken.covers(stay.Stay, snapshot)
		})

		if len(stay.Snapshots) < count {
			lost = append(lost, stay.Stay)
		}
		if len(stay.Snapshots) > 0 {
			kept = append(kept, stay)
		}
	}

	r.stays = kept
	return lost
}

func (c *change) rewriteHistoryRow(ctx context.Context, row historyRow) (err error) {
	const itsRow = ` WHERE id = $1 AND hotel_id IN ($hotels)`

	if len(row.stays) == 0 {
		_, err = c.tx.Exec(ctx, c.hotel.Scope(), `DELETE FROM history`+itsRow, row.id)
	} else {
		_, err = c.tx.Exec(ctx, c.hotel.Scope(), `UPDATE history SET reads = $2`+itsRow,
			row.id, store.Packed(&row.stays))
	}
	return err
}

// stayHistory is each stay's snapshots, check by check.
type stayHistory map[parity.Stay][][]parity.Snapshot

// historyOf takes stays in order. It also gives the exchange rates that their history needs.
func (c *change) historyOf(ctx context.Context, stays []parity.Stay) (stayHistory, exchange.Needs, error) {
	history := make(stayHistory, len(stays))
	for _, stay := range stays {
		history[stay] = nil
	}

	var needs exchange.Needs
	first, last := weekOf(stays[0].Date), weekOf(stays[len(stays)-1].Date)
	for row, err := range historyRows(ctx, c.tx, c.hotel.Hotel, first, last) {
		if err != nil {
			return nil, needs, err
		}

		for _, check := range row.stays {
			if _, isWanted := history[check.Stay]; !isWanted {
				continue
			}
			history[check.Stay] = append(history[check.Stay], check.Snapshots)
			for i := range check.Snapshots {
				addSnapshotNeeds(&needs, &check.Snapshots[i])
			}
		}
	}
	return history, needs, nil
}

func (c *change) resetNewestReading(ctx context.Context, tx *store.Tx) (err error) {
	c.hotel.ReadAt, err = store.Value[chrono.Instant](ctx, tx, c.hotel.Scope(),
		`SELECT coalesce(max(read_at), 0) FROM stays WHERE hotel_id IN ($hotels)`)
	if err != nil {
		return fmt.Errorf("finding the newest reading that is left: %w", err)
	}
	return nil
}
