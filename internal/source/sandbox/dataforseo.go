package sandbox

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// DataForSEO's codes.
const (
	taskDone          = 20000
	notAuthorised     = 40100
	searchEngineError = 40101
	noResults         = 40102
	tooManyCalls      = 40202
	balanceTooLow     = 40210
	badField          = 40501
)

const dataForSEOTime = time.DateTime + " -07:00"

var dataForSEO = protocol{
	name: "dataforseo",
	key:  basicPassword,
	failures: map[source.Cause]answer{
		source.BadKey:      {status: http.StatusUnauthorized, body: object{"status_code": notAuthorised}},
		source.QuotaUsedUp: freeTask(balanceTooLow),
		source.RateLimited: freeTask(tooManyCalls),
		source.Unavailable: freeTask(searchEngineError),
	},
}

func taskAnswer(cost string, code int, results []object) answer {
	return ok(object{
		"status_code": taskDone,
		"cost":        jsontext.Value(cost),
		"tasks":       []object{{"status_code": code, "result": results}},
	})
}

func freeTask(code int, results ...object) answer { return taskAnswer("0", code, results) }

func paidTask(code int, results ...object) answer { return taskAnswer("0.004", code, results) }

type task struct {
	Hotel         string         `json:"hotel_identifier"`
	Keyword       string         `json:"keyword"`
	Location      int            `json:"location_code"`
	CheckIn       string         `json:"check_in"`
	CheckOut      string         `json:"check_out"`
	Adults        int            `json:"adults"`
	Currency      money.Currency `json:"currency"`
	WithCalendar  bool           `json:"load_prices_by_dates"`
	CalendarStart string         `json:"prices_start_date"`
	CalendarEnd   string         `json:"prices_end_date"`
}

func (s *Sandbox) serveDataForSEO() {
	// The account can be asked about even when its balance is spent.
	account := protocol{name: dataForSEO.name, key: dataForSEO.key}
	s.route(account, "GET /v3/appendix/user_data", s.dataForSEOAccount)

	s.route(dataForSEO, "POST /v3/business_data/google/hotel_searches/live", s.liveTask(s.dataForSEOSearch))
	s.route(dataForSEO, "POST /v3/business_data/google/hotel_info/live/advanced", s.liveTask(s.dataForSEOHotelInfo))
}

func (s *Sandbox) dataForSEOAccount(call) answer {
	balance := 50
	if s.failure(dataForSEO.name) == source.QuotaUsedUp {
		balance = 0
	}
	return freeTask(taskDone, object{"money": object{"balance": balance}})
}

// liveTask checks and bills the one task of a call.
func (s *Sandbox) liveTask(run func(task) answer) func(call) answer {
	return func(c call) answer {
		var tasks []task
		if err := json.Unmarshal(c.body, &tasks); err != nil || len(tasks) != 1 {
			return freeTask(badField)
		}
		t := tasks[0]
		if t.Location <= 2000 || googleRefuses(t.Adults, t.Currency) {
			return freeTask(badField)
		}

		reads := 1
		if t.WithCalendar {
			reads = 2
		}
		s.bill(dataForSEO.name, reads)
		return run(t)
	}
}

func (s *Sandbox) dataForSEOSearch(t task) answer {
	words, err := url.QueryUnescape(t.Keyword)
	if err != nil {
		return paidTask(noResults)
	}
	return paidTask(taskDone, object{"items": s.market.search(words, "hotel_identifier", "title")})
}

func (s *Sandbox) dataForSEOHotelInfo(t task) answer {
	hotel, known := s.market.hotel(dataForSEO.name, t.Hotel)
	if !known {
		return paidTask(noResults)
	}
	stay := stayOf(t.CheckIn, t.CheckOut, strconv.Itoa(t.Adults))

	prices := object{
		"check_in":  stay.Date.Time().Format(dataForSEOTime),
		"check_out": stay.Departure().Time().Format(dataForSEOTime),
		"visitors":  stay.Occupancy,
		"items":     s.dataForSEOSellers(hotel, stay),
	}
	if t.WithCalendar {
		prices["prices_by_dates"] = s.dataForSEOCalendar(hotel, t)
	}
	return paidTask(taskDone, object{"datetime": s.market.Clock().Time().Format(dataForSEOTime), "prices": prices})
}

func (s *Sandbox) dataForSEOSellers(hotel Hotel, stay parity.Stay) []object {
	prices := s.market.googlePrices(hotel)

	var rows []object
	for _, r := range s.market.onSale(hotel, stay, parity.Google) {
		row := object{
			"title":                   sellerName(hotel, r),
			"price":                   prices.share(r.Price, stay.Nights),
			"currency":                prices.currency,
			"url":                     r.Link,
			"is_paid":                 r.Placement == parity.Ad,
			"official_site":           r.Channel == parity.Direct,
			"free_cancellation_until": nil,
		}
		if r.FreeCancellationUntil != 0 {
			row["free_cancellation_until"] = r.FreeCancellationUntil.Time().Format(dataForSEOTime)
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *Sandbox) dataForSEOCalendar(hotel Hotel, t task) []object {
	first := source.DateIn(t.CalendarStart)
	last := min(source.DateIn(t.CalendarEnd), first+366)
	prices := s.market.googlePrices(hotel)

	var entries []object
	for night := first; night <= last; night++ {
		entry := object{
			"price":          nil,
			"currency":       prices.currency,
			"check_in_date":  night.Time().Format(dataForSEOTime),
			"check_out_date": (night + 1).Time().Format(dataForSEOTime),
		}
		if lowest := s.market.lowestPrice(hotel, night, t.Adults); lowest != 0 {
			entry["price"] = prices.share(lowest, 1)
		}
		entries = append(entries, entry)
	}
	return entries
}

// lowestPrice is zero for a night that nobody sells on its own.
func (m Market) lowestPrice(hotel Hotel, night chrono.Date, guests int) money.Minor {
	if m.LowestPrice != nil {
		return m.LowestPrice(hotel, night)
	}

	var lowest money.Minor
	for _, r := range m.onSale(hotel, parity.Stay{Date: night, Nights: 1, Occupancy: guests}, parity.Google) {
		if lowest == 0 || r.Price < lowest {
			lowest = r.Price
		}
	}
	return lowest
}
