package parity

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/money"
)

// Quote is an offer with what the hotel's settings made of it.
type Quote struct {
	Offer  `cbor:"1,keyasint"`
	Source Source `cbor:"2,keyasint"`

	Room               RoomType     `cbor:"3,keyasint,omitzero"`
	MappedBoard        Board        `cbor:"4,keyasint,omitempty"`
	MappedCancellation Cancellation `cbor:"5,keyasint,omitempty"`

	// Total is the price that is compared: what the guest pays for all the nights, in the hotel's currency.
	Total  money.Amount `cbor:"8,keyasint,omitzero"`
	Nights int          `cbor:"9,keyasint,omitempty"`
	Sum    *Sum         `cbor:"10,keyasint,omitempty"` // how Total comes about; nil if no charge was added

	// PerNight is a night's share of Total, taken before that was rounded. It is zero if nothing was rounded.
	PerNight money.Minor `cbor:"11,keyasint,omitempty"`

	// The same in euro cents, for the API and webhooks. Only the quotes of undercuts and leaks have them,
	// and only once an exchange rate is known.
	StatedEuroCents  money.Minor `cbor:"6,keyasint"` // the stated price, for the whole stay
	NightlyEuroCents money.Minor `cbor:"7,keyasint"` // Total, a night
}

// Nightly is the compared price a night.
func (q *Quote) Nightly() money.Amount {
	if q.PerNight != 0 {
		return q.Total.Currency.Amount(q.PerNight)
	}
	return q.Total.DividedBy(max(q.Nights, 1))
}

// KnownBoard is the board as stated, or else as the rate plan is mapped.
func (q *Quote) KnownBoard() Board { return cmp.Or(q.Board, q.MappedBoard) }

// KnownCancellation is the cancellation term as stated, or else as the rate plan is mapped.
func (q *Quote) KnownCancellation() Cancellation { return cmp.Or(q.Cancellation, q.MappedCancellation) }

// Prices is two compared prices a night, and how much less the seller asks.
type Prices struct {
	Direct, Seller, Gap money.Amount
}

func newPrices(currency money.Currency, direct, seller money.Minor) Prices {
	return Prices{
		Direct: currency.Amount(direct),
		Seller: currency.Amount(seller),
		Gap:    currency.Amount(direct - seller),
	}
}

func nightlyPrices(direct, seller *Quote) Prices {
	return newPrices(direct.Total.Currency, direct.Nightly().Minor, seller.Nightly().Minor)
}

// totalGap is how much less the seller asks for the whole stay, in the hotel's currency.
func totalGap(direct, seller *Quote) money.Minor { return direct.Total.Minor - seller.Total.Minor }
