package sandbox

import (
	"encoding/xml"
	"fmt"
	"html"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

var previo = protocol{
	name: "previo",
	key:  func(c call) string { return strings.TrimPrefix(c.Header.Get("Authorization"), "ApiKey ") },
	failures: map[source.Cause]answer{
		source.BadKey:      {status: http.StatusUnauthorized, body: previoError(2004)},
		source.RateLimited: ok(previoError(1030)),
		source.Unavailable: ok(previoError(1000)),
	},
}

func previoError(code int) string {
	return fmt.Sprintf(`<error code="%d"><message>Chyba</message></error>`, code)
}

type previoCall struct {
	Hotel string `xml:"hotId"`
	From  string `xml:"term>from"`
	To    string `xml:"term>to"`
}

func (s *Sandbox) servePrevio() {
	method := func(name string, run func(Hotel, previoCall) string) {
		s.route(previo, "POST /x1/hotel/"+name, func(c call) answer {
			var body previoCall
			if err := xml.Unmarshal(c.body, &body); err != nil {
				return ok(previoError(2005))
			}
			hotel, known := s.market.hotel(previo.name, body.Hotel)
			if !known {
				return ok(previoError(1002))
			}
			return ok(run(hotel, body))
		})
	}

	method("get", previoHotel)
	method("getMeals", s.previoMeals)
	method("getRoomKinds", s.previoRoomKinds)
	method("getRates", s.previoRates)
	s.route(previo, "GET /rest/calendar/availability", s.previoStock)
}

func previoHotel(hotel Hotel, _ previoCall) string {
	return "<hotel><name>" + html.EscapeString(hotel.Name) + "</name></hotel>"
}

var previoMealIDs = map[parity.Board]int{
	parity.RoomOnly:     1,
	parity.Breakfast:    2,
	parity.HalfBoard:    5,
	parity.FullBoard:    6,
	parity.AllInclusive: 8,
}

// previoMeals has a default board only if all of the hotel's offers are on the same one.
func (s *Sandbox) previoMeals(hotel Hotel, _ previoCall) string {
	var boards []parity.Board
	for _, r := range s.market.catalogue(hotel) {
		boards = append(boards, r.Board)
	}

	if boards = slices.Compact(boards); len(boards) != 1 {
		return "<meals></meals>"
	}
	return fmt.Sprintf("<meals><default>%d</default></meals>", previoMealIDs[boards[0]])
}

func (s *Sandbox) previoRoomKinds(hotel Hotel, _ previoCall) string {
	names := map[string]string{}
	for _, r := range s.market.catalogue(hotel) {
		names[r.RoomRef] = r.RoomLabel
	}

	var text strings.Builder
	for _, id := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintf(&text, "<objectKind><obkId>%s</obkId><name>%s</name></objectKind>",
			html.EscapeString(id), html.EscapeString(names[id]))
	}
	return "<roomKinds>" + text.String() + "</roomKinds>"
}

// previoRates makes each night a season, so that the nights add up to the market's price for the stay.
// Like Previo, it has prices for a stay that is sold out too.
func (s *Sandbox) previoRates(hotel Hotel, body previoCall) string {
	stay := stayOf(body.From, body.To, "")

	minNights := 0
	offersByPlan := map[string][]parity.Reading{}
	add := func(offers []parity.Reading) {
		for _, r := range offers {
			offersByPlan[r.RatePlanRef] = append(offersByPlan[r.RatePlanRef], r)
		}
	}
	for stay.Occupancy = 1; stay.Occupancy <= largestParty; stay.Occupancy++ {
		stock := s.market.engineStock(hotel, stay)
		minNights = max(minNights, stock.minNights)
		add(stock.offers)
	}
	if len(offersByPlan) == 0 {
		for _, r := range s.market.catalogue(hotel) {
			r.Occupancy = 0 // one price for any party
			add([]parity.Reading{r})
		}
	}

	var text strings.Builder
	for plan, offers := range offersByPlan {
		fmt.Fprintf(&text, "<ratePlan><prlId>%s</prlId>", html.EscapeString(plan))
		for night := stay.Date; night < stay.Departure(); night++ {
			fmt.Fprintf(&text, "<season><from>%s</from><to>%s</to><minStay>%d</minStay>%s</season>",
				night, night+1, minNights, previoRoomPrices(hotel, offers, night))
		}
		text.WriteString("</ratePlan>")
	}
	return "<rates><prmId>1</prmId>" + text.String() + "</rates>"
}

func previoRoomPrices(hotel Hotel, offers []parity.Reading, night chrono.Date) string {
	ratesByRoom := map[string]string{}
	for _, r := range offers {
		nights := money.Minor(r.Nights)
		price := r.Price / nights
		if night == r.Date {
			price += r.Price % nights
		}

		ratesByRoom[r.RoomRef] += fmt.Sprintf(
			"<rate><occupancy>%d</occupancy><price>%s</price><currency><code>%s</code></currency></rate>",
			r.Occupancy, hotel.Currency.Decimal(price), hotel.Currency)
	}

	var text strings.Builder
	for room, rates := range ratesByRoom {
		fmt.Fprintf(&text, "<objectKind><obkId>%s</obkId>%s</objectKind>", html.EscapeString(room), rates)
	}
	return text.String()
}

func (s *Sandbox) previoStock(c call) answer {
	hotel, known := s.market.hotel(previo.name, c.Header.Get("X-Previo-Hotel-Id"))
	if !known {
		return answer{status: http.StatusForbidden, body: ""}
	}

	stay := stayOf(c.FormValue("filterFrom"), c.FormValue("filterTo"), "")
	stay.Nights++ // the end is included

	var free []object
	for stay.Occupancy = 1; stay.Occupancy <= largestParty; stay.Occupancy++ {
		for _, r := range s.market.engineStock(hotel, stay).offers {
			free = append(free, object{"id": r.RoomRef, "availability": 3})
		}
	}

	var nights []object
	for night := stay.Date; night < stay.Departure(); night++ {
		nights = append(nights, object{"date": night, "roomKinds": free})
	}
	return ok([]object{{"ratePlanId": 1, "availability": nights}})
}
