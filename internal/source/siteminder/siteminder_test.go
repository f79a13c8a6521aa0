package siteminder

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const id = "00000000-0000-4000-8000-000000000001"

func penalties(rules string) string {
	return `"cancellationPenalties":[{"isDefault":true,"penaltyRules":[` + rules + `]}]`
}

var catalogueReplies = map[string]string{
	id: `{"currencyIsoCode":"EUR",` + penalties(`{"daysPriorCheckIn":1,"penaltyType":"first-night"}`) + `}`,

	"/room-types": `{"items":[{"uuid":"DBL","name":"Double","maxOccupancy":null},{"uuid":"SGL","maxOccupancy":1}]}`,
	"/room-rates": `{"results":[{"uuid":"bar"},{"uuid":"promo","promotionOnly":true},{"uuid":"solo"},
		{"uuid":"saver"},{"uuid":"week"},{"uuid":"fair"}],"pagination":{"totalPages":1}}`,

	"/bar":  `{"ratePlanUuid":"BAR","breakfastIncluded":false}`,
	"/solo": `{"maxAdultOccupancy":1}`,
	"/saver": `{"breakfastIncluded":true,"dinnerIncluded":true,` +
		penalties(`{"daysPriorCheckIn":365,"penaltyType":"full-amount"}`) + `}`,
	"/week": `{` + penalties(`{"daysPriorCheckIn":7,"penaltyType":"percentage","amount":50}`) + `}`,
	"/fair": `{"cancellationPenalties":[
		{"isDefault":true,"penaltyRules":[{"daysPriorCheckIn":0,"penaltyType":"full-amount"}]},
		{"startDate":"2027-01-01","endDate":"2027-01-05T00:00:00Z","penaltyRules":[
			{"daysPriorCheckIn":30,"penaltyType":"no-penalty"},{"daysPriorCheckIn":2,"penaltyType":"first-night"}]}]}`,
}

func quoted(room, rate string, left int) string {
	return fmt.Sprintf(`[{"roomTypeUuid":%q,"roomRateUuid":%q,"availability":%d,"occupancy":{"adults":2},
		"checkInDate":"2027-01-05","checkOutDate":"2027-01-06","price":{"gross":110.5,"net":100}}]`, room, rate, left)
}

const double = "direct 110.50 EUR (100.00) 'Double' DBL/"

var cases = []sourcetest.Case{
	{
		Name:  "a rate without terms has the property's, and no meal is an unknown board",
		Reply: quoted("DBL", "bar", 1),
		Want:  double + "BAR free until 2027-01-04",
	},
	{
		Name:  "a penalty that starts a year ahead is non-refundable",
		Reply: quoted("DBL", "saver", 1),
		Want:  double + "saver half_board no_free_cancellation",
	},
	{
		Name:  "cancellation is not free once its deadline has passed",
		Reply: quoted("DBL", "week", 1),
		Want:  double + "week no_free_cancellation",
	},
	{
		Name:  "terms for certain dates come before the default",
		Reply: quoted("DBL", "fair", 1),
		Want:  double + "fair free until 2027-01-03",
	},
	{Name: "a promotion is left out", Reply: quoted("DBL", "promo", 1), Want: "direct sold out"},
	{Name: "a rate for a smaller party is left out", Reply: quoted("DBL", "solo", 1), Want: "direct sold out"},
	{Name: "a room that is too small is left out", Reply: quoted("SGL", "bar", 1), Want: "direct sold out"},
	{Name: "a rate with no room left is sold out", Reply: quoted("DBL", "bar", 0), Want: "direct sold out"},
	{Name: "a rate that is not listed fails the read", Reply: quoted("DBL", "new", 1), Want: "bad_reply"},
	{
		Name:  "a quote for another party is refused",
		Reply: strings.Replace(quoted("DBL", "bar", 1), `"adults":2`, `"adults":1`, 1),
		Want:  "bad_reply",
	},
}

func parserOfQuotes(t testing.TB) sourcetest.Parser {
	return sourcetest.ParserVia(t, Provider, sourcetest.Query(id), "/quotes", catalogueReplies)
}

func TestQuotesAreRead(t *testing.T) {
	sourcetest.Run(t, parserOfQuotes(t), cases)
}

func FuzzQuotes(f *testing.F) {
	sourcetest.Fuzz(f, parserOfQuotes(f), cases)
}

func TestEveryPageOfTheCatalogueIsLoadedOnceForManyReads(t *testing.T) {
	var pagesOfRooms atomic.Int32
	connection := sourcetest.Connect(t, Provider, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/room-types"):
			pagesOfRooms.Add(1)
			fmt.Fprintf(w, `{"results":[{"uuid":"room-%s"}],"totalPages":2}`, r.FormValue("page"))
		case strings.HasSuffix(r.URL.Path, "/quotes"):
			fmt.Fprint(w, quoted("room-2", "bar", 1))
		default:
			fmt.Fprint(w, `{"currencyIsoCode":"EUR","results":[{"uuid":"bar"}]}`)
		}
	})

	for range 3 {
		if _, err := connection.Read(t.Context(), sourcetest.Query(id)); err != nil {
			t.Fatal(err)
		}
	}
	if pagesOfRooms.Load() != 2 {
		t.Errorf("%d pages of rooms were loaded", pagesOfRooms.Load())
	}
}

func TestFailuresGetTheirCauses(t *testing.T) {
	sourcetest.Failures(t, Provider, id, []sourcetest.Answer{
		{Status: 401, Body: `{"errors":[{"code":"Unauthorized"}]}`, Want: source.BadKey},
		{Status: 403, Body: `{"errors":[{"name":"AccessDenied"}]}`, Want: source.HotelNotFound},
		{Status: 429, Want: source.RateLimited},
	})
}
