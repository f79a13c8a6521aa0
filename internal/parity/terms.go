package parity

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/money"
)

// Quote is an offer with what the hotel's settings made of it.
type Quote struct {
	Offer              `cbor:"1,keyasint"`
	Source             Source       `cbor:"2,keyasint"`
	Room               RoomType     `cbor:"3,keyasint,omitzero"`
	MappedBoard        Board        `cbor:"4,keyasint,omitempty"`
	MappedCancellation Cancellation `cbor:"5,keyasint,omitempty"`
	StatedCents        money.Minor  `cbor:"6,keyasint"` // the stated price in euro cents
	Cents              money.Minor  `cbor:"7,keyasint"` // the price that is compared, with any tax added
}

// KnownBoard is the board as stated, or else as the rate plan is mapped.
func (q *Quote) KnownBoard() Board { return cmp.Or(q.Board, q.MappedBoard) }

// KnownCancellation is the cancellation term as stated, or else as the rate plan is mapped.
func (q *Quote) KnownCancellation() Cancellation { return cmp.Or(q.Cancellation, q.MappedCancellation) }

// Likeness is how one term of two offers compares.
type Likeness uint8

// The likenesses.
const (
	Unknown Likeness = iota
	Same
	Different
)

// Terms is how a seller's offer compares with a direct one.
type Terms struct{ Room, Board, Cancellation Likeness }

// LikeForLike reports that all three terms are the same.
func (t Terms) LikeForLike() bool { return t == Terms{Same, Same, Same} }

// Differ reports that some term is known to be different.
func (t Terms) Differ() bool {
	return t.Room == Different || t.Board == Different || t.Cancellation == Different
}

// TermsOf compares two quotes' room, board and cancellation.
func (c catalog) TermsOf(direct, seller *Quote) Terms {
	return termsOf(direct, seller, c.roomOf(direct).likeness(c.roomOf(seller)))
}

// room is all that identifies an offer's room.
type room struct{ typeName, labelKey string }

func (c catalog) roomOf(q *Quote) room { return room{q.Room.Name, c.labelKey(q.RoomLabel)} }

func (a room) likeness(b room) Likeness {
	switch {
	case a.typeName != "" && b.typeName != "":
		return sameIf(a.typeName == b.typeName)
	case a.labelKey != "" && a.labelKey == b.labelKey:
		return Same
	}
	return Unknown
}

// Sellers commonly end free cancellation a day or two before the hotel does.
const deadlineLeewayDays = 2

func termsOf(direct, seller *Quote, room Likeness) Terms {
	hasPlan := direct.RatePlanRef != "" || seller.RatePlanRef != ""
	terms := Terms{
		Room:         room,
		Board:        likeness(direct.KnownBoard(), seller.KnownBoard(), hasPlan),
		Cancellation: likeness(direct.KnownCancellation(), seller.KnownCancellation(), hasPlan),
	}
	if terms.Cancellation == Same && direct.KnownCancellation() != NoFreeCancellation &&
		seller.FreeCancellationUntil != 0 && seller.FreeCancellationUntil < direct.FreeCancellationUntil-deadlineLeewayDays {
		terms.Cancellation = Different
	}
	return terms
}

// likeness takes two unstated terms for the same, unless a rate plan could be hiding a difference.
func likeness[T Board | Cancellation](a, b T, hasPlan bool) Likeness {
	switch {
	case a != 0 && b != 0:
		return sameIf(a == b)
	case a == b && !hasPlan:
		return Same
	}
	return Unknown
}

func sameIf(equal bool) Likeness {
	if equal {
		return Same
	}
	return Different
}
