package matching

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
)

// A wrong match can confirm a false finding, so a suggestion is made only where little speaks against it.

// leastLikeness is how many percent of their words a suggestion and a label share at least.
const leastLikeness = 50

var (
	// A suggestion and a label must agree on each of these.
	categoryWords = []string{
		"single", "triple", "quadruple", "family", "suite", "junior", "studio", "apartment",
		"superior", "deluxe", "executive", "premium", "economy",
	}

	// A label without one of these may be a lesser room than a type with it, and so rightly cheaper.
	upgradeWords = []string{"view", "sea", "ocean", "lake", "river", "balcony", "terrace", "pool"}

	// If both name beds, they must have one kind in common.
	bedWords = []string{"double", "twin"}
)

// suggestRooms fills in the rooms' suggestions. The hotel's own rooms come first among them, and each that fits no
// type is suggested as a new one, which sellers' rooms can then be matched with.
func suggestRooms(rooms []UnmappedRoom, types []parity.RoomType, sold map[channelName]bool) {
	var existing []string
	for _, roomType := range types {
		existing = append(existing, roomType.Name)
	}

	own := slices.IndexFunc(rooms, func(room UnmappedRoom) bool { return room.Channel != parity.Direct })
	if own < 0 {
		own = len(rooms)
	}

	names := slices.Clone(existing)
	for i, name := range likestTypes(rooms[:own], existing, sold) {
		rooms[i].Suggestion = name
		if name == "" && rooms[i].RoomLabel != "" {
			rooms[i].NewSuggestion = rooms[i].RoomLabel
			names = append(names, rooms[i].RoomLabel)
		}
	}

	for i, name := range likestTypes(rooms[own:], names, sold) {
		if slices.Contains(existing, name) {
			rooms[own+i].Suggestion = name
		} else {
			rooms[own+i].NewSuggestion = name
		}
	}
}

// likestTypes gives each room the name of a type, or none. One channel's rooms are different rooms, so a type is
// suggested for none of them if the channel sells it under another name, or if two would get it.
func likestTypes(rooms []UnmappedRoom, names []string, sold map[channelName]bool) []string {
	likest := make([]string, len(rooms))
	claims := map[channelName]int{}
	for i, room := range rooms {
		words := parity.LabelWords(room.Name())
		possible := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !mayBeSameRoom(words, parity.LabelWords(name))
		})

		likest[i] = likestName(words, possible)
		claims[channelName{channel: room.Channel, name: likest[i]}]++
	}

	for i, room := range rooms {
		claim := channelName{channel: room.Channel, name: likest[i]}
		isSameName := parity.LabelKey(room.Name()) == parity.LabelKey(likest[i])
		if !isSameName && (sold[claim] || claims[claim] > 1) {
			likest[i] = ""
		}
	}
	return likest
}

func mayBeSameRoom(label, roomType []string) bool {
	for _, word := range categoryWords {
		if slices.Contains(label, word) != slices.Contains(roomType, word) {
			return false
		}
	}
	for _, word := range upgradeWords {
		if slices.Contains(roomType, word) && !slices.Contains(label, word) {
			return false
		}
	}

	labelBeds, typeBeds := sharedWords(label, bedWords), sharedWords(roomType, bedWords)
	return len(labelBeds) == 0 || len(typeBeds) == 0 || len(sharedWords(labelBeds, typeBeds)) > 0
}

func sharedWords(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
}

// likestName is the name that shares most words with a label. It is empty if none is close, or two are equally so.
func likestName(words, names []string) string {
	best, bestLikeness := "", leastLikeness-1
	for _, name := range names {
		nameWords := parity.LabelWords(name)
		likeness := 100 * 2 * len(sharedWords(nameWords, words)) / max(len(nameWords)+len(words), 1)

		switch {
		case likeness > bestLikeness:
			best, bestLikeness = name, likeness
		case likeness == bestLikeness:
			best = ""
		}
	}
	return best
}

// The words and trade abbreviations by which a rate plan's id tells its terms.
var (
	boardWords = map[string]parity.Board{
		"ro": parity.RoomOnly, "bb": parity.Breakfast, "breakfast": parity.Breakfast,
		"hb": parity.HalfBoard, "fb": parity.FullBoard,
	}
	cancellationWords = map[string]parity.Cancellation{
		"flex": parity.FreeCancellation, "flexible": parity.FreeCancellation,
		"nr": parity.NoFreeCancellation, "nrf": parity.NoFreeCancellation,
		"nonref": parity.NoFreeCancellation, "nonrefundable": parity.NoFreeCancellation,
	}

	// After one of these, a word such as breakfast or flex may mean its opposite.
	negations = []string{"no", "non", "not", "without", "excl", "semi"}
)

// suggest goes by the words of the id, among the plans that agree with what is known of the offer's terms.
func (p *UnmappedRatePlan) suggest(plans []parity.RatePlan) {
	words := parity.LabelWords(p.RatePlanRef)
	if len(sharedWords(words, negations)) > 0 {
		return
	}

	board, cancellation := p.Example.Board, p.Example.Cancellation
	for _, word := range words {
		board = cmp.Or(board, boardWords[word])
		cancellation = cmp.Or(cancellation, cancellationWords[word])
	}

	var agreeing []string
	for _, plan := range plans {
		boardAgrees := board == parity.BoardUnknown || board == plan.Board
		cancellationAgrees := cancellation == parity.CancellationUnknown || cancellation == plan.Cancellation
		if boardAgrees && cancellationAgrees {
			agreeing = append(agreeing, plan.Name)
		}
	}
	p.Suggestion = likestName(words, agreeing)

	if p.Suggestion != "" || board == parity.BoardUnknown || cancellation == parity.CancellationUnknown {
		return
	}
	if len(agreeing) > 0 {
		p.Suggestion = agreeing[0] // plans with the same terms compare alike
		return
	}
	p.NewSuggestion = standardPlan(board, cancellation).Name
}
