package sandbox

import (
	"maps"
	"net/http"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/source"
)

var serpAPI = protocol{
	name: "serpapi",
	key:  func(c call) string { return c.FormValue("api_key") },
	failures: map[source.Cause]answer{
		source.BadKey:      {status: http.StatusUnauthorized, body: object{"error": "Invalid API key."}},
		source.Unavailable: {status: http.StatusServiceUnavailable, body: object{"error": "The search failed."}},
		source.QuotaUsedUp: {
			status: http.StatusTooManyRequests,
			body:   object{"error": "Your account has run out of searches."},
		},
	},
}

var serpAPINames = fieldNames{
	organic:          "prices",
	ads:              "featured_prices",
	official:         "official",
	nightly:          "rate_per_night",
	total:            "total_rate",
	allIn:            "extracted_lowest",
	preTax:           "extracted_before_taxes_fees",
	freeCancellation: "free_cancellation",
	setDeadline:      func(row object, date string) { row["free_cancellation_until_date"] = date },
}

func (s *Sandbox) serveSerpAPI() {
	s.route(serpAPI, "GET /account.json", always(object{"api_key": Key, "total_searches_left": 250}))
	s.route(serpAPI, "GET /search.json", s.serpAPICachedSearch)
}

type cachedSearch struct {
	at    chrono.Instant
	reply answer
}

// serpAPICachedSearch bills neither a search that fails nor one that it answered within the last hour.
func (s *Sandbox) serpAPICachedSearch(c call) answer {
	if refusal, refused := refuseSearch(c); refused {
		return refusal
	}

	query := c.URL.Query()
	fresh := query.Get("no_cache") == "true"
	query.Del("no_cache")
	now := s.market.Clock()

	s.mutex.Lock()
	maps.DeleteFunc(s.serpAPICache, func(_ string, kept cachedSearch) bool { return now.Sub(kept.at) >= time.Hour })
	kept, found := s.serpAPICache[query.Encode()]
	s.mutex.Unlock()
	if found && !fresh {
		return kept.reply
	}

	reply := s.serpAPISearch(c)
	s.bill(serpAPI.name, 1)

	s.mutex.Lock()
	s.serpAPICache[query.Encode()] = cachedSearch{at: now, reply: reply}
	s.mutex.Unlock()
	return reply
}

func (s *Sandbox) serpAPISearch(c call) answer {
	token := c.FormValue("property_token")
	if token == "" {
		return ok(object{"properties": s.market.search(c.FormValue("q"), "property_token", "name")})
	}

	hotel, known := s.market.hotel(serpAPI.name, token)
	if !known {
		return ok(object{"error": "Google Hotels hasn't returned any results for this query."})
	}

	details := s.market.googleDetails(serpAPINames, hotel, googleStay(c))
	return ok(s.market.withEcho(details, hotel, googleStay(c)))
}
