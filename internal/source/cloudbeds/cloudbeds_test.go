package cloudbeds

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const rooms = `{"success":true,"data":[{"propertyCurrency":{"currencyCode":"EUR"},"propertyRooms":[
	{"roomTypeID":7,"roomTypeName":"Double","maxGuests":"2","roomRate":80,"adultsExtraCharge":[]},
	{"roomTypeID":"8","roomTypeName":"Single","maxGuests":1,"adultsExtraCharge":{"2":20}}]}]}`

func plans(plan string) string {
	return `{"success":true,"data":[{"rateID":"1","roomRate":80,` + plan + `}]}`
}

// parserOf varies the reply of one operation.
func parserOf(t testing.TB, operation string) sourcetest.Parser {
	return sourcetest.ParserVia(t, Provider, sourcetest.Query("1"), operation, map[string]string{
		"getAvailableRoomTypes": rooms,
		"getRatePlans":          plans(double),
		"getRoomsFeesAndTaxes":  `{"success":true,"data":{"grandTotal":112.5,"roomsTotalWithoutTaxes":"90.91"}}`,
	})
}

// restricted is a rate with restrictions on the day of arrival, which is three days ahead.
func restricted(restrictions string) string {
	return plans(double + `,"roomRateDetailed":[{"date":"2027-01-05",` + restrictions + `}]`)
}

const (
	double = `"roomTypeID":"7","totalRate":100`
	want   = "direct 112.50 EUR (90.91) 'Double' 7/1"
)

var planCases = []sourcetest.Case{
	{
		Name:  "the total has extra guests, taxes and fees",
		Reply: plans(double),
		Want:  want,
	},
	{
		Name:  "a plan's id is the same for every room",
		Reply: plans(`"roomTypeID":7,"totalRate":"100","ratePlanID":55`),
		Want:  "direct 112.50 EUR (90.91) 'Double' 7/55",
	},
	{
		Name:  "a room that is too small is left out",
		Reply: plans(`"roomTypeID":8,"totalRate":100`),
		Want:  "empty",
	},
	{
		Name:  "a rate of zero is no price, whatever fees come on top",
		Reply: plans(`"roomTypeID":7,"totalRate":0`),
		Want:  "empty",
	},
	{
		Name:  "a rate that needs a code is left out",
		Reply: plans(double + `,"promoCode":"VIP"`),
		Want:  "empty",
	},
	{
		Name:  "a rate with no room left is sold out",
		Reply: plans(double + `,"roomsAvailable":0`),
		Want:  "direct sold out",
	},
	{
		Name:  "a minimum stay is reported",
		Reply: plans(double + `,"roomRateDetailed":[{"date":"2027-01-05","minLos":2}]`),
		Want:  "direct sold out under 2 nights",
	},
	{
		Name:  "a day that is closed to arrival is sold out",
		Reply: plans(double + `,"roomRateDetailed":[{"date":"2027-01-05","closedToArrival":true}]`),
		Want:  "direct sold out",
	},
	{
		Name:  "the next day may be closed to arrival",
		Reply: plans(double + `,"roomRateDetailed":[{"date":"2027-01-06","closedToArrival":true}]`),
		Want:  want,
	},
	{
		Name:  "a rate can still be booked on its last day",
		Reply: restricted(`"cutOff":3`),
		Want:  want,
	},
	{
		Name:  "a rate past its cut-off cannot be booked",
		Reply: restricted(`"cutOff":4`),
		Want:  "direct sold out",
	},
	{
		Name:  "a last-minute rate can be booked on its first day",
		Reply: restricted(`"lastMinuteBooking":3`),
		Want:  want,
	},
	{
		Name:  "a last-minute rate cannot be booked early",
		Reply: restricted(`"lastMinuteBooking":2`),
		Want:  "direct sold out",
	},
	{
		Name:  "a limit of zero is none",
		Reply: restricted(`"cutOff":0,"lastMinuteBooking":0,"maxLos":0`),
		Want:  want,
	},
}

var roomCases = []sourcetest.Case{
	{
		Name:  "the currency may come as a list",
		Reply: strings.Replace(rooms, `{"currencyCode":"EUR"}`, `[{"currencyCode":"EUR"}]`, 1),
		Want:  want,
	},
	{
		Name:  "prices without a currency are refused",
		Reply: strings.Replace(rooms, `{"currencyCode":"EUR"}`, `null`, 1),
		Want:  "bad_reply",
	},
	{
		Name:  "a property with no rooms is sold out",
		Reply: `{"success":true,"data":[]}`,
		Want:  "direct sold out",
	},
}

func TestOnlyBookableRatePlansAreRead(t *testing.T) {
	sourcetest.Run(t, parserOf(t, "getRatePlans"), planCases)
}

func TestTheListOfRoomsIsRead(t *testing.T) {
	sourcetest.Run(t, parserOf(t, "getAvailableRoomTypes"), roomCases)
}

func FuzzPlans(f *testing.F) {
	sourcetest.Fuzz(f, parserOf(f, "getRatePlans"), planCases)
}

func FuzzRooms(f *testing.F) {
	sourcetest.Fuzz(f, parserOf(f, "getAvailableRoomTypes"), roomCases)
}

func TestFailuresGetTheirCauses(t *testing.T) {
	sourcetest.Failures(t, Provider, "1", []sourcetest.Answer{
		{Status: 200, Body: `{"success":false,"message":"Who approved this connection has left"}`, Want: source.BadKey},
		{Status: 200, Body: `{"success":false,"message":"This property is closed"}`, Want: source.Refused},
		{Status: 401, Body: `{"error":"access_denied","message":"No"}`, Want: source.BadKey},
	})
}

func TestAPriceIsNeverGivenWithoutItsTaxes(t *testing.T) {
	_, err := parserOf(t, "getRoomsFeesAndTaxes")([]byte(`{"success":true,"data":{}}`), sourcetest.Asked)
	if source.CauseOf(err) != source.BadReply {
		t.Errorf("got %v", err)
	}
}
