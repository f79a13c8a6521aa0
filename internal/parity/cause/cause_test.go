package cause

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

const koruna money.Currency = "CZK"

// findingsOf is a seller's findings against 5,000 koruna, one for each of its prices in koruna.
func findingsOf(seller parity.Channel, edit func(*parity.Undercut), prices ...money.Minor) []*parity.Finding {
	quote := func(price money.Minor, source parity.Source) parity.Quote {
		offer := parity.Offer{Price: price * koruna.Unit(), Currency: koruna}
		return parity.Quote{Offer: offer, Source: source, Total: offer.StatedPrice(), Nights: 1}
	}

	var findings []*parity.Finding
	for _, price := range prices {
		undercut := parity.Undercut{Direct: quote(5000, parity.BookingEngine), Seller: quote(price, parity.SellerPage)}
		if edit != nil {
			edit(&undercut)
		}
		findings = append(findings, &parity.Finding{Stay: parity.NewStay(1, 1, 2), Seller: seller, Latest: undercut})
	}
	return findings
}

func TestTheLikeliestCauseIsGuessedFromTheEvidence(t *testing.T) {
	for name, c := range map[string]struct {
		findings []*parity.Finding
		want     Cause
		fact     string
	}{
		"a page can mark a partner offer": {
			findings: findingsOf("booking", func(u *parity.Undercut) { u.Seller.Deal = parity.PartnerOffer }, 4000),
			want:     PartnerOffer,
			fact:     "On this stay, Booking.com marks the price as a third party's offer.",
		},
		"what a page says outranks a steady gap": {
			findings: findingsOf(
				"booking",
				func(u *parity.Undercut) { u.Seller.Deal = parity.SellerFunded },
				4500,
				4500,
				4500,
			),
			want: SellerFunded,
			fact: "Booking.com is 10% cheaper.",
		},
		"the hotel's price before tax points to tax": {
			findings: findingsOf("expedia", func(u *parity.Undercut) { u.Direct.PreTaxPrice = 440000 }, 4400),
			want:     TaxOnly,
			fact:     "For 2 January 1970, that is " + koruna.Format(440000) + ".",
		},
		"a lower price in the engine points to Google's feed": {
			findings: findingsOf("trip", func(u *parity.Undercut) { u.Clues.EngineTotal = 450000 }, 4500),
			want:     HotelGooglePrice,
			fact:     "your booking engine " + koruna.Format(450000),
		},
		"the hotel's former price is stale": {
			findings: findingsOf(
				"hrs",
				func(u *parity.Undercut) { u.Clues.Stale = parity.Rise{From: 450000, To: 500000} },
				4500,
			),
			want: StalePrice,
			fact: "you went from " + koruna.Format(450000),
		},
		"a reseller's wide gap is wholesale": {
			findings: findingsOf("vio", nil, 4100, 3600),
			want:     Wholesale,
			fact:     "Vio.com is 18–28% cheaper.",
		},
		"one percentage on most stays is a promotion": {
			findings: findingsOf("booking", nil, 4500, 4500, 4510, 3000),
			want:     Promotion,
			fact:     "On 3 of 4 stays, Booking.com is a steady 10% cheaper.",
		},
		"two stays make no pattern": {
			findings: findingsOf("booking", nil, 3750, 3750),
			want:     Unknown,
			fact:     "The prices fit no known pattern.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			guess := Of(c.findings)

			if guess.Cause != c.want || !strings.Contains(strings.Join(guess.Facts, " "), c.fact) {
				t.Errorf("guessed %s from %q, want %s from %q", guess.Cause, guess.Facts, c.want, c.fact)
			}
			if !strings.Contains(guess.NextStep, c.findings[0].Seller.Name()) {
				t.Errorf("the next step does not name the seller: %s", guess.NextStep)
			}
		})
	}
}
