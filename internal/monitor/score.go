package monitor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// A hotel has a score for each day: the standings of the stays that were then still to come, as that day left them.

// countStandings selects win, meet, loss and not_compared from stays.
const countStandings = `
	count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'meet'),
	count(*) FILTER (WHERE result = 'loss'), count(*) FILTER (WHERE result = 'not_compared')`

// replaceScore ends an INSERT.
const replaceScore = `
	ON CONFLICT (hotel_id, day) DO UPDATE SET
		read_at = excluded.read_at,
		win = excluded.win, meet = excluded.meet, loss = excluded.loss, not_compared = excluded.not_compared`

func (c *change) saveScores(ctx context.Context, tx *store.Tx) error {
	if err := c.moveTodaysScore(ctx, tx); err != nil {
		return fmt.Errorf("storing today's score: %w", err)
	}

	if !c.lostReadings {
		return nil
	}

	// The days whose newest readings were taken back leave the trend.
	_, err := tx.Exec(ctx, c.hotel.Scope(),
		`DELETE FROM scores WHERE hotel_id IN ($hotels) AND day < $1 AND read_at > $2`, c.today(), c.hotel.ReadAt)
	if err != nil {
		return fmt.Errorf("deleting the scores of readings that were taken back: %w", err)
	}
	return nil
}

// moveTodaysScore counts all the stays on the first change of a day. The other changes only add what moved.
func (c *change) moveTodaysScore(ctx context.Context, tx *store.Tx) error {
	today, moved := c.today(), c.movedScore

	updated, err := tx.Exec(ctx, c.hotel.Scope(), `
		UPDATE scores SET
			win = win + $2, meet = meet + $3, loss = loss + $4, not_compared = not_compared + $5, read_at = $6
		WHERE hotel_id IN ($hotels) AND day = $1 AND day = (SELECT max(day) FROM scores WHERE hotel_id IN ($hotels))`,
		today, moved.Win, moved.Meet, moved.Loss, moved.NotCompared, c.hotel.ReadAt)
	if err != nil || updated > 0 {
		return err
	}

	// A change of time zone can turn the hotel's date back.
	_, err = tx.Exec(ctx, c.hotel.Scope(), `DELETE FROM scores WHERE hotel_id IN ($hotels) AND day > $1`, today)
	if err != nil {
		return err
	}

	_, err = tx.Exec(ctx, c.hotel.Scope(), `
		INSERT INTO scores (hotel_id, day, read_at, win, meet, loss, not_compared)
		SELECT $1, $2, $3, `+countStandings+`
		FROM stays WHERE hotel_id IN ($hotels) AND stay_date >= $2`+replaceScore,
		c.hotel.ID, today, c.hotel.ReadAt)
	return err
}

// StartDailyScores starts a new day's score for each hotel whose date has changed, so that no report has to count.
func (s *Service) StartDailyScores(ctx context.Context) error {
	hotels, err := hotel.All(ctx, s.DB, store.Unscoped)
	if err != nil {
		return err
	}
	latest, err := s.latestScores(ctx, store.Unscoped)
	if err != nil {
		return err
	}

	var failures []error
	for _, h := range hotels {
		if h.ReadAt != 0 && latest[h.ID].day != h.Today(s.Now()) {
			failures = append(failures, s.changeAsSystem(ctx, h, func(c *change) error {
				return c.saveScores(ctx, c.tx)
			}))
		}
	}
	return errors.Join(failures...)
}

// ScoresOf is the score of each hotel's coming stays. The hotels must be of one account.
func (s *Service) ScoresOf(ctx context.Context, hotels []hotel.Hotel) (map[ident.ID]parity.Score, error) {
	scores := make(map[ident.ID]parity.Score, len(hotels))
	if len(hotels) == 0 {
		return scores, nil
	}

	ids := make([]ident.ID, len(hotels))
	for i, h := range hotels {
		ids[i] = h.ID
	}
	latest, err := s.latestScores(ctx, store.HotelsScope(hotels[0].Account, ids...))
	if err != nil {
		return nil, err
	}

	for _, h := range hotels {
		if h.ReadAt == 0 {
			continue
		}
		stored := latest[h.ID]

		// Just after the hotel's midnight, its new day's score is not yet stored.
		if today := h.Today(s.Now()); stored.day != today {
			stored.score, err = store.One(ctx, s.DB, h.Scope(), (*parity.Score).Columns,
				`SELECT `+countStandings+` FROM stays WHERE hotel_id IN ($hotels) AND stay_date >= $1`, today)
			if err != nil {
				return nil, fmt.Errorf("counting a hotel's standings: %w", err)
			}
		}
		scores[h.ID] = stored.score
	}
	return scores, nil
}

type dayScore struct {
	hotel ident.ID
	day   chrono.Date
	score parity.Score
}

// latestScores leaves out a hotel whose last score is days old, which is of no use either.
func (s *Service) latestScores(ctx context.Context, scope store.Scope) (map[ident.ID]dayScore, error) {
	columns := func(d *dayScore) []any { return append(d.score.Columns(), &d.hotel, &d.day) }
	earliestToday := s.Now().Date(time.UTC) - 1 // in any time zone

	rows, err := store.All(ctx, s.DB, scope, columns, `
		SELECT win, meet, loss, not_compared, hotel_id, day FROM scores
		WHERE hotel_id IN ($hotels) AND day >= $1`, earliestToday)
	if err != nil {
		return nil, fmt.Errorf("loading the latest scores: %w", err)
	}

	latest := make(map[ident.ID]dayScore, len(rows))
	for _, row := range rows {
		if row.day > latest[row.hotel].day {
			latest[row.hotel] = row
		}
	}
	return latest, nil
}
