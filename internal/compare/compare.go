// Package compare applies the parity rules to readings in memory, with no server, database or clock, and
// writes the outcome as a table, JSON or CSV.
package compare

import (
	"cmp"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// Report is the outcome for a file. The zero value is an empty one.
type Report struct {
	Hotels       []Hotel
	Readings     int
	Stays        int
	NotCompared  Reasons // why prices took no part
	SeenOnce     Reasons // why findings are no surer
	UnknownWords []sheet.UnknownWord
	Notes        []string
}

// Hotel is one hotel's findings, in order of night, guests and seller.
type Hotel struct {
	Name     string
	findings [][]Finding // batch by batch, so that a million are never copied
}

// Finding is one seller undercutting the hotel on one stay.
type Finding struct {
	Seller      parity.Channel
	Currency    money.Currency
	Room        string
	DirectPrice money.Minor
	SellerPrice money.Minor
	Night       chrono.Date
	Guests      uint8
	Trust       parity.Trust
}

// DeltaPct is the gap as a share of the direct price.
func (f *Finding) DeltaPct() money.Percent {
	return money.Share(f.DirectPrice-f.SellerPrice, f.DirectPrice)
}

// Findings yields each with its hotel's name, hotel by hotel.
func (r *Report) Findings() iter.Seq2[string, *Finding] {
	return func(yield func(string, *Finding) bool) {
		for _, hotel := range r.Hotels {
			for _, batch := range hotel.findings {
				for i := range batch {
					if !yield(hotel.Name, &batch[i]) {
						return
					}
				}
			}
		}
	}
}

// Check compares the readings of one hotel.
func Check(readings []parity.Reading) (*Report, error) {
	r := &Report{}
	if len(readings) == 0 {
		r.Notes = []string{"The file holds no prices, so it says nothing about parity."}
	}
	findings, err := r.compare(newRules(), readings)
	r.Hotels = []Hotel{{findings: [][]Finding{findings}}}
	return r, err
}

// batchSize keeps the readings being compared within the processor's cache.
const batchSize = 2000

// Sheet compares each hotel of a spreadsheet, on all processors.
func Sheet(read sheet.Result) (*Report, error) {
	r := &Report{UnknownWords: read.UnknownWords, Notes: read.Notes}
	var batches []sheet.Batch
	var outcomes []*[]Finding
	for _, hotel := range read.Hotels {
		own := hotel.Batches(batchSize)
		findings := make([][]Finding, len(own))
		for i := range findings {
			outcomes = append(outcomes, &findings[i])
		}
		batches, r.Hotels = append(batches, own...), append(r.Hotels, Hotel{hotel.Name, findings})
	}
	var workers errgroup.Group
	shares := make([]Report, runtime.GOMAXPROCS(0))
	for worker := range shares {
		workers.Go(func() (err error) {
			rules, readings := newRules(), []parity.Reading(nil)
			for i := worker; i < len(batches) && err == nil; i += len(shares) {
				readings = batches[i].Readings(readings)
				*outcomes[i], err = shares[worker].compare(rules, readings)
			}
			return err
		})
	}
	err := workers.Wait()
	for _, share := range shares {
		r.Readings, r.Stays = r.Readings+share.Readings, r.Stays+share.Stays
		r.NotCompared.merge(share.NotCompared)
		r.SeenOnce.merge(share.SeenOnce)
	}
	return r, err
}

func newRules() *parity.Rules { return parity.NewRules(parity.Settings{Unconverted: true}) }

// compare takes whole stays, and counts them and their reasons in the report.
func (r *Report) compare(rules *parity.Rules, readings []parity.Reading) (findings []Finding, err error) {
	stays, err := parity.ByStay(readings)
	r.Readings, r.Stays = r.Readings+len(readings), r.Stays+len(stays)
	for _, stay := range stays {
		findings = r.compareStay(rules, stay, findings)
	}
	return slices.Clone(findings), err // without the room to grow
}

func (r *Report) compareStay(rules *parity.Rules, stay parity.StayReadings, findings []Finding) []Finding {
	for _, reading := range stay.Readings {
		if why := reading.Exclusion(); why != "" && !reading.SoldOut {
			r.NotCompared.count(excluded(why, reading), stay.Date, reading.Channel)
		}
	}
	state := parity.StayState{Stay: stay.Stay}
	rules.Apply(&state, stay.Readings)
	for _, c := range rules.Comparisons(&state) {
		if !c.Made() {
			why := c.Obstacle.String()
			for range state.Snapshots.Of(c.Seller, c.Source).Offers {
				r.NotCompared.count(why, stay.Date, c.Seller)
			}
		}
		for _, match := range c.Matches {
			if match.Direct == nil {
				r.NotCompared.count(mismatches[match.Mismatch], stay.Date, c.Seller)
			}
		}
	}
	first := len(findings)
	for seller, finding := range state.Open {
		u := &finding.Latest
		findings = append(findings, Finding{Seller: seller, Currency: u.Direct.Currency, Room: cmp.Or(u.Seller.RoomLabel, u.Direct.RoomLabel),
			DirectPrice: u.Direct.Cents, SellerPrice: u.Seller.Cents, Night: stay.Date, Guests: uint8(stay.Occupancy), Trust: u.Trust})
		if u.Trust == parity.SeenOnce {
			r.SeenOnce.count(whySeenOnce(u, rules.TermsOf(&u.Direct, &u.Seller)), stay.Date, seller)
		}
	}
	slices.SortFunc(findings[first:], func(a, b Finding) int { return cmp.Compare(a.Seller, b.Seller) })
	return findings
}
