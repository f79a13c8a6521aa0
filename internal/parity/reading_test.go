package parity

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

const fullReading = `{"channel":"Booking.com","stayDate":"2027-03-31","occupancy":2,
	"source":"google","readAt":"2027-03-01T09:00:00+01:00",
	"priceMinor":18000,"currency":"EUR","placement":"ad","roomLabel":"Double","roomRef":"77",
	"ratePlanRef":"bb","board":"breakfast",
	"cancellation":"free","freeCancellationUntil":"2027-03-29","guests":3,"taxesIncluded":false,
	"link":"https://seller.example/a","audience":"member"}`

func accept(body io.Reader) ([]Reading, error) {
	readings, err := DecodeCheck(body)
	if err == nil {
		_, err = ByStay(readings)
	}
	return readings, err
}

// checkWith is a good reading followed by one with changed fields. A null field is as good as absent.
func checkWith(changes string) io.Reader {
	var fields map[string]any
	for _, text := range []string{fullReading, "{" + changes + "}"} {
		var more map[string]any
		if err := json.Unmarshal([]byte(text), &more); err != nil {
			panic(err)
		}
		for name, value := range more {
			setInMap(&fields, name, value)
		}
	}
	return strings.NewReader(fmt.Sprintf(`{"readings":[%s,%s]}`, fullReading, must(json.Marshal(fields))))
}

func refusal(err error) string {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		return strings.TrimSpace(fmt.Sprint(int(f.Kind), " ", f.Field))
	}
	return fmt.Sprint(err)
}

func TestEveryFieldIsRead(t *testing.T) {
	want := google(
		18000,
		ad,
		label("Double"),
		roomRef("77"),
		plan("bb"),
		breakfast,
		freeUntil(2),
		guests(3),
		net,
		member,
	)
	want.Link = "https://seller.example/a"
	expect(t, "readings", must(accept(checkWith(""))), []Reading{want, want})
}

func TestAReadingAtTheEdgeOfWhatIsValidIsAccepted(t *testing.T) {
	for _, changes := range []string{
		`"occupancy":1`,
		`"occupancy":10`,
		`"nights":30`,
		`"nights":null`,
		`"priceMinor":1`,
		`"currency":"jpy"`,
		`"cancellation":"unknown"`,
		`"link":"HTTP://seller.example"`,
		`"soldOut":true,"priceMinor":null,"currency":null`,
		`"soldOut":false`,
		`"channel":"direct"`,
		`"readAt":"2027-03-01t08:00:00.123456z"`,
		`"board":null,"cancellation":null,"taxesIncluded":null,"freeCancellationUntil":null`,
		`"guests":null,"link":null,"placement":null,"audience":null`,
	} {
		_, err := accept(checkWith(changes))
		expect(t, changes, refusal(err), "<nil>")
	}
}

func TestABadReadingIsNamedByPositionAndField(t *testing.T) {
	for field, cases := range map[string][]string{
		"channel":   {`null`, `""`, `"--"`, `7`, `"` + strings.Repeat("a", 201) + `"`},
		"stayDate":  {`null`, `"2027-02-30"`, `"31.3.2027"`, `20270331`},
		"nights":    {`0`, `-1`, `31`, `"2"`},
		"minNights": {`2`, `-1`},
		"occupancy": {`null`, `0`, `11`, `2.5`, `"2"`},
		"source": {
			`null`,
			`"phone"`,
			`"booking_engine"`,
			`"price_list"`,
			`"seller_page","channel":"direct"`,
		},
		"readAt":                {`null`, `"2027-03-01 08:00"`, `"2027-03-01T08:00:00"`},
		"priceMinor":            {`null`, `0`, `-5`, `180.5`, `"18000"`, `1e13`, `1e30`, `18000,"soldOut":true`},
		"currency":              {`null`, `"EURO"`, `"ZZZ"`, `""`},
		"placement":             {`"top"`, `"ad","source":"seller_page"`},
		"board":                 {`"lunch"`, `1`},
		"cancellation":          {`"maybe"`},
		"freeCancellationUntil": {`"soon"`},
		"guests":                {`-1`, `100`},
		"taxesIncluded":         {`"yes"`, `1`},
		"soldOut":               {`"true"`},
		"link":                  {`"javascript:alert(1)"`, `"ftp://seller.example"`, `"/rooms"`, `"https://"`},
		"audience":              {`"staff"`},
		"roomLabel":             {`5`, `"` + strings.Repeat("é", MaxLabel+1) + `"`},
		"preTaxMinor":           {`18001`},
		"price":                 {`180`},
	} {
		for _, value := range cases {
			_, err := accept(checkWith(`"` + field + `":` + value))
			expect(t, fmt.Sprintf("%s %.40s", field, value), refusal(err), "422 readings[1]."+field)
		}
	}
}

func TestABadBodyIsRefused(t *testing.T) {
	for body, want := range map[string]string{
		``:                         "400",
		`hello`:                    "400",
		`{"readings":[`:            "400",
		`{"readings":[{"channel":`: "400",
		`{"readings":[{},]}`:       "400",
		`{"readings":[]} x`:        "400",
		`{}`:                       "422 readings",
		`null`:                     "422 readings",
		`{"readings":null}`:        "422 readings",
		`{"readings":{}}`:          "422 readings",
		`[]`:                       "422",
		`{"readings":[7]}`:         "422 readings[0]",
		`{"readings":[null]}`:      "422 readings[0].channel",
		`{"readings":[]}`:          "<nil>",
	} {
		_, err := accept(strings.NewReader(body))
		expect(t, body, refusal(err), want)
	}
}

func TestABrokenConnectionIsNotBlamedOnTheReading(t *testing.T) {
	broken, body := errors.New("timed out"), `{"readings":[`+fullReading+`]}`
	for size := range len(body) {
		_, err := DecodeCheck(io.MultiReader(strings.NewReader(body[:size]), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Fatalf("after %d bytes: %v", size, err)
		}
	}
}

func TestACheckPastItsLimitsIsRefused(t *testing.T) {
	for count, want := range map[int]string{MaxCheckReadings: "<nil>", MaxCheckReadings + 1: "413"} {
		_, err := DecodeCheck(strings.NewReader(`{"readings":[{}` + strings.Repeat(",{}", count-1) + `]}`))
		expect(t, fmt.Sprint(count, " readings"), refusal(err), want)
	}
	var readings []Reading
	for price := range money.Minor(MaxRoundReadings) {
		readings = append(readings, page(price+1))
	}
	for want, last := range map[string][]Reading{
		"<nil>": {page(1), page(1, later(10), tick)},
		"413":   {page(1, later(10))},
	} {
		_, err := ByStay(append(readings, last...))
		expect(t, "one stay's readings", refusal(err), want)
	}
}

func TestAStayWithTooManyChannelsIsRefused(t *testing.T) {
	var readings []Reading
	for i := range MaxStayChannels + 1 {
		readings = append(readings, page(18000, by(Channel(fmt.Sprint("seller", i)))))
	}

	_, err := ByStay(readings[1:])
	expect(t, "at the limit", refusal(err), "<nil>")
	_, err = ByStay(readings)
	expect(t, "past it", refusal(err), "413")
}

func TestAReadingMayBeFiveMinutesAheadOfTheClock(t *testing.T) {
	r := page(18000, after(5*time.Minute))
	expect(t, "five minutes", refusal(r.NotFromTheFuture(start)), "<nil>")
	expect(t, "any more", refusal(r.NotFromTheFuture(start-1)), "422 readAt")
}

func FuzzDecodeCheck(f *testing.F) {
	f.Add(`{"readings":[` + fullReading + `]}`)
	f.Add(string(must(json.Marshal(Check{[]Reading{
		engine(20000),
		page(18000, net),
		hotelOnGoogle(soldOut),
		google(5, in("JPY")),
	}}))))
	f.Fuzz(func(t *testing.T, body string) {
		readings, err := accept(strings.NewReader(body))
		if err != nil {
			if _, ok := errors.AsType[*fault.Error](err); !ok {
				t.Fatalf("not worded for users: %v", err)
			}
			return
		}
		newHotel(t).run(taxes(TaxRule{Percent: money.Point}), rate("JPY", 0, "160")).check(readings...)
	})
}

func TestInvalidSettingsAreRefusedByField(t *testing.T) {
	types, plans := []RoomType{{"Double", 1}, {"Suite", 2}}, []RatePlan{{Name: "Flex"}, {Name: "Saver"}}
	for want, settings := range map[string]interface{ Validate() error }{
		"<nil>": Rooms{
			types,
			[]RoomMapping{
				{"booking", "1", "", "Double"},
				{"booking", "2", "", "Suite"},
				{"agoda", "1", "Twin", "Suite"},
			},
		},
		"422 roomTypes[0].name":     Rooms{[]RoomType{{" ", 1}}, nil},
		"422 roomTypes[1].name":     Rooms{[]RoomType{{"Double", 1}, {"The Double Room", 2}}, nil},
		"422 mappings[0].roomType":  Rooms{types, []RoomMapping{{"booking", "1", "", "Attic"}}},
		"422 mappings[0].roomLabel": Rooms{types, []RoomMapping{{"booking", "", "", "Suite"}}},
		"422 mappings[0].channel":   Rooms{types, []RoomMapping{{"", "1", "", "Suite"}}},
		"422 mappings[1].roomRef": Rooms{
			types,
			[]RoomMapping{{"booking", "1", "", "Double"}, {"booking", "1", "", "Suite"}},
		},
		"422 ratePlans[1].name": RatePlans{RatePlans: []RatePlan{{Name: "Flex"}, {Name: "Flex"}}, Mappings: nil},
		"422 mappings[0].ratePlan": RatePlans{
			RatePlans: plans,
			Mappings:  []RatePlanMapping{{"booking", "1", "Other"}},
		},
		"422 mappings[1].ratePlanRef": RatePlans{
			RatePlans: plans,
			Mappings:  []RatePlanMapping{{"booking", "1", "Flex"}, {"booking", "1", "Saver"}},
		},
		"422 rules[0].to":            TaxRules{[]TaxRule{{From: today, To: today - 1}}},
		"422 rules[0].perGuestMinor": TaxRules{[]TaxRule{{PerGuest: -1}}},
		"422 rules":                  TaxRules{make([]TaxRule, MaxDefinitions+1)},
		"422 minDeltaEurMinor":       AlertCriteria{Thresholds: Thresholds{MinDelta: -1}},
	} {
		expect(t, "refusal", refusal(settings.Validate()), want)
	}
}
