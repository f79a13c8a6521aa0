package importer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
)

// batchSize, in readings, keeps a transaction short enough for other writers not to notice.
const batchSize = 4000

func (r *run) storeAll(ctx context.Context) error {
	stored := 0
	for _, prices := range r.prices {
		err := r.storeHotel(ctx, prices, stored)
		stored += prices.count
		if err == nil {
			continue
		}

		if !r.isDeleted(ctx, prices.hotel) {
			return err
		}
		if r.hotels.target != nil {
			return fault.Missing("hotel")
		}
		r.outcome.DeletedHotels = append(r.outcome.DeletedHotels, prices.hotel.Name)
	}
	return nil
}

func (r *run) isDeleted(ctx context.Context, h *hotel.Hotel) bool {
	_, err := hotel.Find(ctx, r.DB, r.actor, account.Poster, h.ID)
	return fault.Is(err, fault.NotFound)
}

// storeHotel goes on from where an earlier attempt stopped. So a repeat of a whole import stores nothing.
func (r *run) storeHotel(ctx context.Context, prices *hotelPrices, storedBefore int) error {
	for _, f := range prices.files {
		if err := r.remember(ctx, f, prices.hotel); err != nil {
			return err
		}
	}

	dates := slices.Sorted(maps.Keys(prices.nights))
	e, err := r.begin(ctx, prices, dates)
	if err != nil {
		return err
	}
	r.outcome.ID = max(r.outcome.ID, e.id)
	if e.id == r.id {
		r.outcome.Add(e.result) // of earlier attempts
	}

	var readings []parity.Reading
	stored := storedBefore
	for i, date := range dates {
		stored += prices.nights[date].count
		if date <= e.storedThrough || e.undoneAt != 0 {
			continue
		}

		readings = r.unpack(readings, prices, date, e)
		if len(readings) < batchSize && i < len(dates)-1 {
			continue
		}

		if err := r.storeBatch(ctx, prices, e, readings, date); err != nil {
			return err
		}
		readings = readings[:0]

		if err := r.report(StageStoring, 100*stored/r.outcome.Readings); err != nil {
			return err
		}
	}
	return nil
}

// unpack appends one night's readings, each with its time and its origin.
func (r *run) unpack(readings []parity.Reading, prices *hotelPrices, date chrono.Date, e *entry) []parity.Reading {
	zone := prices.hotel.Zone()
	for _, batch := range prices.nights[date].batches {
		dated := &parity.Origin{Kind: parity.FromImport, ID: e.id, File: batch.file.Name}
		undated := &parity.Origin{Kind: parity.FromImport, ID: e.id, File: batch.file.Name, Undated: true}
		nameGivesTime := batch.file.nameTime.hasTime && batch.file.nameTime.readTime(zone, e.createdAt) < e.createdAt

		for _, reading := range batch.Readings(nil) {
			reading.Origin = dated
			if r.isUndated(&reading) && !nameGivesTime {
				reading.Origin = undated
			}
			r.stamp(&reading, batch.file, zone, e.createdAt)
			readings = append(readings, reading)
		}
	}
	return readings
}

// storeBatch stores whole nights, up to the given one. If the node dies before that is noted, the batch is stored
// again, which changes nothing.
func (r *run) storeBatch(
	ctx context.Context, prices *hotelPrices, e *entry, readings []parity.Reading, through chrono.Date,
) error {
	stays, err := r.Monitor.Validate(readings)
	if err != nil {
		return err
	}

	checks := [][]parity.StayReadings{stays}
	if slices.ContainsFunc(prices.files, (*readFile).isExport) {
		checks = separateChecks(stays)
	}

	var total monitor.Result
	for _, check := range checks {
		result, err := r.Monitor.Apply(ctx, r.actor, prices.hotel.ID, check)
		if err != nil {
			return fmt.Errorf("storing imported prices: %w", err)
		}
		total.Add(result)
	}
	r.outcome.Add(total)

	undone, err := r.noteProgress(ctx, prices.hotel, e, through, total)
	if err != nil || !undone {
		return err
	}

	if _, err := r.takeBack(ctx, account.System(r.actor.Account), e); err != nil {
		return err
	}
	return fault.New(fault.Invalid, "the import was undone while it was being stored")
}
