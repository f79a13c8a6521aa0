package hotel

import (
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
)

// Details is what a user says of a hotel.
type Details struct {
	Name     string         `json:"name" maxLength:"200"`
	Currency money.Currency `json:"currency" example:"EUR" doc:"ISO 4217."`
	Timezone string         `json:"timezone" example:"Europe/Prague" doc:"IANA. It says when a night has passed."`
}

// Validate names the first field that is wrong.
func (d Details) Validate() error {
	if err := fault.CheckName("name", d.Name); err != nil {
		return err
	}
	if !d.Currency.Valid() {
		return fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	}
	_, err := LoadZone(d.Timezone)
	return err
}

// Zone is the hotel's time zone.
func (d Details) Zone() *time.Location {
	zone, _ := LoadZone(d.Timezone) // checked when saved
	return zone
}

// Country is the ISO 3166 code of the country that the hotel's time zone lies in. It is empty for a zone such as UTC.
func (d Details) Country() string { return chrono.CountryOfZone(d.Timezone) }

// Today is the date at the hotel.
func (d Details) Today(now chrono.Instant) chrono.Date { return now.Date(d.Zone()) }
