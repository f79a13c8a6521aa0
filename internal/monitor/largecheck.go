package monitor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/store"
)

// SQLite has one writer, and a check that changes tens of thousands of findings would keep every account waiting.
// On either database, a check that touches a year of crowded stays would hold them all in memory.
//
// Such a check is first stored as it came, in parts. Once all are there it counts as accepted, and the parts are
// applied one by one. If the process dies, the rest is applied later, so it is still stored whole or not at all.
const (
	maxFindingsAtOnce   = 5000
	maxStateBytesAtOnce = 16 << 20 // as stored

	// A part ends with the stay that takes it to so many readings or, if the stays are crowded, to so many stays.
	partReadings     = 4000
	crowdedPartStays = 100

	// A large check that is still there after this long has lost the request that was working on it.
	largeCheckAbandonedAfter = time.Minute
	// One that is still incomplete after this long was never accepted.
	incompleteCheckKeptFor = time.Hour
)

// checkLimits is the most that one transaction takes. Zero is no limit.
type checkLimits struct {
	findings   int // changed
	stateBytes int // loaded
}

// These stop a check at its limits, before anything of it is stored.
var (
	errTooManyFindings = errors.New("the check changes too many findings for one transaction")
	errTooMuchState    = errors.New("the check's stays are too large for one transaction")
)

func (s *Service) checkLimits() checkLimits {
	limits := checkLimits{stateBytes: maxStateBytesAtOnce}
	if s.DB.Dialect() == store.SQLite {
		limits.findings = maxFindingsAtOnce
	}
	return limits
}

type largeCheck struct {
	id    ident.ID
	hotel ident.ID
}

func (s *Service) checkInParts(
	ctx context.Context, h hotel.Hotel, stays []parity.StayReadings, partStays int,
) (Result, error) {
	check := largeCheck{id: s.DB.NewID(), hotel: h.ID}
	if err := s.storeLargeCheck(ctx, h, check, stays, partStays); err != nil {
		return Result{}, fmt.Errorf("storing a large check: %w", err)
	}

	// It is accepted, so it goes on even if the caller hangs up.
	return s.applyLargeCheck(context.WithoutCancel(ctx), h, check)
}

func (s *Service) storeLargeCheck(
	ctx context.Context, h hotel.Hotel, check largeCheck, stays []parity.StayReadings, partStays int,
) error {
	_, err := s.DB.Insert(ctx, `INSERT INTO large_checks (id, hotel_id, started_at) VALUES ($1, $2, $3)`,
		check.id, h.ID, s.Now())
	if err != nil {
		return err
	}

	var part parity.Check
	for i, stay := range stays {
		for _, reading := range stay.Readings {
			part.Readings = append(part.Readings, *reading)
		}
		endsPart := len(part.Readings) >= partReadings || (i+1)%partStays == 0 || i == len(stays)-1
		if !endsPart {
			continue
		}

		encoded, err := json.Marshal(part) // here, and not within the transaction
		if err != nil {
			return err
		}
		_, err = s.DB.Insert(ctx, `
			INSERT INTO large_check_parts (check_id, position, hotel_id, readings) VALUES ($1, $2, $3, $4)`,
			check.id, i, h.ID, encoded)
		if err != nil {
			return err
		}
		part.Readings = part.Readings[:0]
	}

	_, err = s.DB.Exec(ctx, h.Scope(),
		`UPDATE large_checks SET is_complete = TRUE WHERE id = $1 AND hotel_id IN ($hotels)`, check.id)
	return err
}

// applyLargeCheck may repeat a part after a crash, which is as harmless as any repeated check.
func (s *Service) applyLargeCheck(ctx context.Context, h hotel.Hotel, check largeCheck) (Result, error) {
	type part struct {
		position int
		encoded  []byte
	}
	columns := func(p *part) []any { return []any{&p.position, &p.encoded} }

	var total Result
	for {
		next, err := store.All(ctx, s.DB, h.Scope(), columns, `
			SELECT position, readings FROM large_check_parts
			WHERE check_id = $1 AND hotel_id IN ($hotels) ORDER BY position LIMIT 1`, check.id)
		if err != nil {
			return total, fmt.Errorf("loading a part of a large check: %w", err)
		}
		if len(next) == 0 {
			break
		}

		result, err := s.applyPart(ctx, h, next[0].encoded)
		if err != nil {
			return total, fmt.Errorf("applying a part of a large check: %w", err)
		}
		total.Add(result)

		_, err = s.DB.Exec(ctx, h.Scope(), `
			DELETE FROM large_check_parts WHERE check_id = $1 AND position = $2 AND hotel_id IN ($hotels)`,
			check.id, next[0].position)
		if err != nil {
			return total, fmt.Errorf("deleting a part of a large check: %w", err)
		}
	}

	_, err := s.DB.Exec(ctx, h.Scope(), `DELETE FROM large_checks WHERE id = $1 AND hotel_id IN ($hotels)`, check.id)
	if err != nil {
		return total, fmt.Errorf("ending a large check: %w", err)
	}
	return total, nil
}

func (s *Service) applyPart(ctx context.Context, h hotel.Hotel, encoded []byte) (Result, error) {
	readings, err := parity.DecodeCheck(bytes.NewReader(encoded))
	if err != nil {
		return Result{}, err
	}
	stays, err := parity.ByStay(readings)
	if err != nil {
		return Result{}, err
	}
	return s.Apply(ctx, account.System(h.Account), h.ID, stays)
}

// FinishLargeChecks applies the rest of the large checks that a crash cut short, and deletes those that were
// never stored whole.
func (s *Service) FinishLargeChecks(ctx context.Context) error {
	return s.finishLargeChecks(ctx, s.Now().Add(-largeCheckAbandonedAfter))
}

func (s *Service) finishLargeChecks(ctx context.Context, startedBy chrono.Instant) error {
	type row struct {
		largeCheck
		startedAt  chrono.Instant
		isComplete bool
	}
	columns := func(r *row) []any { return []any{&r.id, &r.hotel, &r.startedAt, &r.isComplete} }

	rows, err := store.All(ctx, s.DB, store.Unscoped, columns,
		`SELECT id, hotel_id, started_at, is_complete FROM large_checks WHERE started_at <= $1 ORDER BY id`, startedBy)
	if err != nil {
		return fmt.Errorf("looking for unfinished checks: %w", err)
	}

	var failures []error
	for _, row := range rows {
		failures = append(failures, s.eachHotel(ctx, []ident.ID{row.hotel}, func(h hotel.Hotel) (err error) {
			if row.isComplete {
				_, err = s.applyLargeCheck(ctx, h, row.largeCheck)
			} else if s.Now().Sub(row.startedAt) > incompleteCheckKeptFor {
				_, err = s.DB.Exec(ctx, h.Scope(),
					`DELETE FROM large_checks WHERE id = $1 AND hotel_id IN ($hotels)`, row.id)
			}
			return err
		}))
	}
	return errors.Join(failures...)
}
