package sandbox

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

func sellerName(hotel Hotel, r parity.Reading) string {
	if r.Channel == parity.Direct {
		return hotel.Name
	}
	return string(r.Channel)
}

// vocabulary is the field names in which SerpApi and SearchApi differ.
type vocabulary struct {
	organic, ads, official, nightly, allIn, preTax, free string
	deadline                                             func(row object, date string)
}

// details is a hotel's page on Google, and the request's echo.
func (s *Sandbox) details(v vocabulary, hotel Hotel, c call) (page, echo object) {
	stay := stayOf(c.FormValue("check_in_date"), c.FormValue("adults"))
	lists := map[parity.Placement][]object{}
	for _, r := range s.offers(hotel, stay, parity.Google) {
		row := object{
			"source": sellerName(hotel, r), v.official: r.Channel == parity.Direct, "link": r.Link, "num_guests": cmp.Or(r.Guests, stay.Occupancy),
			v.nightly: object{v.allIn: hotel.whole(r.Price), v.preTax: hotel.whole(preTax(r))}, v.free: r.Cancellation == parity.FreeCancellation,
		}
		if r.FreeCancellationUntil != 0 {
			v.deadline(row, r.FreeCancellationUntil.Time().Format("Jan 2"))
		}
		lists[r.Placement] = append(lists[r.Placement], row)
	}
	return object{"name": hotel.Name, v.organic: lists[parity.Organic], v.ads: lists[parity.Ad]}, object{
		"search_metadata": object{"created_at": s.market.Clock()},
		"search_parameters": object{
			"check_in_date": stay.Date, "check_out_date": c.FormValue("check_out_date"), "adults": stay.Occupancy, "currency": hotel.Currency,
		},
	}
}

type cached struct {
	at    chrono.Instant
	reply answer
}

func (s *Sandbox) serpAPI() {
	p := protocol{"serpapi", func(c call) string { return c.FormValue("api_key") }, map[source.Cause]answer{
		source.BadKey:      {http.StatusUnauthorized, object{"error": "Invalid API key."}},
		source.QuotaUsedUp: {http.StatusTooManyRequests, object{"error": "Your account has run out of searches."}},
	}}
	words := vocabulary{"prices", "featured_prices", "official", "rate_per_night", "extracted_lowest", "extracted_before_taxes_fees", "free_cancellation",
		func(row object, date string) { row["free_cancellation_until_date"] = date }}
	search := func(c call) answer {
		if c.FormValue("property_token") == "" {
			return ok(object{"properties": s.list(c.FormValue("q"), "property_token", "name")})
		}
		hotel, known := s.hotel(p.name, c.FormValue("property_token"))
		if !known {
			return ok(object{"error": "Google Hotels hasn't returned any results for this query."})
		}
		page, echo := s.details(words, hotel, c)
		maps.Copy(page, echo)
		return ok(page)
	}
	s.route(p, http.MethodGet, "/account.json", func(call) answer { return ok(object{"api_key": Key, "total_searches_left": 250}) })
	s.route(p, http.MethodGet, "/search.json", func(c call) answer {
		query, now := c.URL.Query(), s.market.Clock()
		fresh := query.Get("no_cache") == "true"
		query.Del("no_cache")
		s.mutex.Lock()
		maps.DeleteFunc(s.cache, func(_ string, entry cached) bool { return now.Sub(entry.at) >= time.Hour })
		entry, found := s.cache[query.Encode()]
		s.mutex.Unlock()
		if found && !fresh {
			return entry.reply
		}
		reply := search(c)
		s.bill(p.name)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.cache[query.Encode()] = cached{now, reply}
		return reply
	})
}

func (s *Sandbox) searchAPI() {
	p := protocol{"searchapi", bearer, map[source.Cause]answer{
		source.QuotaUsedUp: {http.StatusTooManyRequests, object{"error": "You have used all of this month's searches."}},
	}}
	words := vocabulary{"all_offers", "featured_offers", "is_official", "price_per_night", "extracted_price", "extracted_price_before_taxes", "has_free_cancellation",
		func(row object, date string) { row["free_cancellation_until"] = object{"date": date} }}
	s.route(p, http.MethodGet, "/api/v1/me", func(call) answer { return ok(object{"account": object{"monthly_allowance": 100}}) })
	s.route(p, http.MethodGet, "/api/v1/search", func(c call) answer {
		if c.FormValue("hl") == "en" {
			return answer{http.StatusBadRequest, object{"error": "Unsupported hl."}}
		}
		s.bill(p.name)
		if c.FormValue("engine") == "google_hotels" {
			return ok(object{"properties": s.list(c.FormValue("q"), "property_token", "name")})
		}
		hotel, known := s.hotel(p.name, c.FormValue("property_token"))
		if !known {
			return ok(object{"error": "Google Hotels didn't return any results."})
		}
		page, reply := s.details(words, hotel, c)
		reply["property"] = page
		return ok(reply)
	})
}

type task struct {
	Hotel    string `json:"hotel_identifier"`
	Keyword  string `json:"keyword"`
	Location int    `json:"location_code"`
	CheckIn  string `json:"check_in"`
	CheckOut string `json:"check_out"`
	Adults   int    `json:"adults"`
}

func (s *Sandbox) dataForSEO() {
	envelope := func(code int, results ...object) answer {
		return ok(object{"status_code": 20000, "tasks": []object{{"status_code": code, "result": results}}})
	}
	p := protocol{"dataforseo", password, map[source.Cause]answer{
		source.BadKey:      {http.StatusUnauthorized, object{"status_code": 40100}},
		source.QuotaUsedUp: envelope(40210), source.RateLimited: envelope(40202), source.Unavailable: envelope(50401),
	}}
	live := func(path string, run func(task) answer) {
		s.route(p, http.MethodPost, "/v3/business_data/google/"+path, func(c call) answer {
			var tasks []task
			if json.Unmarshal(c.body, &tasks) != nil || len(tasks) != 1 || tasks[0].Location <= 2000 {
				return envelope(40501)
			}
			s.bill(p.name)
			return run(tasks[0])
		})
	}
	s.route(p, http.MethodGet, "/v3/appendix/user_data", func(call) answer { return envelope(20000, object{"money": object{"balance": 50}}) })
	live("hotel_searches/live", func(t task) answer {
		words, _ := url.QueryUnescape(t.Keyword)
		return envelope(20000, object{"items": s.list(words, "hotel_identifier", "title")})
	})
	live("hotel_info/live/advanced", func(t task) answer {
		hotel, known := s.hotel(p.name, t.Hotel)
		if !known {
			return envelope(40102)
		}
		const layout = time.DateTime + " -07:00"
		var rows []object
		for _, r := range s.offers(hotel, parity.Stay{Date: source.DateIn(t.CheckIn), Occupancy: t.Adults}, parity.Google) {
			row := object{
				"title": sellerName(hotel, r), "price": hotel.whole(r.Price), "currency": hotel.Currency, "url": r.Link,
				"is_paid": r.Placement == parity.Ad, "official_site": r.Channel == parity.Direct, "free_cancellation_until": nil,
			}
			if r.FreeCancellationUntil != 0 {
				row["free_cancellation_until"] = r.FreeCancellationUntil.Time().Format(layout)
			}
			rows = append(rows, row)
		}
		return envelope(20000, object{"datetime": s.market.Clock().Time().Format(layout), "prices": object{
			"check_in": t.CheckIn + " 00:00:00 +00:00", "check_out": t.CheckOut + " 00:00:00 +00:00", "visitors": t.Adults, "items": rows,
		}})
	})
}
