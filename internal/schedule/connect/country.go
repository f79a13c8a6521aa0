package connect

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/source/google"
)

// Shopping is the country that Google is asked from.
type Shopping struct {
	Country string // as in ISO 3166
	Note    string // which country and why, unless it is simply the hotel's own
}

// shopping is the plan's country, or else the hotel's own if Google shows prices with tax there.
func (h *Hotel) shopping() Shopping {
	best, reason := google.ShopFrom(h.Country())
	chosen := cmp.Or(h.Plan.Country, best)
	_, drawback := google.ShopFrom(chosen)

	switch {
	case drawback != "":
		reason = drawback
	case chosen != best:
		reason = "The plan names that country. Leave it out to shop from " + chrono.CountryName(best) + "."
	}

	if reason == "" {
		return Shopping{Country: chosen}
	}
	return Shopping{Country: chosen, Note: "Google is shopped from " + chrono.CountryName(chosen) + ". " + reason}
}
