package parity

// Likeness is how one term of two offers compares.
type Likeness uint8

// The likenesses.
const (
	Unknown Likeness = iota
	Same
	Different
)

// Terms is how a seller's offer compares with a direct one.
type Terms struct {
	Room, Board, Cancellation Likeness

	// Unread says that two rows of a file differ in a column that was not understood.
	Unread bool
}

// LikeForLike reports that all three terms are the same, and that nothing unread could hide a difference.
func (t Terms) LikeForLike() bool {
	return t == Terms{Room: Same, Board: Same, Cancellation: Same}
}

// Differ reports that some term is known to be different.
func (t Terms) Differ() bool {
	return t.Room == Different || t.Board == Different || t.Cancellation == Different
}

// TermsOf compares two quotes' room, board and cancellation.
func (c catalog) TermsOf(direct, seller *Quote) Terms {
	return termsOf(direct, seller, c.roomOf(direct).likeness(c.roomOf(seller)))
}

// roomKey is all that identifies an offer's room. Either part may be empty.
type roomKey struct {
	typeName, labelKey string
}

func (c catalog) roomOf(quote *Quote) roomKey {
	return roomKey{typeName: quote.Room.Name, labelKey: c.labelKey(quote.RoomLabel)}
}

func (r roomKey) likeness(other roomKey) Likeness {
	switch {
	case r.typeName != "" && other.typeName != "":
		return sameIf(r.typeName == other.typeName)
	case r.labelKey != "" && r.labelKey == other.labelKey:
		return Same
	}
	return Unknown
}

func termsOf(direct, seller *Quote, room Likeness) Terms {
	hasPlan := direct.RatePlanRef != "" || seller.RatePlanRef != ""
	terms := Terms{
		Room:         room,
		Board:        termLikeness(direct.KnownBoard(), seller.KnownBoard(), hasPlan),
		Cancellation: termLikeness(direct.KnownCancellation(), seller.KnownCancellation(), hasPlan),
		Unread:       len(direct.Unread.Differing(seller.Unread)) > 0,
	}

	if terms.Cancellation == Same && endsFreeCancellationEarlier(seller, direct) {
		terms.Cancellation = Different
	}
	return terms
}

// Sellers commonly end free cancellation a day or two before the hotel does.
const deadlineLeewayDays = 2

func endsFreeCancellationEarlier(seller, direct *Quote) bool {
	if direct.KnownCancellation() == NoFreeCancellation || seller.FreeCancellationUntil == 0 {
		return false
	}
	return seller.FreeCancellationUntil < direct.FreeCancellationUntil-deadlineLeewayDays
}

// termLikeness takes two unstated terms for the same, unless a rate plan could be hiding a difference.
func termLikeness[T Board | Cancellation](a, b T, hasPlan bool) Likeness {
	const unstated = 0

	switch {
	case a != unstated && b != unstated:
		return sameIf(a == b)
	case a == unstated && b == unstated && !hasPlan:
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
