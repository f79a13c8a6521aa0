package sandbox

import (
	"cmp"
	"net/http"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

var (
	apaleo = protocol{name: "apaleo", key: bearerToken}

	apaleoIdentity = protocol{
		name: apaleo.name,
		key:  basicPassword,
		failures: map[source.Cause]answer{
			source.BadKey: {status: http.StatusBadRequest, body: object{"error": "invalid_client"}},
		},
	}
)

// ApaleoClientWithoutOffers is the ID of a client that gets a token, but lacks the scope offers.read.
const ApaleoClientWithoutOffers = "sandbox-setup-only"

func (s *Sandbox) serveApaleo() {
	s.route(apaleoIdentity, "POST /connect/token", apaleoToken)

	// Any token may list the properties.
	s.route(protocol{name: apaleo.name}, "GET /inventory/v1/properties", func(call) answer {
		return ok(object{"properties": s.market.search("", "id", "name")})
	})
	s.route(protocol{name: apaleo.name}, "GET /booking/v1/offers", func(c call) answer {
		if bearerToken(c) == ApaleoClientWithoutOffers {
			return answer{status: http.StatusForbidden, body: ""}
		}
		return s.respond(apaleo, c, s.apaleoOffers)
	})
}

func apaleoToken(c call) answer {
	token := Key
	if client, _, _ := c.BasicAuth(); client == ApaleoClientWithoutOffers {
		token = client
	}
	return ok(object{"access_token": token, "expires_in": 3600})
}

// apaleoOffers answers 204 for a hotel that sells no rate plan on the channel, even when asked for what is unavailable.
func (s *Sandbox) apaleoOffers(c call) answer {
	hotel, known := s.market.hotel(apaleo.name, c.FormValue("propertyId"))
	if !known {
		return answer{status: http.StatusNotFound, body: ""}
	}
	stay := stayOf(c.FormValue("arrival"), c.FormValue("departure"), c.FormValue("adults"))
	stock := s.market.engineStock(hotel, stay)

	listed, obstacle := stock.bookable(), ""
	if len(listed) == 0 && c.FormValue("includeUnavailable") == "true" {
		listed, obstacle = stock.offers, "RateRestrictionsViolated"
		if stock.minNights == 0 {
			listed, obstacle = s.market.catalogue(hotel), "UnitGroupFullyBooked"
		}
	}
	if len(listed) == 0 {
		return answer{status: http.StatusNoContent, body: ""}
	}

	var offers []object
	for _, r := range listed {
		offer := s.apaleoOffer(hotel, stay, r)
		if obstacle != "" {
			offer["validationMessages"] = []object{{"code": obstacle}}
		}
		offers = append(offers, offer)
	}
	return ok(object{"offers": offers})
}

func (s *Sandbox) apaleoOffer(hotel Hotel, stay parity.Stay, r parity.Reading) object {
	feeDue := ""
	switch r.Cancellation {
	case parity.FreeCancellation:
		feeDue = cmp.Or(r.FreeCancellationUntil, stay.Date).String() + "T23:59:00Z"
	case parity.NoFreeCancellation:
		feeDue = s.market.Clock().String()
	}

	return object{
		"arrival":          stay.Date.Time(),
		"departure":        stay.Departure().Time(),
		"unitGroup":        object{"id": r.RoomRef, "name": r.RoomLabel},
		"ratePlan":         object{"id": r.RatePlanRef},
		"totalGrossAmount": object{"amount": hotel.exact(r.Price), "currency": hotel.Currency},
		"taxDetails":       []object{{"net": object{"amount": hotel.exact(preTax(r))}}},
		"cancellationFee":  object{"dueDateTime": feeDue},
	}
}
