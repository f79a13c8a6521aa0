package parity

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/money"
)

// byHand is a manual check of Booking.com's finding: a room with breakfast and free cancellation, 200 euros direct.
// refusal is part of the error that it must give, if any.
func byHand(minutes int, room string, sellerPrice money.Minor, isCheapest bool, refusal string) step {
	return func(h *hotel) {
		for i, finding := range h.findings {
			finding.ID = ident.ID(i + 1) // as stored
		}

		outcome, err := NewRules(h.settings).ApplyManual(h.state, "booking", ManualCheck{
			Finding:      h.state.Open["booking"].ID,
			At:           start.Add(time.Duration(minutes) * time.Minute),
			Origin:       &Origin{Kind: TypedIn, ID: 1},
			Room:         room,
			Board:        Breakfast,
			Cancellation: FreeCancellation,
			Direct:       money.EUR.Amount(20000),
			Seller:       money.EUR.Amount(sellerPrice),
			Cheapest:     isCheapest,
		})

		if (err == nil) != (refusal == "") || !strings.Contains(fmt.Sprint(err), refusal) {
			h.t.Errorf("the check gave %v, want %q", err, refusal)
		}
		h.record(outcome)
	}
}

func TestAManualCheckSpeaksOnlyOfTheRoomThatWasSeen(t *testing.T) {
	scenarios{
		"it confirms a finding from Google": {
			onGoogle, byHand(60, "Double", 18000, false, ""), shows(openConfirmed),
		},
		"it must be of the finding's room": {
			onPage, byHand(60, "Suite", 20000, false, `this finding is about "Double"`),
		},
		"only the cheapest offer closes a finding that names no room": {
			onGoogle, byHand(60, "Double", 20000, false, "only the seller's cheapest offer"),
		},
		"the cheapest offer disproves it": {
			onGoogle, byHand(60, "Double", 20000, true, ""), shows("not_reproduced seen_once 20000 18000"),
		},
		"the hotel's other rooms still count for other sellers": {
			at(0, engine(20000), engine(9000, label("Single")), page(18000), page(9000, label("Single"), by("agoda"))),
			byHand(15, "Double", 18000, false, ""),
			shows(openConfirmed),
		},
	}.run(t)
}
