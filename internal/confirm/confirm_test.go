package confirm_test

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/confirm"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestAConfirmationSpeaksOnlyOfTheRoomThatWasSeen(t *testing.T) {
	servertest.Run(t,
		onlyTheFindingsOwnRoomAndTermsCloseIt,
		onlyTheCheapestOfferDisprovesGoogle,
		anotherSellersFindingAboutAnotherRoomStaysOpen,
		itWaitsWhileItWouldCloseAnotherSellersFinding,
	)
}

func TestAConfirmationIsCheckedForSlips(t *testing.T) {
	servertest.Run(t,
		eachPriceHasItsOwnCurrency,
		anImplausibleGapIsRefusedUntilItIsCalledRight,
		aLinkFromGoogleIsNotPassedOffAsThePagesOwn,
		screenshotsArePicturesOfALimitedSize,
	)
}

func TestAConfirmationCanBeRemoved(t *testing.T) {
	servertest.Run(t,
		whatItConfirmedIsWithdrawn,
		whatItClosedComesBackAndCountsAsNoFix,
		whatItDisprovedNoLongerCountsAsDisproved,
	)
}

var picture = []byte("\x89PNG\r\n\x1a\nand so on")

func forRoom(label string, readings []parity.Reading) []parity.Reading {
	for i := range readings {
		readings[i].RoomLabel = label
		readings[i].Board = parity.Breakfast
		readings[i].Cancellation = parity.FreeCancellation
	}
	return readings
}

func undercutDouble(h *servertest.Hotel) {
	h.Check(forRoom("Double", h.Pair("booking", 5, 20000, 18000))...)
}

func undercutOnGoogle(h *servertest.Hotel) {
	ours, theirs := h.Reading(parity.Direct, parity.Google, 5, 20000), h.Reading("booking", parity.Google, 5, 18000)
	ours.Link, theirs.Link = "https://google.example/ours", "https://google.example/theirs"
	h.Check(ours, theirs)
}

func seen(room string, direct, seller money.Minor) api.NewConfirmation {
	return api.NewConfirmation{Prices: confirm.Prices{
		Room:         room,
		Board:        parity.Breakfast,
		Cancellation: parity.FreeCancellation,
		Currency:     money.EUR,
		DirectPrice:  direct,
		SellerPrice:  seller,
	}}
}

// newestOf is a seller's newest finding.
func newestOf(h *servertest.Hotel, seller parity.Channel) api.Finding {
	findings := h.Findings()
	return findings[slices.IndexFunc(findings, func(f api.Finding) bool { return f.Seller == seller })]
}

// confirmationsPath is that of Booking.com's newest finding.
func confirmationsPath(h *servertest.Hotel) string {
	return "/findings/" + newestOf(h, "booking").ID.String() + "/confirmations"
}

func stored(h *servertest.Hotel) []confirm.Confirmation {
	return servertest.Call[store.List[confirm.Confirmation]](h.Account, "GET", confirmationsPath(h), nil).Items
}

func wantTaken(t *testing.T, h *servertest.Hotel, body api.NewConfirmation, want parity.Status) {
	t.Helper()
	h.Server.Clock.Advance(time.Second)

	h.OK("POST", confirmationsPath(h), body)

	servertest.Equal(t, "the finding", newestOf(h, "booking").Status, want)
}

func wantRefused(t *testing.T, h *servertest.Hotel, body api.NewConfirmation, words string) {
	t.Helper()
	h.Server.Clock.Advance(time.Second)
	statusBefore, countBefore := newestOf(h, "booking").Status, len(stored(h))

	status, reply := h.Do("POST", confirmationsPath(h), body)

	if status != http.StatusUnprocessableEntity || !strings.Contains(string(reply), words) {
		t.Fatalf("got %d %s, want a refusal with %q", status, reply, words)
	}
	servertest.Equal(t, "the finding", newestOf(h, "booking").Status, statusBefore)
	servertest.Equal(t, "confirmations stored", len(stored(h)), countBefore)
}

func onlyTheFindingsOwnRoomAndTermsCloseIt(t *testing.T, h *servertest.Hotel) {
	undercutDouble(h)
	roomOnly := seen("Double", 18000, 18000)
	roomOnly.Board = parity.RoomOnly

	wantRefused(t, h, seen("Suite", 30000, 30000), "this finding is about")
	wantRefused(t, h, roomOnly, "same board")
	wantTaken(t, h, seen("double room", 20000, 20000), parity.Fixed)
	wantRefused(t, h, seen("Double", 20000, 18000), "is closed")
}

func onlyTheCheapestOfferDisprovesGoogle(t *testing.T, h *servertest.Hotel) {
	undercutOnGoogle(h)
	body := seen("Suite", 30000, 30000)

	wantRefused(t, h, body, "cheapest offer")

	body.Cheapest = true
	wantTaken(t, h, body, parity.NotReproduced)
}

// alsoOnExpediasSuite is only seen once there, since it states no board. Any comparison without it would close that.
func alsoOnExpediasSuite(h *servertest.Hotel) []parity.Reading {
	h.OK("PUT", h.Path+"/rooms", parity.Rooms{RoomTypes: []parity.RoomType{{Name: "Double"}, {Name: "Suite"}}})

	suite := forRoom("Suite", h.Pair("expedia", 5, 30000, 27000))
	suite[1].Board = parity.BoardUnknown
	return append(suite, forRoom("Double", h.Pair("booking", 5, 20000, 18000))...)
}

func anotherSellersFindingAboutAnotherRoomStaysOpen(t *testing.T, h *servertest.Hotel) {
	h.Check(alsoOnExpediasSuite(h)...)
	h.Server.Clock.Advance(20 * time.Minute)

	wantTaken(t, h, seen("Double", 20000, 20000), parity.Fixed)

	servertest.Equal(t, "Expedia's finding", newestOf(h, "expedia").Status, parity.Open)
	servertest.Equal(t, "findings", len(h.Findings()), 2)
}

func itWaitsWhileItWouldCloseAnotherSellersFinding(t *testing.T, h *servertest.Hotel) {
	readings := alsoOnExpediasSuite(h)
	h.Check(readings...)
	h.Server.Clock.Advance(25 * time.Minute)
	h.Check(readings[1]) // Expedia alone, so the hotel's rooms will soon be too old to carry over

	h.Server.Clock.Advance(10 * time.Minute)
	wantRefused(t, h, seen("Double", 20000, 20000), "in half an hour")

	h.Server.Clock.Advance(30 * time.Minute)
	wantTaken(t, h, seen("Double", 20000, 20000), parity.Fixed)
	servertest.Equal(t, "Expedia's finding", newestOf(h, "expedia").Status, parity.Open)
}

func eachPriceHasItsOwnCurrency(t *testing.T, h *servertest.Hotel) {
	h.OK("PUT", "/exchange-rates/"+(h.Today-1).String(), `{"rates": {"CZK": "25"}}`)
	undercutOnGoogle(h)
	body := seen("Double", 500000, 18400)

	body.Currency, body.SellerCurrency = "PLN", money.EUR
	wantRefused(t, h, body, "exchange rate")

	body.Currency = "CZK"
	wantTaken(t, h, body, parity.Open)
	servertest.Equal(t, "the gap", newestOf(h, "booking").DeltaPct, 8*money.Point)
}

func anImplausibleGapIsRefusedUntilItIsCalledRight(t *testing.T, h *servertest.Hotel) {
	undercutOnGoogle(h)
	body := seen("Double", 500000, 18400)

	wantRefused(t, h, body, "96.3% cheaper")

	body.GapIsRight = true
	wantTaken(t, h, body, parity.Open)
}

func aLinkFromGoogleIsNotPassedOffAsThePagesOwn(t *testing.T, h *servertest.Hotel) {
	undercutOnGoogle(h)
	body := seen("Double", 20000, 18000)
	body.SellerLink = "https://booking.example/aurora"

	wantTaken(t, h, body, parity.Open)

	f, err := h.Server.Findings.Get(t.Context(), h.Actor, newestOf(h, "booking").ID)
	servertest.Must(t, err)
	servertest.Equal(t, "links", []string{f.Latest.Direct.Link, f.Latest.Seller.Link}, []string{"", body.SellerLink})
}

func screenshotsArePicturesOfALimitedSize(t *testing.T, h *servertest.Hotel) {
	undercutDouble(h)
	body := seen("Double", 20000, 18000)

	body.Screenshots = [][]byte{[]byte("<svg></svg>")}
	wantRefused(t, h, body, "PNG, JPEG or WebP")

	large := slices.Concat(picture, make([]byte, confirm.MaxScreenshotBytes))
	entry := confirm.Entry{Prices: body.Prices, Screenshots: [][]byte{large}}
	_, err := h.Server.Confirmations.Confirm(t.Context(), h.Actor, newestOf(h, "booking").ID, entry)
	if !fault.Is(err, fault.Invalid) {
		t.Errorf("a large picture gave %v", err)
	}

	body.Screenshots = [][]byte{picture}
	wantTaken(t, h, body, parity.Open)
	if !bytes.Equal(h.OK("GET", "/screenshots/"+stored(h)[0].Screenshots[0].String(), nil), picture) {
		t.Error("another picture came back")
	}
}

func whatItConfirmedIsWithdrawn(t *testing.T, h *servertest.Hotel) {
	undercutOnGoogle(h)
	body := seen("Duoble", 20000, 18000)
	body.Screenshots = [][]byte{picture}
	wantTaken(t, h, body, parity.Open)
	mistaken := stored(h)[0]

	h.OK("DELETE", "/confirmations/"+mistaken.ID.String(), nil)

	findings := h.Findings()
	servertest.Equal(t, "the confirmed finding", findings[1].Status, parity.Withdrawn)
	servertest.Equal(t, "what Google still shows", findings[0].Trust, parity.SeenOnce)
	h.WantStatus(http.StatusNotFound, "GET", "/screenshots/"+mistaken.Screenshots[0].String(), nil)
}

func whatItClosedComesBackAndCountsAsNoFix(t *testing.T, h *servertest.Hotel) {
	undercutDouble(h)
	wantTaken(t, h, seen("Double", 18000, 20000), parity.Fixed)

	h.OK("DELETE", "/confirmations/"+stored(h)[0].ID.String(), nil)

	var statuses []parity.Status
	for _, f := range h.Findings() {
		statuses = append(statuses, f.Status)
	}
	servertest.Equal(t, "the findings", statuses, []parity.Status{parity.Open, parity.Withdrawn})
}

func whatItDisprovedNoLongerCountsAsDisproved(t *testing.T, h *servertest.Hotel) {
	undercutOnGoogle(h)
	swapped := seen("Double", 18000, 20000)
	swapped.Cheapest = true
	wantTaken(t, h, swapped, parity.NotReproduced)

	h.OK("DELETE", "/confirmations/"+stored(h)[0].ID.String(), nil)

	findings := h.Findings()
	servertest.Equal(t, "the new finding", findings[0].Status, parity.Open)
	servertest.Equal(t, "the old finding", findings[1].Status, parity.Withdrawn)
}
