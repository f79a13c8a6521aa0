package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Options override defaults and settle what a file leaves open. All are optional.
type Options struct {
	Direct       string                `json:"direct,omitzero" doc:"The hotel's own column, by heading or letter, or its name among the channels."`
	Currency     money.Currency        `json:"currency,omitzero" doc:"Of prices whose cell, row and heading name none."`
	DateOrder    cell.Order            `json:"dateOrder,omitzero" enum:"day-first,month-first"`
	Year         int                   `json:"year,omitzero" doc:"Of the first date that has none."`
	DecimalMark  DecimalMark           `json:"decimalMark,omitzero" enum:"point,comma"`
	Guests       int                   `json:"guests,omitzero" doc:"Where no column says."`
	ReadAt       chrono.Instant        `json:"readAt,omitzero" doc:"When all the prices were read."`
	TimeZone     string                `json:"timeZone,omitzero" doc:"Of the sheet's times, such as Europe/Prague. The default is UTC."`
	Hotel        string                `json:"hotel,omitzero" doc:"The name of a file's only hotel."`
	DirectSource parity.Source         `json:"directSource,omitzero" doc:"Where no column says."`
	SellerSource parity.Source         `json:"sellerSource,omitzero" doc:"Where no column says."`
	Sheet        string                `json:"sheet,omitzero" doc:"The only sheet to read."`
	Encoding     string                `json:"encoding,omitzero" doc:"Of a text file that is not Unicode, such as windows-1250."`
	Columns      map[string]vocab.Role `json:"columns,omitzero" doc:"Roles by heading or letter. A name among the channels can be direct, seller or ignore."`
}

// DecimalMark is what stands before a price's decimals.
type DecimalMark string

// The decimal marks.
const (
	Point DecimalMark = "point"
	Comma DecimalMark = "comma"
)

var decimalMarks = map[DecimalMark]byte{Point: '.', Comma: ','}

// Option names one of the Options as its JSON does.
type Option string

// The options that an Error can ask for.
const (
	OptionDirect      Option = "direct"
	OptionCurrency    Option = "currency"
	OptionDateOrder   Option = "dateOrder"
	OptionYear        Option = "year"
	OptionDecimalMark Option = "decimalMark"
	OptionSheet       Option = "sheet"
	OptionColumns     Option = "columns"
)

// settings is options that have been checked.
type settings struct {
	Options
	zone  *time.Location
	roles map[string]vocab.Role // by vocab.Key
}

func (o Options) settings() (settings, error) {
	zone, err := time.LoadLocation(o.TimeZone)
	s := settings{Options: o, zone: zone, roles: map[string]vocab.Role{}}
	s.DirectSource, s.SellerSource = cmp.Or(o.DirectSource, parity.BookingEngine), cmp.Or(o.SellerSource, parity.SellerPage)
	switch {
	case err != nil || o.TimeZone == "Local":
		return s, fault.Field("timeZone", "%.60q is not a time zone, such as Europe/Prague", o.TimeZone)
	case o.Currency != "" && !o.Currency.Valid():
		return s, fault.Field("currency", "must be an ISO 4217 code, such as EUR")
	case o.DateOrder != "" && o.DateOrder != cell.DayFirst && o.DateOrder != cell.MonthFirst:
		return s, fault.Field("dateOrder", "must be day-first or month-first")
	case o.DecimalMark != "" && decimalMarks[o.DecimalMark] == 0:
		return s, fault.Field("decimalMark", "must be point or comma")
	case o.Year != 0 && (o.Year < 2000 || o.Year > 2099):
		return s, fault.Field("year", "must be from 2000 to 2099")
	case o.Guests < 0 || o.Guests > parity.MaxGuests:
		return s, fault.Field("guests", "must be from 1 to %d", parity.MaxGuests)
	case s.DirectSource == parity.SellerPage:
		return s, fault.Field("directSource", "must be booking_engine or google")
	case s.SellerSource == parity.BookingEngine:
		return s, fault.Field("sellerSource", "must be seller_page or google")
	}
	for name, role := range o.Columns {
		if !slices.Contains(vocab.Roles, role) {
			return s, fault.Field("columns", "%.40q is not one of the roles %v", role, vocab.Roles)
		}
		s.roles[vocab.Key(name)] = role
	}
	return s, nil
}

// chosenRole is what the user said of a heading or label. column is -1 for a row's label.
func (r *reader) chosenRole(text string, column int) vocab.Role {
	if r.Direct == "" && len(r.roles) == 0 {
		return ""
	}
	bare, _ := cell.CutSigns(text)
	keys := []string{vocab.Key(text), vocab.Key(bare)}
	if column >= 0 {
		keys = append(keys, strings.ToLower(grid.Letters(column)))
	}
	for _, key := range keys {
		if key != "" && key == vocab.Key(r.Direct) {
			r.directFound = true
			return vocab.Direct
		}
		if role := r.roles[key]; role != "" && key != "" {
			return role
		}
	}
	return ""
}
