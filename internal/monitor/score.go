package monitor

import (
	"context"

	"github.com/stayparity/stayparity/internal/parity"
)

// moveScore keeps the hotel's latest score equal to the standings of the stays from that score's day on.
// The first change of a day counts them all; the others only add what moved.
func (c *change) moveScore(ctx context.Context, moved parity.Score) error {
	changed, err := c.tx.Exec(ctx, `
		UPDATE scores SET win = win + $3, meet = meet + $4, loss = loss + $5, not_compared = not_compared + $6
		WHERE hotel_id = $1 AND day = $2 AND day = (SELECT max(day) FROM scores WHERE hotel_id = $1)`,
		c.hotel.ID, c.today, moved.Win, moved.Meet, moved.Loss, moved.NotCompared)
	if err != nil || changed > 0 {
		return err
	}
	// A change of time zone can turn the hotel's date back.
	if _, err := c.tx.Exec(ctx, `DELETE FROM scores WHERE hotel_id = $1 AND day >= $2`, c.hotel.ID, c.today); err != nil {
		return err
	}
	_, err = c.tx.Exec(ctx, `
		INSERT INTO scores (hotel_id, day, win, meet, loss, not_compared)
		SELECT $1, $2, count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'meet'),
			count(*) FILTER (WHERE result = 'loss'), count(*) FILTER (WHERE result = 'not_compared')
		FROM stays WHERE hotel_id = $1 AND stay_date >= $2`, c.hotel.ID, c.today)
	return err
}
