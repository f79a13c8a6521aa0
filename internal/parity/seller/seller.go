// Package seller is what is generally known of sellers: how they spell their names, and which belong together.
package seller

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stayparity/stayparity/internal/parity"
)

type facts struct {
	name       string
	family     string // sister brands sell one stock
	contracted bool   // hotels commonly deal with it, or its family, themselves
}

const (
	expediaGroup = "Expedia Group"
	agodaGroup   = "Agoda and Priceline"
	tripGroup    = "Trip.com Group"
)

var known = map[parity.Channel]facts{
	"booking":      {"Booking.com", "", true},
	"expedia":      {"Expedia", expediaGroup, true},
	"hotels":       {"Hotels.com", expediaGroup, true},
	"travelocity":  {"Travelocity", expediaGroup, true},
	"orbitz":       {"Orbitz", expediaGroup, true},
	"cheaptickets": {"CheapTickets", expediaGroup, true},
	"hotwire":      {"Hotwire", expediaGroup, true},
	"ebookers":     {"ebookers", expediaGroup, true},
	"wotif":        {"Wotif", expediaGroup, true},
	"agoda":        {"Agoda", agodaGroup, true},
	"priceline":    {"Priceline", agodaGroup, true},
	"trip":         {"Trip.com", tripGroup, true},
	"ctrip":        {"Ctrip", tripGroup, true},
	"hrs":          {"HRS", "", true},
	"airbnb":       {"Airbnb", "", true},
	"hostelworld":  {"Hostelworld", "", true},
	"check24":      {name: "CHECK24"},
	"edreams":      {name: "eDreams"},
	"kayak":        {name: "KAYAK"},
	"super":        {name: "Super.com"},
	"vio":          {name: "Vio.com"},
	"zenhotels":    {name: "ZenHotels"},
}

// Name is a seller as people write it: Booking.com for booking.
func Name(slug parity.Channel) string {
	if name := known[slug].name; name != "" {
		return name
	}
	words := strings.Split(string(slug), "-")
	for i, word := range words {
		if first, size := utf8.DecodeRuneInString(word); size > 0 {
			words[i] = string(unicode.ToTitle(first)) + word[size:]
		}
	}
	return strings.Join(words, " ")
}

// Family names the sister brands that a seller is one of. It is empty for most.
func Family(slug parity.Channel) string { return known[slug].family }

// IsReseller reports a seller that hotels seldom deal with themselves, so its rooms likely come through someone else.
func IsReseller(slug parity.Channel) bool { return !known[slug].contracted }
