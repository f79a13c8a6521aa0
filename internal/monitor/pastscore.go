package monitor

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// Prices that are posted or imported days later belong to the trend of the days on which they were read.

// maxDaysScoredBack is as far as a report looks back.
const maxDaysScoredBack = 730

// resultChange is a stay moving from one result to another, as of a day that has passed.
type resultChange struct {
	arrival  chrono.Date
	readAt   chrono.Instant
	from, to parity.Result // from is empty for a new stay
}

// noteResult follows the rules' work on one day's readings of a stay. before is the result until then.
func (c *change) noteResult(state *parity.StayState, before parity.Result) parity.Result {
	readAt := newestSnapshotAt(state)
	day, today := c.dayOf(readAt), c.today()
	if day >= today || day < today-maxDaysScoredBack {
		return before
	}

	result := c.rules.Standing(state).Result
	change := resultChange{arrival: state.Stay.Date, readAt: readAt, from: before, to: result}
	c.pastResults = append(c.pastResults, change)
	return result
}

func (c *change) dayOf(at chrono.Instant) chrono.Date { return at.Date(c.hotel.Zone()) }

type pastScore struct {
	day    chrono.Date
	readAt chrono.Instant
	score  parity.Score
}

// savePastScores drafts the scores of the days on which the check's older prices were read, and of those since.
func (c *change) savePastScores(ctx context.Context) error {
	if len(c.pastResults) == 0 {
		return nil
	}

	changesOn := map[chrono.Date][]resultChange{}
	for _, change := range c.pastResults {
		day := c.dayOf(change.readAt)
		changesOn[day] = append(changesOn[day], change)
	}

	scores, err := c.scoresBeforeCheck(ctx, slices.Sorted(maps.Keys(changesOn)))
	if err != nil {
		return err
	}

	var batch store.Batch
	for _, past := range scores {
		for day, changes := range changesOn {
			if day <= past.day {
				past.apply(changes)
			}
		}
		s := past.score
		batch.Add(c.hotel.ID, past.day, past.readAt, s.Win, s.Meet, s.Loss, s.NotCompared)
	}

	err = c.draft.AddBatch(`
		INSERT INTO scores (hotel_id, day, read_at, win, meet, loss, not_compared)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`+replaceScore, batch)
	if err != nil {
		return fmt.Errorf("encoding the past scores: %w", err)
	}
	return nil
}

func (p *pastScore) apply(changes []resultChange) {
	for _, change := range changes {
		if change.arrival >= p.day {
			p.score.Add(change.from, -1)
			p.score.Add(change.to, 1)
			p.readAt = max(p.readAt, change.readAt)
		}
	}
}

// scoresBeforeCheck is the stored scores from the first of some days until yesterday, and a new one for each of
// those days that has none.
func (c *change) scoresBeforeCheck(ctx context.Context, days []chrono.Date) ([]pastScore, error) {
	columns := func(p *pastScore) []any { return append(p.score.Columns(), &p.day, &p.readAt) }

	scores, err := store.All(ctx, c.draft, c.hotel.Scope(), columns, `
		SELECT win, meet, loss, not_compared, day, read_at FROM scores
		WHERE hotel_id IN ($hotels) AND day >= $1 AND day < $2`, days[0], c.today())
	if err != nil {
		return nil, fmt.Errorf("loading the past scores: %w", err)
	}

	unscored := slices.DeleteFunc(days, func(day chrono.Date) bool {
		return slices.ContainsFunc(scores, func(past pastScore) bool { return past.day == day })
	})
	if len(unscored) == 0 {
		return scores, nil
	}

	counted, err := c.countPastScores(ctx, unscored)
	return append(scores, counted...), err
}

// countPastScores counts, for each of some days in order, the stored stays that have not been read since.
func (c *change) countPastScores(ctx context.Context, days []chrono.Date) ([]pastScore, error) {
	scores := make([]pastScore, len(days))
	for i, day := range days {
		scores[i].day = day
	}

	columns := func(stay *resultChange) []any { return []any{&stay.arrival, &stay.readAt, &stay.to} }
	count := func(stay *resultChange) error {
		readOn := c.dayOf(stay.readAt)
		for i := range scores {
			if readOn <= scores[i].day {
				scores[i].apply([]resultChange{*stay})
			}
		}
		return nil
	}

	err := store.Each(ctx, c.draft, c.hotel.Scope(), columns, count,
		`SELECT stay_date, read_at, result FROM stays WHERE hotel_id IN ($hotels) AND stay_date >= $1`, days[0])
	if err != nil {
		return nil, fmt.Errorf("counting the past scores: %w", err)
	}
	return scores, nil
}
