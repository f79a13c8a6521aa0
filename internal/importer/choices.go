package importer

import (
	"cmp"
	"encoding"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Choices is what a user says of a file.
type Choices struct {
	sheet.Options
	Match  map[string]string `json:"match,omitzero"`  // a name in the file → a hotel's id or name, or LeaveOut
	Forget bool              `json:"forget,omitzero"` // use no remembered corrections
}

// LeaveOut, in place of a hotel, leaves one of a file's hotels out.
const LeaveOut = "skip"

// OptionMatch is the choice that settles which hotel a name stands for.
const OptionMatch sheet.Option = "match"

// ParseChoices reads a query or a form whose fields are named as in JSON. A map is a repeated KEY=VALUE.
func ParseChoices(fields url.Values) (Choices, error) {
	for name := range fields {
		if err := fault.CheckNote(name, fields.Get(name)); err != nil {
			return Choices{}, err
		}
	}
	text := func(name string) string { return strings.TrimSpace(fields.Get(name)) }

	c := Choices{Options: sheet.Options{
		Direct:      text("direct"),
		TimeZone:    text("timeZone"),
		Sheet:       text("sheet"),
		Encoding:    text("encoding"),
		DateOrder:   cell.Order(text("dateOrder")),
		DecimalMark: sheet.DecimalMark(text("decimalMark")),
		PricePer:    sheet.PricePer(text("pricePer")),
	}}

	decoded := map[string]encoding.TextUnmarshaler{
		"currency":     &c.Currency,
		"readAt":       &c.ReadAt,
		"directSource": &c.DirectSource,
		"sellerSource": &c.SellerSource,
		"year":         wholeNumber{into: &c.Year},
		"guests":       wholeNumber{into: &c.Guests},
		"nights":       wholeNumber{into: &c.Nights},
	}
	for _, name := range slices.Sorted(maps.Keys(decoded)) {
		if text(name) == "" {
			continue
		}
		if err := decoded[name].UnmarshalText([]byte(text(name))); err != nil {
			return Choices{}, fault.Field(name, "%v", err)
		}
	}

	var err error
	if c.Columns, err = parsePairs[vocab.Role](fields, "columns"); err != nil {
		return Choices{}, err
	}
	c.Match, err = parsePairs[string](fields, "match")
	return c, err
}

type wholeNumber struct{ into *int }

func (n wholeNumber) UnmarshalText(text []byte) error {
	number, err := strconv.Atoi(string(text))
	if err != nil {
		return fault.New(fault.Invalid, "must be a whole number")
	}
	*n.into = number
	return nil
}

func parsePairs[V ~string](fields url.Values, name string) (map[string]V, error) {
	var pairs map[string]V
	for _, pair := range fields[name] {
		at := strings.LastIndexByte(pair, '=')
		if at < 0 || fault.CheckNote(name, pair) != nil {
			return nil, fault.Field(name, "%.60q must have the form NAME=VALUE", pair)
		}
		pairs = overlay(pairs, map[string]V{pair[:at]: V(pair[at+1:])})
	}
	return pairs, nil
}

// overlay lets newer replace the entries of older whose keys are spelt alike. It changes neither.
func overlay[V any](older, newer map[string]V) map[string]V {
	if len(newer) == 0 {
		return older
	}

	replaced := map[string]bool{}
	for key := range newer {
		replaced[vocab.Key(key)] = true
	}

	both := maps.Clone(newer)
	for key, value := range older {
		if !replaced[vocab.Key(key)] {
			both[key] = value
		}
	}
	return both
}

// over fills in from earlier choices, wherever c says nothing, what holds for every file of a layout.
func (c Choices) over(earlier Choices) Choices {
	// There is one column of the hotel's own prices, so naming it ends the earlier choice.
	if c.Direct != "" || slices.Contains(slices.Collect(maps.Values(c.Columns)), vocab.Direct) {
		earlier.Direct = ""
		earlier.Columns = maps.Clone(earlier.Columns)
		maps.DeleteFunc(earlier.Columns, func(_ string, role vocab.Role) bool { return role == vocab.Direct })
	}

	c.Columns = overlay(earlier.Columns, c.Columns)
	c.Match = overlay(earlier.Match, c.Match)
	c.Direct = cmp.Or(c.Direct, earlier.Direct)
	c.Encoding = cmp.Or(c.Encoding, earlier.Encoding)
	c.DateOrder = cmp.Or(c.DateOrder, earlier.DateOrder)
	c.DecimalMark = cmp.Or(c.DecimalMark, earlier.DecimalMark)
	c.Nights = cmp.Or(c.Nights, earlier.Nights)
	c.PricePer = cmp.Or(c.PricePer, earlier.PricePer)
	c.DirectSource = cmp.Or(c.DirectSource, earlier.DirectSource)
	c.SellerSource = cmp.Or(c.SellerSource, earlier.SellerSource)
	return c
}
