package cloudbeds

import (
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const rooms = `{"success":true,"data":[{"propertyCurrency":{"currencyCode":"EUR"},"propertyRooms":[
	{"roomTypeID":7,"roomTypeName":"Double","maxGuests":"2","roomRate":80,"adultsExtraCharge":[]},
	{"roomTypeID":"8","roomTypeName":"Single","maxGuests":1,"adultsExtraCharge":{"2":20}}]}]}`

func plans(plan string) string {
	return `{"success":true,"data":[{"rateID":"1","roomRate":80,` + plan + `}]}`
}

func replies(rooms, plans string) Replies {
	taxes := []byte(`{"data":{"grandTotal":112.5,"roomsTotalWithoutTaxes":"90.91"}}`)
	return Replies{Rooms: []byte(rooms), Plans: []byte(plans), Taxes: map[source.Number][]byte{"100": taxes}}
}

func parsePlans(body []byte, asked source.Asked) ([]parity.Reading, error) {
	return Parse(replies(rooms, string(body)), asked)
}

func parseRooms(body []byte, asked source.Asked) ([]parity.Reading, error) {
	return Parse(replies(string(body), plans(double)), asked)
}

const (
	double = `"roomTypeID":"7","totalRate":100`
	want   = "direct 112.50 EUR (90.91) 'Double' 7/1"
)

var planCases = []sourcetest.Case{
	{Name: "the total has extra guests, taxes and fees", Reply: plans(double), Want: want},
	{Name: "a plan's id is the same for every room", Reply: plans(`"roomTypeID":7,"totalRate":"100","ratePlanID":55`), Want: "direct 112.50 EUR (90.91) 'Double' 7/55"},
	{Name: "a room too small", Reply: plans(`"roomTypeID":8,"totalRate":100`), Want: "empty"},
	{Name: "a promotion code", Reply: plans(double + `,"promoCode":"VIP"`), Want: "empty"},
	{Name: "none left", Reply: plans(double + `,"roomsAvailable":0`), Want: "empty"},
	{Name: "two nights at least", Reply: plans(double + `,"roomRateDetailed":[{"date":"2027-01-05","minLos":2}]`), Want: "empty"},
	{Name: "closed to arrival", Reply: plans(double + `,"roomRateDetailed":[{"date":"2027-01-05","closedToArrival":true}]`), Want: "empty"},
	{Name: "closed to arrival the day after", Reply: plans(double + `,"roomRateDetailed":[{"date":"2027-01-06","closedToArrival":true}]`), Want: want},
	{Name: "no price without its taxes", Reply: plans(`"roomTypeID":7,"totalRate":90`), Want: "bad_reply"},
}

var roomCases = []sourcetest.Case{
	{Name: "the currency as a list", Reply: strings.Replace(rooms, `{"currencyCode":"EUR"}`, `[{"currencyCode":"EUR"}]`, 1), Want: want},
	{Name: "no currency", Reply: strings.Replace(rooms, `{"currencyCode":"EUR"}`, `null`, 1), Want: "bad_reply"},
	{Name: "no rooms", Reply: `{"success":true,"data":[]}`, Want: "direct sold out"},
}

func TestPlans(t *testing.T) { sourcetest.Run(t, parsePlans, planCases) }
func TestRooms(t *testing.T) { sourcetest.Run(t, parseRooms, roomCases) }
func FuzzPlans(f *testing.F) { sourcetest.Fuzz(f, parsePlans, planCases) }
func FuzzRooms(f *testing.F) { sourcetest.Fuzz(f, parseRooms, roomCases) }

func TestFailures(t *testing.T) {
	sourcetest.Failures(t, Provider, "1", []sourcetest.Answer{
		{Status: 200, Body: `{"success":false,"message":"The user who approved this connection has left"}`, Want: source.BadKey},
		{Status: 200, Body: `{"success":false,"message":"This property is closed"}`, Want: source.Refused},
		{Status: 401, Body: `{"error":"access_denied","message":"No"}`, Want: source.BadKey},
	})
}
