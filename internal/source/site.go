package source

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
)

// SiteField holds the address of the hotel's own booking page, for engines whose replies do not give it.
const SiteField = "site"

// BookingPage is the field in which a hotel gives that address.
func BookingPage(help string) Field {
	return Field{Name: SiteField, Label: "Your booking page", Help: help, Optional: true, Tidy: tidySite}
}

func tidySite(address string) (string, error) {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	if !parity.IsWebLink(address) {
		return "", errors.New("must be an http or https address")
	}
	return address, nil
}

// StayParameters are the names under which a booking page takes a stay in its address.
type StayParameters struct {
	CheckIn  string
	CheckOut string
	Adults   string
}

// Link adds a stay to the address of a booking page, and keeps its other parameters. Without an address it is empty.
func (names StayParameters) Link(address string, stay parity.Stay) string {
	if !parity.IsWebLink(address) {
		return ""
	}
	link, err := url.Parse(address)
	if err != nil {
		return ""
	}

	parameters := link.Query()
	parameters.Set(names.CheckIn, stay.Date.String())
	parameters.Set(names.CheckOut, stay.Departure().String())
	parameters.Set(names.Adults, strconv.Itoa(stay.Occupancy))
	link.RawQuery = parameters.Encode()
	return link.String()
}

// FillLink puts a stay in the place of {checkIn}, {checkOut}, {nights} and {adults} in an address.
func FillLink(address string, stay parity.Stay) string {
	return strings.NewReplacer(
		"{checkIn}", stay.Date.String(),
		"{checkOut}", stay.Departure().String(),
		"{nights}", strconv.Itoa(stay.Nights),
		"{adults}", strconv.Itoa(stay.Occupancy),
	).Replace(address)
}
