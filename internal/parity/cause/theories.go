package cause

import (
	"fmt"
	"slices"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
)

// theory is one cause, and how to recognise it.
type theory struct {
	cause    Cause
	name     string
	facts    func(evidence) []string // that speak for it; nil if it does not fit
	nextStep string                  // {seller} stands for the seller's name
}

// What a page says comes first, then what other prices show, and last what the gap's size suggests.
var theories = []theory{
	{
		cause: PartnerOffer,
		name:  "A partner offer",
		facts: partnerOffer,
		nextStep: "Make a test booking: the reservation names the wholesaler that supplied the room. " +
			"Ask it to stop passing your rate to {seller}.",
	},
	{
		cause: SellerFunded,
		name:  "A discount that the seller funds",
		facts: sellerFunded,
		nextStep: "You are still paid your full rate. Ask your account manager at {seller} to leave the hotel " +
			"out of these discounts, or match the price on your own site.",
	},
	{
		cause: TaxOnly,
		name:  "A difference in tax only",
		facts: taxOnly,
		nextStep: "Compare the taxes and fees set up at {seller} with your own. " +
			"One is probably missing there, or is collected at the hotel.",
	},
	{
		cause:    HotelGooglePrice,
		name:     "Your own price on Google is too high",
		facts:    hotelGooglePrice,
		nextStep: "Ask whoever sends your prices to Google to check the feed. There is nothing to ask of {seller}.",
	},
	{
		cause:    StalePrice,
		name:     "A stale price",
		facts:    stalePrice,
		nextStep: "Send your rates to {seller} again from your channel manager, and look for updates that failed.",
	},
	{
		cause: Wholesale,
		name:  "A wholesale rate, resold",
		facts: wholesale,
		nextStep: "Make a test booking at {seller}: the reservation names the wholesaler. " +
			"Ask it to stop selling your net rate to the public.",
	},
	{
		cause: Promotion,
		name:  "A promotion",
		facts: promotion,
		nextStep: "Look through the promotions and discount programmes that are active at {seller}. " +
			"End the one that you did not intend, or offer it on your own site too.",
	},
}

func partnerOffer(e evidence) []string {
	return markedAs(e, parity.PartnerOffer, "a third party's offer")
}

func sellerFunded(e evidence) []string {
	return markedAs(e, parity.SellerFunded, "a discount that it pays for itself")
}

func markedAs(e evidence, deal parity.Deal, words string) []string {
	marked := e.where(func(u *parity.Undercut) bool { return u.Seller.Deal == deal })
	if !marked.isMajority() {
		return nil
	}

	return []string{
		fmt.Sprintf("On %s, %s marks the price as %s.", marked, e.seller.Name(), words),
		e.gapsSentence(),
	}
}

func taxOnly(e evidence) []string {
	level := e.where(func(u *parity.Undercut) bool {
		ours, theirs := beforeTax(&u.Direct), beforeTax(&u.Seller)
		if theirs == 0 && u.Seller.Taxes == parity.TaxesUnstated {
			theirs = u.Seller.Price
		}

		areComparable := ours != 0 && theirs != 0 && u.Direct.Currency == u.Seller.Currency
		return areComparable && (ours-theirs).Abs() <= roundingOf(u)
	})
	if !level.isMajority() {
		return nil
	}

	direct := &level.first.Latest.Direct
	return []string{
		fmt.Sprintf("On %s, %s asks what you do before tax.", level, e.seller.Name()),
		fmt.Sprintf("For %s, that is %s.", level.firstDay(), direct.Currency.Amount(beforeTax(direct))),
	}
}

// beforeTax is zero if neither the source nor a tax rule says.
func beforeTax(quote *parity.Quote) money.Minor {
	if quote.PreTaxPrice == 0 && (quote.Taxes == parity.TaxesExcluded || quote.Sum != nil) {
		return quote.Price
	}
	return quote.PreTaxPrice
}

func hotelGooglePrice(e evidence) []string {
	explained := e.where(func(u *parity.Undercut) bool { return u.Clues.EngineTotal != 0 })
	if !explained.isMajority() {
		return nil
	}

	onGoogle := explained.first.Latest.Direct.Total
	onEngine := onGoogle.Currency.Amount(explained.first.Latest.Clues.EngineTotal)
	return []string{
		fmt.Sprintf("On %s, %s is under your price on Google but not under your booking engine's.",
			explained, e.seller.Name()),
		fmt.Sprintf("For %s, Google shows %s for you and your booking engine %s.",
			explained.firstDay(), onGoogle, onEngine),
	}
}

func stalePrice(e evidence) []string {
	stale := e.where(func(u *parity.Undercut) bool { return u.Clues.Stale.To != 0 })
	if !stale.isMajority() {
		return nil
	}

	rise, currency := stale.first.Latest.Clues.Stale, stale.first.Latest.Direct.Currency
	return []string{
		fmt.Sprintf("On %s, %s still shows the price that you had before you raised it.", stale, e.seller.Name()),
		fmt.Sprintf("For %s, you went from %s to %s.",
			stale.firstDay(), currency.Amount(rise.From), currency.Amount(rise.To)),
	}
}

// alsoResell is the sellers that have contracts with hotels, and wholesalers' rooms besides.
var alsoResell = []parity.Channel{"agoda", "priceline", "trip"}

// Net rates mostly lie 22 to 28% under the public price. A seller with a contract must show just that to be
// suspected, and a reseller, which keeps some of the margin, only something near it.
func wholesale(e evidence) []string {
	var least, most money.Percent
	var aboutSeller string

	switch {
	case slices.Contains(alsoResell, e.seller):
		least, most = 22*money.Point, 28*money.Point
		aboutSeller = e.seller.Name() + " also sells rooms that it gets from wholesalers."
	case e.seller.IsReseller():
		least, most = 15*money.Point, 35*money.Point
		aboutSeller = "Hotels seldom deal with " + e.seller.Name() + " themselves."
	default:
		return nil
	}

	inRange := e.where(func(u *parity.Undercut) bool { return least <= u.DeltaPct() && u.DeltaPct() <= most })
	if !inRange.isMajority() {
		return nil
	}
	return []string{e.gapsSentence(), "Wholesalers commonly buy at 22 to 28% under the public price.", aboutSeller}
}

// steadyFrom is the fewest stays on which one percentage is more than chance.
const steadyFrom = 3

func promotion(e evidence) []string {
	gaps := e.sortedGaps()
	usual := gaps[len(gaps)/2]

	steady := e.where(func(u *parity.Undercut) bool {
		rounding := money.Share(min(roundingOf(u), u.Seller.Price), u.Seller.Price)
		distance := max(u.DeltaPct()-usual, usual-u.DeltaPct())
		return distance <= max(money.Point/2, rounding)
	})

	areTwoThirds := 3*steady.count >= 2*steady.total
	if steady.count < steadyFrom || !areTwoThirds {
		return nil
	}
	return []string{fmt.Sprintf("On %s, %s is a steady %s cheaper.", steady, e.seller.Name(), prose.Span(usual, usual))}
}
