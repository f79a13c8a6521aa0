package parity

import "testing"

func TestACheckIsTakenInRoundsOfSnapshots(t *testing.T) {
	scenarios{
		"ten minutes are one round": {
			at(0, hotelOnGoogle(20000), google(18000, later(10))),
			shows(openOnce),
		},
		"a longer time is two rounds": {
			at(0, hotelOnGoogle(20000), google(18000, later(10), tick)),
			shows(),
		},
		"rounds do not slide": {
			at(0, page(1), hotelOnGoogle(20000, later(8)), google(18000, later(12))),
			shows(),
		},
		"a snapshot holds all its readings": {
			at(0, engine(20000), page(18000), page(21000, later(9))),
			shows(openConfirmed),
		},
		"a snapshot has the time of its latest reading": {
			at(0, page(18000), page(21000, later(9)), engine(20000, later(39))),
			shows(openConfirmed),
		},
		"rounds go in order of time": {
			at(0, engine(20000, later(60)), page(20000, later(60)), engine(20000), page(18000)),
			shows("fixed confirmed 20000 18000"),
		},
		"a snapshot replaces the last one": {
			onPage,
			at(1, page(30000, suite)),
			shows("fixed confirmed 20000 18000"),
		},
		"a snapshot of the same time changes nothing": {
			onPage,
			at(0, engine(20000), page(20000)),
			shows(openConfirmed),
		},
		"an older snapshot changes nothing": {
			onPage,
			at(-5, engine(20000), page(15000)),
			shows(openConfirmed),
		},
		"an offer outweighs the word that there is none": {
			at(0, engine(20000), page(soldOut), page(18000)),
			shows(openConfirmed),
		},
	}.run(t)
}
