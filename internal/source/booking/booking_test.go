package booking

import (
	"testing"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
)

func TestAnyLinkToAHotelBecomesItsEnglishPage(t *testing.T) {
	const page = "https://www.booking.com/hotel/cz/u-lipy.en-gb.html"
	for link, want := range map[string]string{
		"https://www.booking.com/hotel/cz/u-lipy.cs.html?aid=1;sid=secret&label=x#rooms": page,
		"Booking.com/hotel/cz/u-lipy.html":                                               page,
		"http://m.booking.com/hotel/cz/u-lipy.pt-br.html#map":                            page,
		"https://www.booking.com.example/hotel/cz/u-lipy.html":                           "",
		"https://notbooking.com/hotel/cz/u-lipy.html":                                    "",
		"https://www.booking.com@a.example/hotel/cz/u-lipy.html":                         "",
		"https://www.booking.com/searchresults.html":                                     "",
	} {
		if got, err := HotelURL(link); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", link, got, err)
		}
	}
}

func TestAPriceShowsItsCurrencyOnlyByACodeOrASignThatNoOtherUses(t *testing.T) {
	for shown, want := range map[string]money.Currency{
		"Price €\u00a080":  "EUR",
		"US$1,080.50":      "USD",
		"£80":              "GBP",
		"2\u00a0150 Kč":    "CZK",
		"CHF\u00a01’080":   "CHF",
		"KES":              "KES",
		"$80":              "",
		"E£ 80":            "",
		"Rs. 80":           "",
		"80 kr":            "",
		"80 including VAT": "",
		"all 80":           "",
	} {
		if got := CurrencyShown(shown); got != want {
			t.Errorf("%s: got %q, want %q", shown, got, want)
		}
	}
}

func TestDeadlinesAreReadInSixLanguages(t *testing.T) {
	for _, text := range []string{
		"Free cancellation before 18:00 on 3\u00a0March 2027",
		"Free cancellation before March 3, 2027",
		"Kostenlos vor dem 3. März 2027",
		"Cancelación gratis antes del 3 de marzo de 2027",
		"Zrušení zdarma před 3. března 2027",
	} {
		if _, got := Cancellation("free_cancellation", text); got.String() != "2027-03-03" {
			t.Errorf("%s: got %s", text, got)
		}
	}

	const polish = "Bezpłatne odwołanie do 3 marca 2027"
	if got, _ := Cancellation("free_cancellation", polish); got != parity.CancellationUnknown {
		t.Errorf("with a deadline that we cannot read, got %s", got)
	}
}

func TestOnlyAnIncludedMealIsABoard(t *testing.T) {
	for line, want := range map[string]parity.Board{
		"Free WiFi":                          parity.RoomOnly,
		"Good breakfast €\u00a015":           parity.RoomOnly,
		"Breakfast CZK 350":                  parity.RoomOnly,
		"Breakfast not included":             parity.RoomOnly,
		"Very good breakfast included":       parity.Breakfast,
		"half_board":                         parity.HalfBoard,
		"Breakfast & dinner included":        parity.HalfBoard,
		"Breakfast, lunch & dinner included": parity.FullBoard,
		"All-Inclusive":                      parity.AllInclusive,
		"Dinner included":                    parity.BoardUnknown,
		"Breakfast & lunch included":         parity.BoardUnknown,
	} {
		if got := Board([]string{"Non-refundable", line}, true); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
