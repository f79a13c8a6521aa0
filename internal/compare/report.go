package compare

import (
	"iter"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// Report is the outcome for a file.
type Report struct {
	Tally
	Hotels       []Hotel
	UnknownWords []sheet.UnknownWord
	Notes        []string
}

// Hotel is one hotel's findings, in order of arrival, guests and seller.
type Hotel struct {
	Name    string
	batches []*outcome // kept apart, so that a million findings are never copied
}

// outcome is what came of some whole stays.
type outcome struct {
	Tally
	findings []Finding
}

// Finding is one seller undercutting the hotel on one stay. Its prices are a night's.
type Finding struct {
	Stay        parity.Stay
	Seller      parity.Channel
	Room        string
	Currency    money.Currency
	DirectPrice money.Minor
	SellerPrice money.Minor
	DeltaPct    money.Percent
	Trust       parity.Trust
}

// Findings yields each with its hotel's name, hotel by hotel.
func (r *Report) Findings() iter.Seq2[string, *Finding] {
	return func(yield func(string, *Finding) bool) {
		for _, hotel := range r.Hotels {
			for _, batch := range hotel.batches {
				for i := range batch.findings {
					if !yield(hotel.Name, &batch.findings[i]) {
						return
					}
				}
			}
		}
	}
}

func (r *Report) hasSeveralHotels() bool {
	return len(r.Hotels) > 1
}

func (h Hotel) tally() Tally {
	var total Tally
	for _, batch := range h.batches {
		total.add(batch.Tally)
	}
	return total
}

// Tally counts what became of some readings.
type Tally struct {
	Readings     int
	Stays        int
	SellerPrices int
	Compared     int     // sellers' prices that were held against one of the hotel's
	TaxDisplay   int     // sellers who look cheaper on a stay only by how they show tax
	NotCompared  Reasons // why prices took no part
	SeenOnce     Reasons // why findings are no surer
}

func (t *Tally) add(other Tally) {
	t.Readings += other.Readings
	t.Stays += other.Stays
	t.SellerPrices += other.SellerPrices
	t.Compared += other.Compared
	t.TaxDisplay += other.TaxDisplay
	t.NotCompared.merge(other.NotCompared)
	t.SeenOnce.merge(other.SeenOnce)
}

// WhyNothingCompared is a clause with the chief reason. It is empty if any price was compared.
func (t Tally) WhyNothingCompared() string {
	switch {
	case t.Compared > 0:
		return ""
	case t.Readings == 0:
		return "the file holds no prices"
	case t.SellerPrices == 0:
		return "it has no seller's price"
	case len(t.NotCompared) == 0:
		return "each seller's last read says that it is sold out"
	default:
		return t.NotCompared.List()[0].Text
	}
}
