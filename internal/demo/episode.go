package demo

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

const day = 24 * time.Hour

// episode is a time in which some channels depart from the hotel's own prices.
type episode struct {
	by     channels
	effect effect
	nights arrivals

	weekendsOnly bool // of those nights

	// These count from the start of the demo. Without until, the episode goes on.
	from  time.Duration
	until time.Duration
}

// arrivals is a range of days, which count from the day on which the demo starts.
type arrivals struct{ first, last chrono.Date }

func between(first, last chrono.Date) arrivals { return arrivals{first: first, last: last} }

func (e episode) covers(arrival, firstDay chrono.Date, sinceStart time.Duration) bool {
	if e.weekendsOnly && !isWeekend(arrival) {
		return false
	}

	isRunning := e.from <= sinceStart && (e.until == 0 || sinceStart < e.until)
	return isRunning && firstDay+e.nights.first <= arrival && arrival <= firstDay+e.nights.last
}

// effect changes the offers that a channel shows at a source.
type effect func([]parity.Offer, parity.Source) []parity.Offer

func onEachOffer(change func(parity.Offer) parity.Offer) effect {
	return func(offers []parity.Offer, _ parity.Source) []parity.Offer {
		for i := range offers {
			offers[i] = change(offers[i])
		}
		return offers
	}
}

func repriced(percent int) effect { return deal(parity.NoDeal, percent) }

func deal(kind parity.Deal, percent int) effect {
	return onEachOffer(func(offer parity.Offer) parity.Offer {
		offer.Deal = kind
		return withPrice(offer, plusPercent(offer.Price, percent))
	})
}

// taxLeftOut shows the price before tax as if it were the whole price.
var taxLeftOut = onEachOffer(func(offer parity.Offer) parity.Offer {
	offer.Price = offer.PreTaxPrice
	offer.PreTaxPrice = 0
	return offer
})

// lessTaxShown keeps the price before tax, and adds only a part of the tax to it.
var lessTaxShown = onEachOffer(func(offer parity.Offer) parity.Offer {
	offer.Price = plusPercent(offer.PreTaxPrice, 2)
	return offer
})

func onlyIn(r room, change effect) effect {
	return func(offers []parity.Offer, at parity.Source) []parity.Offer {
		for i, offer := range offers {
			if offer.RoomRef == r.ref {
				offers[i] = change([]parity.Offer{offer}, at)[0]
			}
		}
		return offers
	}
}

func onGoogleOnly(change effect) effect {
	return func(offers []parity.Offer, at parity.Source) []parity.Offer {
		if at != parity.Google {
			return offers
		}
		return change(offers, at)
	}
}

func soldOut([]parity.Offer, parity.Source) []parity.Offer { return nil }

func without(r room) effect {
	return func(offers []parity.Offer, _ parity.Source) []parity.Offer {
		return slices.DeleteFunc(offers, func(offer parity.Offer) bool { return offer.RoomRef == r.ref })
	}
}

// alsoSells adds an offer to a seller's page, at a percentage on top of its plainest one.
func alsoSells(r room, plan ratePlan, to parity.Audience, percent int) effect {
	return func(offers []parity.Offer, _ parity.Source) []parity.Offer {
		offer := r.offer(booking, plan)
		offer.Audience = to
		return append(offers, withPrice(offer, plusPercent(offers[0].Price, percent)))
	}
}
