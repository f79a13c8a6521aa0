package matching

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/parity"
)

// A suggestion shares at least this many percent of its words with the label.
const leastLikeness = 50

// telling words set one room apart from another, so a suggestion must agree on all of them.
var telling = []string{"single", "triple", "quadruple", "family", "suite", "junior", "studio", "apartment", "superior", "deluxe", "executive", "premium", "economy"}

func suggestRoom(label string, rooms []parity.RoomType) string {
	var names []string
	words := parity.LabelWords(label)
	for _, room := range rooms {
		own := parity.LabelWords(room.Name)
		if !slices.ContainsFunc(telling, func(word string) bool { return slices.Contains(words, word) != slices.Contains(own, word) }) {
			names = append(names, room.Name)
		}
	}
	return likest(label, names)
}

// suggestPlan goes by the words of the id, among the plans that agree with what the offer states.
func suggestPlan(offer *parity.Offer, plans []parity.RatePlan) string {
	var names []string
	for _, plan := range plans {
		if cmp.Or(offer.Board, plan.Board) == plan.Board && cmp.Or(offer.Cancellation, plan.Cancellation) == plan.Cancellation {
			names = append(names, plan.Name)
		}
	}
	return likest(offer.RatePlanRef, names)
}

// likest is the name that shares most words with a label. It is empty if none is close, or two are equally so.
func likest(label string, names []string) (best string) {
	words, record := parity.LabelWords(label), leastLikeness-1
	for _, name := range names {
		own, shared := parity.LabelWords(name), 0
		for _, word := range own {
			if slices.Contains(words, word) {
				shared++
			}
		}
		if likeness := 200 * shared / max(len(own)+len(words), 1); likeness > record {
			best, record = name, likeness
		} else if likeness == record {
			best = ""
		}
	}
	return best
}
