// Package compare applies the parity rules to readings in memory, with no server, database or clock, and
// writes the outcome as a table, JSON or CSV.
package compare

import (
	"cmp"
	"iter"
	"slices"

	"github.com/stayparity/stayparity/internal/chrono"
	"github.com/stayparity/stayparity/internal/money"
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
	return r, r.add("", slices.Values([][]parity.Reading{readings}))
}

// batchSize keeps the readings being compared within the processor's cache.
const batchSize = 2000

// Sheet compares each hotel of a spreadsheet.
func Sheet(read sheet.Result) (*Report, error) {
	r := &Report{UnknownWords: read.UnknownWords, Notes: read.Notes}
	for _, hotel := range read.Hotels {
		if err := r.add(hotel.Name, hotel.Batches(batchSize)); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// add takes a hotel's readings in batches of whole stays, in order of night.
func (r *Report) add(name string, batches iter.Seq[[]parity.Reading]) error {
	hotel, rules := Hotel{Name: name}, parity.NewRules(parity.Settings{Unconverted: true})
	var findings []Finding
	for readings := range batches {
		stays, err := parity.ByStay(readings)
		if err != nil {
			return err
		}
		r.Readings, r.Stays, findings = r.Readings+len(readings), r.Stays+len(stays), findings[:0]
		for _, stay := range stays {
			findings = r.compareStay(rules, stay, findings)
		}
		hotel.findings = append(hotel.findings, slices.Clone(findings))
	}
	r.Hotels = append(r.Hotels, hotel)
	return nil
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
			r.NotCompared.count(c.Obstacle.String(), stay.Date, c.Seller)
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
