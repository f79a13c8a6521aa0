package parity

import (
	"fmt"
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestASellersOfferIsHeldAgainstOneDirectOffer(t *testing.T) {
	twin, single := label("Twin"), label("Single")
	crowded := []Reading{engine(20000), engine(19000, label("Doppel"), firm), page(18000)}
	for i := range 100 {
		crowded = append(crowded, engine(money.Minor(15000+i), label(fmt.Sprint("Cabin ", i))))
	}

	scenarios{
		"it is the same room and not a cheaper one": {
			at(0, engine(10000, single), engine(20000), page(18000)),
			shows(openConfirmed),
		},
		"it is that room's cheapest offer": {
			at(0, engine(22000), engine(20000), page(18000)),
			shows(openConfirmed),
		},
		"it has no different term": {
			at(0, engine(17000, firm), engine(20000, free), page(18000, free)),
			shows(openConfirmed),
		},
		"it may have an unknown term": {
			at(0, engine(20000), engine(22000, free), page(18000, free)),
			shows(openOnce),
		},
		"at one price it is the like-for-like one": {
			at(0, engine(20000), engine(20000, free), page(18000, free)),
			shows(openConfirmed),
		},
		"there is none if the room has other cancellation terms": {
			at(0, engine(20000, free), engine(25000, twin), page(18000, firm)),
			meetsNone(OtherCancellation),
		},
		"there is none if the room has another board": {
			at(0, engine(20000, breakfast), page(18000, roomOnly)),
			meetsNone(OtherBoard),
		},
		"there is none if the hotel has only another room": {
			rooms(),
			at(0, engine(20000, suite), page(18000)),
			meetsNone(OtherRoom),
		},
		"failing the room it is the cheapest unknown one": {
			rooms(),
			at(0, engine(9000, suite), engine(20000, twin), engine(22000, single), page(18000)),
			shows(openOnce),
		},
		"that unknown room may have other terms": {
			at(0, engine(20000, twin, firm), engine(22000, single, free), page(18000, free)),
			shows(openOnce),
		},
		"some unknown room must have terms that could fit": {
			at(0, engine(20000, twin, firm), page(18000, free)),
			meetsNone(OtherCancellation),
		},
		"it is found among many rooms by label": {
			at(0, crowded...),
			shows(openConfirmed),
		},
		"it is found among many rooms by type": {
			rooms(RoomMapping{Direct, "", "Doppel", "Double"}),
			at(0, crowded...),
			shows("open seen_once 19000 18000"),
		},
	}.run(t)
}
