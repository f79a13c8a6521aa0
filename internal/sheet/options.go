package sheet

import (
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Options override defaults and settle what a file leaves open. All are optional.
type Options struct {
	Direct      string         `json:"direct,omitzero" doc:"The hotel's own column, or its name among the channels."`
	Currency    money.Currency `json:"currency,omitzero" doc:"Of prices whose cell, row and heading name none."`
	DateOrder   cell.Order     `json:"dateOrder,omitzero" enum:"day-first,month-first"`
	Year        int            `json:"year,omitzero" doc:"Of the first date that has none."`
	DecimalMark DecimalMark    `json:"decimalMark,omitzero" enum:"point,comma"`
	Guests      int            `json:"guests,omitzero" doc:"Where no column says."`
	Nights      int            `json:"nights,omitzero" doc:"The length of the stays, where no column says."`
	PricePer    PricePer       `json:"pricePer,omitzero" enum:"night,stay" doc:"Where no heading says."`
	ReadAt      chrono.Instant `json:"readAt,omitzero" doc:"When all the prices were read."`
	TimeZone    string         `json:"timeZone,omitzero" doc:"Of the sheet's times. The default is UTC."`
	Hotel       string         `json:"hotel,omitzero" doc:"The name of a file's only hotel."`

	DirectSource parity.Source `json:"directSource,omitzero" doc:"Where no column says. price_list reads a price list."`
	SellerSource parity.Source `json:"sellerSource,omitzero" doc:"Where no column says."`

	Sheet    string                `json:"sheet,omitzero" doc:"The only sheet to read."`
	Encoding string                `json:"encoding,omitzero" doc:"Of text that is not Unicode, such as windows-1250."`
	Columns  map[string]vocab.Role `json:"columns,omitzero" doc:"Roles by heading, letter or a channel's name."`
}

// DecimalMark is what stands before a price's decimals.
type DecimalMark string

// The decimal marks.
const (
	Point DecimalMark = "point"
	Comma DecimalMark = "comma"
)

var decimalMarks = map[DecimalMark]byte{Point: '.', Comma: ','}

// PricePer is what the price of a stay of several nights is for.
type PricePer string

// A price is for one of the nights or for them all.
const (
	PerNight PricePer = "night"
	PerStay  PricePer = "stay"
)

var pricePeriods = map[PricePer]vocab.Per{PerNight: vocab.PerNight, PerStay: vocab.PerStay}

// Option names one of the Options as its JSON does.
type Option string

// The options that an Error can ask for.
const (
	OptionDirect       Option = "direct"
	OptionCurrency     Option = "currency"
	OptionDateOrder    Option = "dateOrder"
	OptionYear         Option = "year"
	OptionDecimalMark  Option = "decimalMark"
	OptionGuests       Option = "guests"
	OptionNights       Option = "nights"
	OptionPricePer     Option = "pricePer"
	OptionDirectSource Option = "directSource"
	OptionSheet        Option = "sheet"
	OptionEncoding     Option = "encoding"
	OptionColumns      Option = "columns"
)

func (o Options) validate() error {
	switch {
	case o.Currency != "" && !o.Currency.Valid():
		return fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	case o.DateOrder != "" && o.DateOrder != cell.DayFirst && o.DateOrder != cell.MonthFirst:
		return fault.Field("dateOrder", "must be day-first or month-first")
	case o.DecimalMark != "" && decimalMarks[o.DecimalMark] == 0:
		return fault.Field("decimalMark", "must be point or comma")
	case o.Year != 0 && (o.Year < 2000 || o.Year > 2099):
		return fault.Field("year", "must be from 2000 to 2099")
	case o.Guests < 0 || o.Guests > parity.MaxGuests:
		return fault.Field("guests", "must be from 1 to %d", parity.MaxGuests)
	case o.Nights < 0 || o.Nights > parity.MaxNights:
		return fault.Field("nights", "must be from 1 to %d", parity.MaxNights)
	case o.PricePer != "" && pricePeriods[o.PricePer] == 0:
		return fault.Field("pricePer", "must be night or stay")
	case o.DirectSource == parity.SellerPage:
		return fault.Field("directSource", "must be booking_engine, price_list or google")
	case o.SellerSource == parity.BookingEngine || o.SellerSource == parity.PriceList:
		return fault.Field("sellerSource", "must be seller_page or google")
	}

	for _, role := range o.Columns {
		if role != vocab.Unknown && !slices.Contains(vocab.Roles, role) {
			return fault.Field("columns", "%.40q is not one of the roles %v", role, vocab.Roles)
		}
	}
	return nil
}

// zone is nil if the options name none.
func (o Options) zone() (*time.Location, error) {
	if o.TimeZone == "" {
		return nil, nil
	}

	zone, err := time.LoadLocation(o.TimeZone)
	if err != nil || o.TimeZone == "Local" {
		return nil, fault.Field("timeZone", "%.60q is not a time zone, such as Europe/Prague", o.TimeZone)
	}
	return zone, nil
}

// Defaults is what the caller knows beside the file. Unlike an option, it counts only where the file is silent.
type Defaults struct {
	Guests   int
	Encoding string                      // the code page of text that is not Unicode
	Hotel    string                      // the name of the hotel that the file is for, which its own column may bear
	Hotels   []string                    // the names of all hotels that a sheet or a title may be about
	Locale   func(names []string) Locale // of the hotel that goes by these names; may be nil
}

// Locale is where a hotel is. Either field may be empty.
type Locale struct {
	Zone     *time.Location
	Currency money.Currency
}
