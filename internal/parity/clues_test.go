package parity

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
)

func TestTheBookingEngineCanExplainAGapOnGoogle(t *testing.T) {
	engineAsks := func(cents money.Minor) step {
		return func(h *hotel) { expect(h.t, "engine's price", h.state.Open["booking"].Latest.Clues.EngineTotal, cents) }
	}
	const day = 24 * 60

	scenarios{
		"it does when it was read just after Google": {
			onGoogle,
			at(1, engine(18000)),
			at(day, hotelOnGoogle(20000), google(18000)),
			engineAsks(18000),
		},
		"it does not when it is undercut too": {
			at(0, engine(19000), hotelOnGoogle(20000), google(18000)),
			engineAsks(0),
		},
		"it does not when the hotel has since raised its price": {
			at(0, engine(18000), hotelOnGoogle(18000)),
			at(day, hotelOnGoogle(20000), google(18000)),
			engineAsks(0),
		},
		"it does not when it was read long ago": {
			at(0, engine(18000)),
			at(3*day, hotelOnGoogle(20000), google(18000)),
			engineAsks(0),
		},
	}.run(t)
}

func TestAStalePriceIsRememberedUntilTheHotelMovesAgain(t *testing.T) {
	stale := func(from money.Minor) step {
		return func(h *hotel) { expect(h.t, "former price", h.latest().Clues.Stale.From, from) }
	}

	newHotel(t).run(
		at(0, engine(18000), engine(30000, suite)),
		at(60, engine(20000), engine(30000, suite), page(18000)), stale(18000),
		at(120, engine(20000), engine(31000, suite), page(18000)), stale(18000),
		at(180, engine(20000), page(17000)), stale(0),
		at(240, engine(19000), page(18000)), stale(0),
	)
}
