// Package compare applies the parity rules to readings in memory, with no server, database or clock, and
// writes the outcome as a table, JSON or CSV.
package compare

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// batchSize, in readings, bounds how much of a large file is unpacked at once.
const batchSize = 2000

// Check compares the readings of one hotel.
func Check(readings []parity.Reading) (*Report, error) {
	batch, err := compareBatch(readings)
	if err != nil {
		return nil, err
	}

	report := &Report{Tally: batch.Tally, Hotels: []Hotel{{batches: []*outcome{batch}}}}
	report.addNotes()
	return report, nil
}

// Sheet compares each hotel of a spreadsheet, on all processors.
func Sheet(read sheet.Result) (*Report, error) {
	report := &Report{UnknownWords: read.UnknownWords, Notes: read.Notes}

	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, hotel := range read.Hotels {
		batches := hotel.Batches(batchSize)
		outcomes := make([]*outcome, len(batches))
		report.Hotels = append(report.Hotels, Hotel{Name: hotel.Name, batches: outcomes})

		for i, batch := range batches {
			workers.Go(func() (err error) {
				outcomes[i], err = compareBatch(batch.Readings(nil))
				return err
			})
		}
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}

	for _, hotel := range report.Hotels {
		report.add(hotel.tally())
	}
	report.addNotes()
	return report, nil
}

// Explain counts what comparing would come to, and keeps no findings. Unless it is to go through all of the
// prices, it stops once any has been compared.
func Explain(hotels []*sheet.Hotel, all bool) (Tally, error) {
	var tally Tally
	for _, hotel := range hotels {
		for _, batch := range hotel.Batches(batchSize) {
			compared, err := compareBatch(batch.Readings(nil))
			if err != nil {
				return Tally{}, err
			}

			tally.add(compared.Tally)
			if !all && tally.Compared > 0 {
				return tally, nil
			}
		}
	}
	return tally, nil
}

func (r *Report) addNotes() {
	r.warnOfNoComparison()
	if r.TaxDisplay > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf(
			"Left out: %s lower only in how tax is displayed. Before tax, the hotel's is the same.",
			prose.Count(r.TaxDisplay, "price")))
	}
}

// warnOfNoComparison keeps a lack of findings from passing for parity, in the whole file or at one of its hotels.
func (r *Report) warnOfNoComparison() {
	if why := r.WhyNothingCompared(); why != "" {
		r.Notes = append(r.Notes, fmt.Sprintf("Nothing could be compared, so this says nothing about parity: %s.", why))
		return
	}

	for _, hotel := range r.Hotels {
		if why := hotel.tally().WhyNothingCompared(); why != "" {
			r.Notes = append(r.Notes, fmt.Sprintf("Nothing could be compared for %.60q: %s.", hotel.Name, why))
		}
	}
}
