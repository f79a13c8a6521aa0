package monitor

import (
	"context"
	"errors"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// moveScore keeps the hotel's latest score equal to the standings of the stays from that score's day on.
// The first change of a day counts them all; the others only add what moved.
func (c *change) moveScore(ctx context.Context, tx *store.Tx, moved parity.Score) error {
	changed, err := tx.Exec(ctx, store.Unscoped, `
		UPDATE scores SET win = win + $3, meet = meet + $4, loss = loss + $5, not_compared = not_compared + $6, read_at = $7
		WHERE hotel_id = $1 AND day = $2 AND day = (SELECT max(day) FROM scores WHERE hotel_id = $1)`,
		c.hotel.ID, c.today, moved.Win, moved.Meet, moved.Loss, moved.NotCompared, c.hotel.ReadAt)
	if err != nil || changed > 0 {
		return err
	}
	// A change of time zone can turn the hotel's date back.
	if _, err := tx.Exec(ctx, store.Unscoped, `DELETE FROM scores WHERE hotel_id = $1 AND day >= $2`, c.hotel.ID, c.today); err != nil {
		return err
	}
	_, err = tx.Insert(ctx, `
		INSERT INTO scores (hotel_id, day, read_at, win, meet, loss, not_compared)
		SELECT $1, $2, $3, `+countStandings+` FROM stays WHERE hotel_id = $1 AND stay_date >= $2`, c.hotel.ID, c.today, c.hotel.ReadAt)
	return err
}

const countStandings = `count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'meet'),
	count(*) FILTER (WHERE result = 'loss'), count(*) FILTER (WHERE result = 'not_compared')`

// StartDailyScores starts a new day's score for each hotel whose date has changed, so that no report has to count.
func (s *Service) StartDailyScores(ctx context.Context) error {
	hotels, err := scored(ctx, s.DB, "TRUE")
	for _, h := range hotels {
		if h.day != h.Today(s.Now()) {
			_, turnErr := s.change(ctx, account.System(h.Account), account.Admin, h.ID, func(c *change) error { return c.moveScore(ctx, c.tx, parity.Score{}) })
			err = errors.Join(err, turnErr)
		}
	}
	return err
}

// Scores is the score of each hotel's coming stays. The caller answers for staying within an account.
func (s *Service) Scores(ctx context.Context, hotelIDs []ident.ID) (map[ident.ID]parity.Score, error) {
	hotels, err := scored(ctx, s.DB, "id = ANY($1)", store.AnyOf(hotelIDs))
	scores := make(map[ident.ID]parity.Score, len(hotels))
	for _, h := range hotels {
		if today := h.Today(s.Now()); h.day != today && err == nil {
			h.score, err = store.One(ctx, s.DB, store.Unscoped, ScoreColumns, `SELECT `+countStandings+` FROM stays WHERE hotel_id = $1 AND stay_date >= $2`, h.ID, today)
		}
		scores[h.ID] = h.score
	}
	return scores, err
}

// ScoreColumns reads win, meet, loss and not_compared.
func ScoreColumns(s *parity.Score) []any { return []any{&s.Win, &s.Meet, &s.Loss, &s.NotCompared} }

// scoredHotel is a hotel's latest score, with enough of the hotel to tell its date.
type scoredHotel struct {
	hotel.Hotel
	day   chrono.Date
	score parity.Score
}

func scored(ctx context.Context, db *store.DB, condition string, args ...any) ([]scoredHotel, error) {
	return store.All(ctx, db, store.Unscoped, func(h *scoredHotel) []any {
		return append(ScoreColumns(&h.score), &h.day, &h.ID, &h.Account, &h.Timezone)
	}, `
		SELECT win, meet, loss, not_compared, day, id, account_id, timezone
		FROM (SELECT id, account_id, timezone, (SELECT max(day) FROM scores WHERE hotel_id = hotels.id) AS latest FROM hotels WHERE `+condition+`) AS chosen
		CROSS JOIN scores WHERE hotel_id = id AND day = latest`, args...)
}
