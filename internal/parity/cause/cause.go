// Package cause guesses why a seller undercuts the hotel, from its findings' evidence alone.
package cause

import (
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

// Cause is a reason for a gap.
type Cause string

// The causes.
const (
	PartnerOffer     Cause = "partner_offer"
	SellerFunded     Cause = "seller_funded"
	TaxOnly          Cause = "tax_only"
	HotelGooglePrice Cause = "hotel_google_price"
	StalePrice       Cause = "stale_price"
	Wholesale        Cause = "wholesale"
	Promotion        Cause = "promotion"
	Unknown          Cause = "unknown"
)

// All lists the causes, with Unknown last.
func All() []Cause {
	var all []Cause
	for _, theory := range theories {
		all = append(all, theory.cause)
	}
	return append(all, Unknown)
}

// Name is the cause as a heading.
func (c Cause) Name() string {
	for _, theory := range theories {
		if theory.cause == c {
			return theory.name
		}
	}
	return "Cause unknown"
}

// Guess is the likeliest cause, in words for users.
type Guess struct {
	Cause    Cause    `json:"cause" enum:"partner_offer,seller_funded,tax_only,hotel_google_price,stale_price,wholesale,promotion,unknown" doc:"A guess from the prices, never a proven fact."`
	Label    string   `json:"causeLabel" example:"Probably a promotion"`
	Facts    []string `json:"causeFacts" doc:"What the guess rests on."`
	NextStep string   `json:"nextStep"`
}

// Of guesses the cause of one seller's findings, of which there is at least one.
func Of(findings []*parity.Finding) Guess {
	e := evidence{findings: findings, seller: findings[0].Seller}
	withSeller := func(text string) string { return strings.ReplaceAll(text, "{seller}", e.seller.Name()) }

	for _, theory := range theories {
		if facts := theory.facts(e); facts != nil {
			return Guess{
				Cause:    theory.cause,
				Label:    "Probably " + strings.ToLower(theory.name[:1]) + theory.name[1:],
				Facts:    facts,
				NextStep: withSeller(theory.nextStep),
			}
		}
	}

	return Guess{
		Cause: Unknown,
		Label: Unknown.Name(),
		Facts: []string{e.gapsSentence(), "The prices fit no known pattern."},
		NextStep: withSeller("Open the offer at {seller} and compare its room and terms with your own. " +
			"If they match, send the complaint or make a test booking."),
	}
}
