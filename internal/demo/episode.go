package demo

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
)

// episode is a time in which some channels depart from the hotel's price list. Nights count from the
// night on which the demo starts, and times from its start.
type episode struct {
	channels    []parity.Channel
	effect      effect
	first, last chrono.Date
	from, until time.Duration
}

const (
	day     = 24 * time.Hour
	forever = 1000 * day
)

func (e episode) covers(night chrono.Date, at time.Duration) bool {
	return e.first <= night && night <= e.last && e.from <= at && at < e.until
}

func by(channels ...parity.Channel) []parity.Channel { return channels }

// effect changes the price list that a channel shows at a source.
type effect func([]parity.Offer, parity.Source) []parity.Offer

func each(change func(parity.Offer) parity.Offer) effect {
	return func(offers []parity.Offer, _ parity.Source) []parity.Offer {
		for i := range offers {
			offers[i] = change(offers[i])
		}
		return offers
	}
}

func repriced(percent int) effect { return deal(parity.NoDeal, percent) }

func deal(kind parity.Deal, percent int) effect {
	return each(func(offer parity.Offer) parity.Offer {
		offer.Deal = kind
		return priced(offer, plus(offer.Price, percent))
	})
}

var taxLeftOut = each(func(offer parity.Offer) parity.Offer {
	offer.Price, offer.PreTaxPrice = offer.PreTaxPrice, 0
	return offer
})

func onlyIn(r room, change effect) effect {
	return func(offers []parity.Offer, at parity.Source) []parity.Offer {
		for i := range offers {
			if offers[i].RoomRef == r.ref {
				offers[i] = change(offers[i:i+1], at)[0]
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
		return append(offers, priced(offer, plus(offers[0].Price, percent)))
	}
}
