package previo

import (
	"fmt"
	"testing"

	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

// parserOfRates reads two nights from Tuesday 5 January, on a website that sells the given plans.
// The twin room is full on the second night.
func parserOfRates(t testing.TB, plans string) sourcetest.Parser {
	query := sourcetest.Query("1")
	query.Stay.Nights = 2
	query.Currency = "CZK"
	query.Hotel[plansField] = plans

	return sourcetest.ParserVia(t, Provider, query, "/getRates", map[string]string{
		"/getMeals": `<meals><default>2</default></meals>`,
		"/getRoomKinds": `<roomKinds>
			<objectKind><obkId>1</obkId><name>Double</name><numOfBeds>2</numOfBeds></objectKind>
			<objectKind><obkId>2</obkId><name>Twin</name></objectKind></roomKinds>`,
		"/availability": `[{"ratePlanId":7,"availability":[
			{"date":"2027-01-05","roomKinds":[{"id":1,"availability":2},{"id":2,"availability":1}]},
			{"date":"2027-01-06","roomKinds":[{"id":1,"availability":1},{"id":2,"availability":0}]}]}]`,
	})
}

func rate(guests, price int, currency string) string {
	return fmt.Sprintf("<rate><occupancy>%d</occupancy><price>%d</price><standardPrice>9999</standardPrice>"+
		"<currency><code>%s</code></currency></rate>", guests, price, currency)
}

func room(id, price int) string {
	rates := rate(1, 1, "CZK") + rate(2, 40, "EUR") + rate(2, price, "CZK")
	return fmt.Sprintf("<objectKind><obkId>%d</obkId>%s</objectKind>", id, rates)
}

func meal(id, difference int) string {
	return fmt.Sprintf("<meal><meaId>%d</meaId>%s</meal>", id, rate(0, difference, "CZK"))
}

func days(from, to int, content string) string {
	return fmt.Sprintf("<season><from>2027-01-%02d</from><to>2027-01-%02d</to>%s</season>", from, to, content)
}

func plan(id int, content string) string {
	return fmt.Sprintf("<ratePlan><prlId>%d</prlId>%s</ratePlan>", id, content)
}

func list(content string) string { return "<rates>" + content + "</rates>" }

// restricted is the double room at 1,000 a night, under restrictions.
func restricted(restrictions string) string {
	return list(plan(7, days(1, 9, room(1, 1000)+restrictions)))
}

const (
	double  = "direct 2000.00 CZK for 2 nights 'Double' 1/7 breakfast"
	soldOut = "direct sold out for 2 nights"
)

var cases = []sourcetest.Case{
	{
		Name:  "each night has its own season, which does not include its end",
		Reply: list(plan(7, days(1, 6, room(1, 900))+days(6, 9, room(1, 1100)))),
		Want:  double,
	},
	{
		Name:  "the older form has plans inside seasons",
		Reply: list(days(1, 9, plan(7, room(1, 1000)))),
		Want:  double,
	},
	{
		Name:  "another board differs by the first category's price for each guest and night",
		Reply: restricted(meal(1, -100) + meal(1, -50) + meal(3, 10)),
		Want:  double + "\ndirect 1600.00 CZK for 2 nights 'Double' 1/7 room_only",
	},
	{
		Name:  "a room at zero has no price on any board",
		Reply: list(plan(7, days(1, 9, room(1, 0)+meal(5, 300)))),
		Want:  "empty",
	},
	{
		Name:  "a stay with one night at zero has no price",
		Reply: list(plan(7, days(1, 6, room(1, 900))+days(6, 9, room(1, 0)))),
		Want:  "empty",
	},
	{Name: "a night between seasons has no price", Reply: list(plan(7, days(1, 6, room(1, 900)))), Want: "empty"},
	{Name: "a room must be free on every night", Reply: list(plan(7, days(1, 9, room(2, 900)))), Want: soldOut},
	{
		Name:  "a minimum stay is reported",
		Reply: restricted("<minStay>3</minStay>"),
		Want:  "direct sold out under 3 nights for 2 nights",
	},
	{Name: "a maximum stay holds", Reply: restricted("<maxStay>1</maxStay>"), Want: soldOut},
	{Name: "the arrival must be open", Reply: restricted("<closeToArrival>true</closeToArrival>"), Want: soldOut},
	{
		Name:  "the day of departure must be open",
		Reply: list(plan(7, days(1, 7, room(1, 1000))+days(7, 8, "<closeToDeparture>true</closeToDeparture>"))),
		Want:  soldOut,
	},
	{
		Name:  "a stay on permitted weekdays is sold",
		Reply: restricted("<range><arrival>tue</arrival><departure>thu</departure></range>"),
		Want:  double,
	},
	{
		Name:  "a stay on other weekdays is not",
		Reply: restricted("<range><arrival>fri</arrival><departure>sun</departure></range>"),
		Want:  soldOut,
	},
}

func TestThePriceListIsAddedUp(t *testing.T) {
	sourcetest.Run(t, parserOfRates(t, ""), cases)
}

func FuzzPriceList(f *testing.F) {
	sourcetest.Fuzz(f, parserOfRates(f, ""), cases)
}

func TestOnlyThePlansOnTheWebsiteAreRead(t *testing.T) {
	two := list(plan(7, days(1, 9, room(1, 1000))) + plan(8, days(1, 9, room(1, 700))))

	sourcetest.Run(t, parserOfRates(t, "7, 9"), []sourcetest.Case{
		{Name: "a plan that the hotel did not choose is left out", Reply: two, Want: double},
	})
	sourcetest.Run(t, parserOfRates(t, ""), []sourcetest.Case{
		{Name: "among several plans the hotel must choose", Reply: two, Want: "bad_reply"},
	})
}

func TestFailuresGetTheirCauses(t *testing.T) {
	sourcetest.Failures(t, Provider, "1", []sourcetest.Answer{
		{Status: 200, Body: `<error code="1023"><message>No</message></error>`, Want: source.HotelNotFound},
		{Status: 200, Body: `<response><error><code>1030</code></error></response>`, Want: source.RateLimited},
		{Status: 200, Body: `<error code="1004"><message>s3cret</message></error>`, Want: source.Refused},
		{Status: 401, Want: source.BadKey},
	})
}
