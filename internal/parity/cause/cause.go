// Package cause guesses why a seller undercuts the hotel, from its findings' evidence alone.
package cause

import (
	"fmt"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/parity/seller"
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

// Guess is the likeliest cause, in words for users.
type Guess struct {
	Cause    Cause    `json:"cause" enum:"partner_offer,seller_funded,tax_only,hotel_google_price,stale_price,wholesale,promotion,unknown" doc:"A guess from the prices, never a proven fact."`
	Label    string   `json:"causeLabel" example:"Probably a promotion"`
	Facts    []string `json:"causeFacts" doc:"What the guess rests on."`
	NextStep string   `json:"nextStep"`
}

type theory struct {
	cause    Cause
	name     string
	fits     func(evidence) []string // the facts for it, or none
	nextStep string                  // {seller} stands for the seller's name
}

// What a page says comes first, then what other prices show, and last what the gap's size suggests.
var theories = []theory{
	{PartnerOffer, "A partner offer", evidence.partnerOffer,
		"Make a test booking: the reservation names the wholesaler that supplied the room. Ask it to stop passing your rate to {seller}."},
	{SellerFunded, "A discount that the seller funds", evidence.sellerFunded,
		"You are still paid your full rate. Ask your account manager at {seller} to leave the hotel out of these discounts, or match the price on your own site."},
	{TaxOnly, "A difference in tax only", evidence.taxOnly,
		"Compare the taxes and fees set up at {seller} with your own. One is probably missing there, or is collected at the hotel."},
	{HotelGooglePrice, "Your own price on Google is too high", evidence.hotelGooglePrice,
		"Ask whoever sends your prices to Google to check the feed. There is nothing to ask of {seller}."},
	{StalePrice, "A stale price", evidence.stalePrice,
		"Send your rates to {seller} again from your channel manager, and look for updates that failed."},
	{Wholesale, "A wholesale rate, resold", evidence.wholesale,
		"Make a test booking at {seller}: the reservation names the wholesaler. Ask it to stop selling your net rate to the public."},
	{Promotion, "A promotion", evidence.promotion,
		"Look through the promotions and discount programmes that are active at {seller}. End the one that you did not intend, or offer it on your own site too."},
}

// Of guesses the cause of one seller's findings, of which there is at least one.
func Of(findings []*parity.Finding) Guess {
	e := evidence{findings, seller.Name(findings[0].Seller)}
	for _, t := range theories {
		if facts := t.fits(e); facts != nil {
			label := "Probably " + strings.ToLower(t.name[:1]) + t.name[1:]
			return Guess{t.cause, label, facts, strings.ReplaceAll(t.nextStep, "{seller}", e.seller)}
		}
	}
	return Guess{Unknown, Unknown.Name(), []string{e.gaps(), "The prices fit no known pattern."},
		fmt.Sprintf("Open the offer at %s and compare its room and terms with your own. If they match, send the complaint or make a test booking.", e.seller)}
}

// Name is the cause as a heading.
func (c Cause) Name() string {
	for _, t := range theories {
		if t.cause == c {
			return t.name
		}
	}
	return "Cause unknown"
}
