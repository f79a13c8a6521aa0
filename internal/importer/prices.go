package importer

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
)

// maxPricesOfNight bounds what is unpacked and stored at once, since a night is never split.
const maxPricesOfNight = 100_000

// hotelPrices is what all of an import's files have for one hotel. They are stored together, night by night, so
// that files with the same time are one read, whatever their order.
type hotelPrices struct {
	hotel  *hotel.Hotel
	files  []*readFile
	nights map[chrono.Date]*night
	count  int

	hasPriceList bool

	// digest is the same for the same prices, whenever and in whatever order they are imported.
	digest uint64

	// earlier is the import that this one repeats or continues, if any.
	earlier *entry
}

// night is the prices of one arrival date, still packed.
type night struct {
	batches []fileBatch
	count   int
}

type fileBatch struct {
	sheet.Batch
	file *readFile
}

// pricesOf starts an empty list for a hotel that has none yet.
func (r *run) pricesOf(h *hotel.Hotel) *hotelPrices {
	for _, prices := range r.prices {
		if prices.hotel == h {
			return prices
		}
	}

	prices := &hotelPrices{hotel: h, nights: map[chrono.Date]*night{}}
	r.prices = append(r.prices, prices)
	return prices
}

// addPrices validates what a file has for one hotel, counts it and adds it to that hotel's prices.
func (r *run) addPrices(f *readFile, p part) error {
	prices := r.pricesOf(p.hotel)
	if !slices.Contains(prices.files, f) {
		prices.files = append(prices.files, f)
	}

	zone, today := p.hotel.Zone(), p.hotel.Today(r.now)
	var readings []parity.Reading
	for _, batch := range p.readings.Batches(1) { // a batch for each night
		readings = batch.Readings(readings)
		if err := prices.add(fileBatch{Batch: batch, file: f}, readings[0].Date, len(readings)); err != nil {
			return err
		}

		for i := range readings {
			reading := &readings[i]
			if reading.NotFromTheFuture(r.now) != nil {
				return errFromTheFuture(reading, zone)
			}

			digest, err := r.digestOf(*reading, f, today)
			if err != nil {
				return err
			}
			prices.digest += digest
			prices.hasPriceList = prices.hasPriceList || reading.Source == parity.PriceList

			if r.isUndated(reading) {
				r.stamp(reading, f, zone, r.now)
				f.anyUndated = true
				f.timedByName = f.timedByName || reading.ReadAt != r.now
			}
			p.shown.count(reading, today)
		}

		if _, err := r.Monitor.Validate(readings); err != nil {
			return err
		}
		r.outcome.Readings += len(readings)
	}
	return nil
}

func (h *hotelPrices) add(batch fileBatch, date chrono.Date, count int) error {
	if h.nights[date] == nil {
		h.nights[date] = &night{}
	}

	n := h.nights[date]
	n.batches = append(n.batches, batch)
	n.count += count
	h.count += count
	if n.count > maxPricesOfNight {
		return fault.New(fault.TooLarge,
			"an import may have at most 100,000 prices of a hotel for one night; %s has more", date)
	}
	return nil
}

// isUndated reports a reading to which neither the sheet nor the user gave a time: package sheet gives it now.
func (r *run) isUndated(reading *parity.Reading) bool {
	return reading.ReadAt == r.now
}

// stamp gives an undated reading the time of its file.
func (r *run) stamp(reading *parity.Reading, f *readFile, zone *time.Location, importedAt chrono.Instant) {
	if r.isUndated(reading) {
		reading.ReadAt = f.nameTime.readTime(zone, importedAt)
	}
}

// digestOf leaves out the time of the import, and so takes a reading that has not been stamped yet.
func (r *run) digestOf(reading parity.Reading, f *readFile, today chrono.Date) (uint64, error) {
	var named nameTime
	if r.isUndated(&reading) {
		reading.ReadAt = 0
		if f.nameTime.day <= today {
			named = f.nameTime
		}
	}

	// Packing takes in every field of an offer, including those that are added later.
	packed, err := store.Packed(&reading.Offer).Value()
	if err != nil {
		return 0, fmt.Errorf("packing a reading: %w", err)
	}

	text := append(packed.([]byte), reading.Channel...)
	text = append(text, byte(reading.Source), byte(reading.Nights), byte(reading.Occupancy))
	text = append(text, byte(named.hour), byte(named.minute))
	text = binary.AppendVarint(text, int64(named.day))
	text = binary.AppendVarint(text, int64(reading.Date))

	sum := sha256.Sum256(text)
	return binary.BigEndian.Uint64(sum[:]), nil
}
