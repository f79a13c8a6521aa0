package booking

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// Board reads a rate's conditions. One that lists no meal is room only if mealsWouldShow: the page is in
// English, and the rate is not a partner offer, which lists nothing.
func Board(conditions []string, mealsWouldShow bool) parity.Board {
	board := parity.RoomOnly
	for _, line := range conditions {
		stated := source.BoardIn(line)
		if stated == parity.BoardUnknown {
			mealsWouldShow = false
		}
		board = max(board, stated)
	}

	if board == parity.RoomOnly && !mealsWouldShow {
		return parity.BoardUnknown
	}
	return board
}

var year = regexp.MustCompile(`\b20\d\d`)

// Cancellation reads a block's cancellation type, and its deadline from the conditions. A type that we do
// not know is unknown. So is a deadline that we cannot read, which may be weeks before the hotel's.
func Cancellation(kind string, conditions ...string) (parity.Cancellation, chrono.Date) {
	if kind == "non_refundable" {
		return parity.NoFreeCancellation, 0
	}
	if kind != "free_cancellation" && kind != "fully_refundable" {
		return parity.CancellationUnknown, 0
	}

	text := strings.Join(conditions, " | ")
	freeUntil := deadline(text)
	if freeUntil == 0 && year.MatchString(text) {
		return parity.CancellationUnknown, 0
	}
	return parity.FreeCancellation, freeUntil
}

var (
	dayFirst   = regexp.MustCompile(`\b(\d{1,2})\.? (?:de )?(\pL+) (?:de )?(\d{4})`)
	monthFirst = regexp.MustCompile(`(\pL+) (\d{1,2}), (\d{4})`)

	// In English, German, Spanish, French, Italian and Czech, without accents.
	//nolint:misspell // French
	months = strings.Fields(`
		january february march april may june july august september october november december
		januar februar marz april mai juni juli august september oktober november dezember
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
		janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
		gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
		ledna unora brezna dubna kvetna cervna cervence srpna zari rijna listopadu prosince`)
)

// deadline is the first date in a rate's conditions, where cancellation comes before payment, or zero.
func deadline(conditions string) chrono.Date {
	text := strings.Join(strings.Fields(parity.Fold(conditions)), " ")
	match := dayFirst.FindStringSubmatch(monthFirst.ReplaceAllString(text, "$2 $1 $3"))
	if match == nil {
		return 0
	}

	day, monthName, year := match[1], match[2], match[3]
	position := slices.Index(months, monthName)
	if position < 0 {
		return 0
	}
	return source.DateIn(fmt.Sprintf("%s-%02d-%02s", year, position%12+1, day))
}
