package sandbox

import (
	"net/http"

	"github.com/stayparity/stayparity/internal/source"
)

var searchAPI = protocol{
	name: "searchapi",
	key:  bearerToken,
	failures: map[source.Cause]answer{
		source.QuotaUsedUp: {
			status: http.StatusTooManyRequests,
			body:   object{"error": "You have used all of this month's searches."},
		},
	},
}

var searchAPINames = fieldNames{
	organic:          "all_offers",
	ads:              "featured_offers",
	official:         "is_official",
	nightly:          "price_per_night",
	total:            "total_price",
	allIn:            "extracted_price",
	preTax:           "extracted_price_before_taxes",
	freeCancellation: "has_free_cancellation",
	setDeadline:      func(row object, date string) { row["free_cancellation_until"] = object{"date": date} },
}

func (s *Sandbox) serveSearchAPI() {
	s.route(searchAPI, "GET /api/v1/me", always(object{"account": object{"monthly_allowance": 100}}))
	s.route(searchAPI, "GET /api/v1/search", s.searchAPISearch)
}

func (s *Sandbox) searchAPISearch(c call) answer {
	if c.FormValue("hl") == "en" {
		return answer{status: http.StatusBadRequest, body: object{"error": "Unsupported hl."}}
	}
	if refusal, refused := refuseSearch(c); refused {
		return refusal
	}

	s.bill(searchAPI.name, 1)
	if c.FormValue("engine") == "google_hotels" {
		return ok(object{"properties": s.market.search(c.FormValue("q"), "property_token", "name")})
	}

	hotel, known := s.market.hotel(searchAPI.name, c.FormValue("property_token"))
	if !known {
		return ok(object{"error": "Google Hotels didn't return any results."})
	}

	details := s.market.googleDetails(searchAPINames, hotel, googleStay(c))
	return ok(s.market.withEcho(object{"property": details}, hotel, googleStay(c)))
}
