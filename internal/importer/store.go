package importer

import (
	"context"
	"encoding/binary"
	"hash"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
)

func (r *run) storeAll(ctx context.Context) error {
	stored := 0
	for _, f := range r.files {
		if err := r.remember(ctx, f); err != nil {
			return err
		}
		for _, p := range f.parts {
			revision, err := r.record(ctx, f, p)
			if err != nil {
				return err
			}
			for _, batch := range p.readings.Batches(batchSize) {
				if err := r.storeBatch(ctx, f, p, batch, revision); err != nil {
					return err
				}
				stored += len(r.buffer)
				if err := r.report(StageStoring, 100*stored/r.outcome.Readings); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// record notes the file before any of it is stored, and counts how often it has been understood differently.
func (r *run) record(ctx context.Context, f *readFile, p *part) (revision int, err error) {
	err = r.DB.Write(ctx, func(tx *store.Tx) error {
		revision, err = store.Value[int](ctx, tx, store.Unscoped, `
			INSERT INTO imported_files (account_id, content, hotel_id, read_at, readings, revision) VALUES ($1, $2, $3, $4, $5, 0)
			ON CONFLICT (account_id, content, hotel_id) DO UPDATE SET readings = excluded.readings,
				revision = imported_files.revision + CASE WHEN imported_files.readings = excluded.readings THEN 0 ELSE 1 END
			RETURNING revision`, r.actor.Account, f.content, p.ID, f.readAt, p.digest.Sum(nil))
		return err
	})
	return revision, err
}

// storeBatch makes each revision a millisecond newer, so that it replaces the one before and no later check.
func (r *run) storeBatch(ctx context.Context, f *readFile, p *part, batch sheet.Batch, revision int) error {
	r.buffer = batch.Readings(r.buffer)
	for i := range r.buffer {
		r.buffer[i].ReadAt += chrono.Instant(revision)
	}
	stays, err := r.Monitor.Validate(r.buffer)
	if err != nil {
		return err
	}
	checks := [][]parity.StayReadings{stays}
	if slices.ContainsFunc(f.Tables, func(t *sheet.Table) bool { return t.Exported }) {
		checks = separateChecks(stays)
	}
	for _, check := range checks {
		result, err := r.Monitor.Apply(ctx, r.actor, p.ID, check)
		if err != nil {
			return err
		}
		r.outcome.Add(result)
	}
	return nil
}

// separateChecks parts an export's reads of one channel that are minutes apart. They came in checks of their
// own, and one check would take them for a single read that has both the old and the new price.
func separateChecks(stays []parity.StayReadings) (checks [][]parity.StayReadings) {
	type page struct {
		channel  parity.Channel
		source   parity.Source
		compared bool
	}
	const round = 10 * time.Minute
	lastRead := map[page]chrono.Instant{}
	for _, stay := range stays {
		clear(lastRead)
		check, start, moment := 0, 0, 0 // moment is the first reading with the current one's time
		cut := func(end int) {
			if check == len(checks) {
				checks = append(checks, nil)
			}
			checks[check] = append(checks[check], parity.StayReadings{Stay: stay.Stay, Readings: stay.Readings[start:end]})
			check, start = check+1, end
		}
		for i, reading := range stay.Readings {
			if reading.ReadAt != stay.Readings[moment].ReadAt {
				moment = i
			}
			p := page{reading.Channel, reading.Source, reading.Exclusion() == ""}
			if last := lastRead[p]; last >= stay.Readings[start].ReadAt && last < reading.ReadAt && reading.ReadAt <= last.Add(round) {
				cut(moment)
			}
			lastRead[p] = reading.ReadAt
		}
		cut(len(stay.Readings))
	}
	return checks
}

// digest takes in every field that a choice can change.
func digest(sum hash.Hash, stays []parity.StayReadings) {
	var line []byte
	for _, stay := range stays {
		for _, r := range stay.Readings {
			line = append(line[:0], byte(r.Source), byte(r.Board), byte(r.Cancellation), byte(r.Taxes), byte(r.Placement), byte(r.Audience), byte(r.Deal))
			for _, number := range [...]int64{int64(r.Date), int64(r.Occupancy), int64(r.ReadAt), int64(r.Price), int64(r.PreTaxPrice), int64(r.Guests), int64(r.FreeCancellationUntil)} {
				line = binary.AppendVarint(line, number)
			}
			for _, text := range [...]string{string(r.Channel), string(r.Currency), r.RoomLabel, r.RoomRef, r.RatePlanRef, r.Link} {
				line = append(append(line, text...), 0xff) // never part of UTF-8
			}
			sum.Write(line)
		}
	}
}
