package parity

import (
	"cmp"

	"github.com/stayparity/stayparity/internal/base/chrono"
)

// Limits on a stay.
const (
	MaxNights = 30
	MaxGuests = 10
)

// Stay is what a guest searches for: an arrival date, a number of nights and a number of guests.
type Stay struct {
	Date      chrono.Date `json:"stayDate" cbor:"1,keyasint" doc:"The arrival."`
	Nights    int         `json:"nights,omitzero" cbor:"3,keyasint,omitempty" minimum:"1" maximum:"30" doc:"1 unless given."`
	Occupancy int         `json:"occupancy" cbor:"2,keyasint" minimum:"1" maximum:"10" doc:"The guests searched for."`
}

// NewStay takes zero nights for one, so that two stays that mean the same are equal as keys.
func NewStay(arrival chrono.Date, nights, guests int) Stay {
	if nights == 0 {
		nights = 1
	}
	return Stay{Date: arrival, Nights: nights, Occupancy: guests}
}

// Departure is the morning after the last night.
func (s Stay) Departure() chrono.Date {
	return s.Date + chrono.Date(max(s.Nights, 1))
}

// SingleNights is the one-night stays that this stay consists of.
func (s Stay) SingleNights() []Stay {
	var nights []Stay
	for date := s.Date; date < s.Departure(); date++ {
		nights = append(nights, NewStay(date, 1, s.Occupancy))
	}
	return nights
}

// Compare orders stays by arrival, then by nights, then by guests.
func (s Stay) Compare(other Stay) int {
	return cmp.Or(
		cmp.Compare(s.Date, other.Date),
		cmp.Compare(s.Nights, other.Nights),
		cmp.Compare(s.Occupancy, other.Occupancy),
	)
}

// Columns is where a row's stay_date, nights and occupancy go.
func (s *Stay) Columns() []any { return []any{&s.Date, &s.Nights, &s.Occupancy} }

// Values is what to store in stay_date, nights and occupancy.
func (s Stay) Values() []any { return []any{s.Date, s.Nights, s.Occupancy} }
