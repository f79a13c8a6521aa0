package parity

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// knownSeller is what is generally known of a seller.
type knownSeller struct {
	name       string
	family     string // sister brands sell one stock
	contracted bool   // hotels commonly deal with it, or its family, themselves
}

const (
	expediaGroup = "Expedia Group"
	agodaGroup   = "Agoda and Priceline"
	tripGroup    = "Trip.com Group"
)

var knownSellers = map[Channel]knownSeller{
	"booking":      {name: "Booking.com", contracted: true},
	"expedia":      {name: "Expedia", family: expediaGroup, contracted: true},
	"hotels":       {name: "Hotels.com", family: expediaGroup, contracted: true},
	"travelocity":  {name: "Travelocity", family: expediaGroup, contracted: true},
	"orbitz":       {name: "Orbitz", family: expediaGroup, contracted: true},
	"cheaptickets": {name: "CheapTickets", family: expediaGroup, contracted: true},
	"hotwire":      {name: "Hotwire", family: expediaGroup, contracted: true},
	"ebookers":     {name: "ebookers", family: expediaGroup, contracted: true},
	"wotif":        {name: "Wotif", family: expediaGroup, contracted: true},
	"agoda":        {name: "Agoda", family: agodaGroup, contracted: true},
	"priceline":    {name: "Priceline", family: agodaGroup, contracted: true},
	"trip":         {name: "Trip.com", family: tripGroup, contracted: true},
	"ctrip":        {name: "Ctrip", family: tripGroup, contracted: true},
	"hrs":          {name: "HRS", contracted: true},
	"airbnb":       {name: "Airbnb", contracted: true},
	"hostelworld":  {name: "Hostelworld", contracted: true},
	"check24":      {name: "CHECK24"},
	"edreams":      {name: "eDreams"},
	"kayak":        {name: "KAYAK"},
	"super":        {name: "Super.com"},
	"vio":          {name: "Vio.com"},
	"zenhotels":    {name: "ZenHotels"},
}

// KnownSellers is the sellers that StayParity knows by name, in order.
func KnownSellers() []Channel { return slices.Sorted(maps.Keys(knownSellers)) }

// IsKnown reports one of KnownSellers.
func (c Channel) IsKnown() bool { return knownSellers[c].name != "" }

// Name is a seller as people write it: Booking.com for booking.
func (c Channel) Name() string {
	if c.IsKnown() {
		return knownSellers[c].name
	}

	words := strings.Split(string(c), "-")
	for i, word := range words {
		if first, size := utf8.DecodeRuneInString(word); size > 0 {
			words[i] = string(unicode.ToTitle(first)) + word[size:]
		}
	}
	return strings.Join(words, " ")
}

// possessive is the channel within a sentence: the hotel's, or Booking.com's.
func (c Channel) possessive() string {
	if c == Direct {
		return "the hotel's"
	}
	return c.Name() + "'s"
}

// Family names the sister brands that a seller is one of. It is empty for most.
func (c Channel) Family() string { return knownSellers[c].family }

// IsReseller reports a seller that hotels seldom deal with themselves, so its rooms likely come through someone else.
func (c Channel) IsReseller() bool { return !knownSellers[c].contracted }
