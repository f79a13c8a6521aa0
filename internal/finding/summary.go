package finding

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/cause"
)

// SampleSize is how many findings of a case, the nearest stays first, give its cause and its sums of money.
// Those need the findings' evidence, and decoding it all would slow each check of a hotel with large cases.
const SampleSize = 200

// CaseSummary is what a case's current findings add up to. Those are its open findings; in a dismissed case,
// the coming ones that were dismissed; and in a closed case, the last of each stay.
//
// It is stored whenever one of them changes, so that a list of cases reads no findings. A dismissed finding does
// not change when its night passes, so it stays counted until the case next changes.
type CaseSummary struct {
	Findings   int              `cbor:"1,keyasint"`
	ByTrust    hotel.OpenCounts `cbor:"2,keyasint"`
	Nights     []chrono.Date    `cbor:"3,keyasint"` // that their stays cover: in order, each once
	LastSeenAt chrono.Instant   `cbor:"4,keyasint"`

	LeastPct  money.Percent `cbor:"5,keyasint"`
	MedianPct money.Percent `cbor:"6,keyasint"`
	MostPct   money.Percent `cbor:"7,keyasint"`

	// Medians for a night. Those in euros are zero where no exchange rate was known.
	Currency       money.Currency `cbor:"8,keyasint"`
	Delta          money.Minor    `cbor:"9,keyasint"`
	DeltaEUR       money.Minor    `cbor:"10,keyasint"`
	SellerPrice    money.Minor    `cbor:"11,keyasint"`
	SellerPriceEUR money.Minor    `cbor:"12,keyasint"`

	Guess cause.Guess `cbor:"13,keyasint"`
	Tally Tally       `cbor:"14,keyasint"`

	Withdrawn int `cbor:"15,keyasint,omitempty"` // of the findings; they are current only where there are no others
}

// IsWithdrawn reports that the evidence of every finding has failed, so that nothing is known to have been undercut.
func (s CaseSummary) IsWithdrawn() bool { return s.Findings > 0 && s.Withdrawn == s.Findings }

// FirstNight is zero if no finding is left.
func (s CaseSummary) FirstNight() chrono.Date {
	if len(s.Nights) == 0 {
		return 0
	}
	return s.Nights[0]
}

// LastNight is zero if no finding is left.
func (s CaseSummary) LastNight() chrono.Date {
	if len(s.Nights) == 0 {
		return 0
	}
	return s.Nights[len(s.Nights)-1]
}

// Summarize sums up one seller's findings, which are in order of stay.
func Summarize(findings []*parity.Finding) CaseSummary {
	var summary CaseSummary
	for _, f := range findings {
		summary.count(outlineOf(f), 1)
	}
	summary.complete(sampleOf(findings))
	return summary
}

func sampleOf[T any](findings []T) []T { return findings[:min(len(findings), SampleSize)] }

// complete works out the rest of a summary from its counts and its sample.
func (s *CaseSummary) complete(sample []*parity.Finding) {
	s.Nights = s.Tally.ByNight.Distinct()

	gaps := s.Tally.ByGap.Spread()
	s.LeastPct, s.MedianPct, s.MostPct = gaps.Least, gaps.Median, gaps.Most

	if len(sample) == 0 {
		s.Guess = cause.Guess{Cause: cause.Unknown, Label: cause.Unknown.Name()}
		return
	}
	s.Guess = cause.Of(sample)
	s.addMoney(sample)
}

func (s *CaseSummary) addMoney(sample []*parity.Finding) {
	s.Currency = sample[0].Latest.Prices().Gap.Currency

	var deltas, sellerPrices, euroDeltas, euroSellerPrices []money.Minor
	for _, f := range sample {
		// A closed case may have findings from before the hotel changed its currency.
		if prices := f.Latest.Prices(); prices.Gap.Currency == s.Currency {
			deltas = append(deltas, prices.Gap.Minor)
			sellerPrices = append(sellerPrices, prices.Seller.Minor)
		}
		if euros, known := f.Latest.EuroPrices(); known {
			euroDeltas = append(euroDeltas, euros.Gap.Minor)
			euroSellerPrices = append(euroSellerPrices, euros.Seller.Minor)
		}
	}

	s.Delta = median(deltas)
	s.DeltaEUR = median(euroDeltas)
	s.SellerPrice = median(sellerPrices)
	s.SellerPriceEUR = median(euroSellerPrices)
}

// median sorts the values. Of an even number it takes the mean of the middle two, and of none it is zero.
func median(values []money.Minor) money.Minor {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2] + 1) / 2
}
