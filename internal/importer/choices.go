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
	Match  map[string]string `json:"match,omitzero"`  // a name in the file → a hotel's id or name, or Skip
	Forget bool              `json:"forget,omitzero"` // earlier corrections to the layout
}

// LeaveOut leaves one of a file's hotels out.
const LeaveOut = "skip"

// OptionMatch is the choice that settles which hotel a name stands for.
const OptionMatch sheet.Option = "match"

// ParseChoices reads a query or a form whose fields are named as in JSON. A map is a repeated KEY=VALUE.
func ParseChoices(fields url.Values) (c Choices, err error) {
	text := func(name string) string { return strings.TrimSpace(fields.Get(name)) }
	decode := func(name string, into encoding.TextUnmarshaler) error {
		if err := into.UnmarshalText([]byte(text(name))); err != nil && text(name) != "" {
			return fault.Field(name, "%v", err)
		}
		return nil
	}
	number := func(name string, into *int) (err error) {
		if *into, err = strconv.Atoi(cmp.Or(text(name), "0")); err != nil {
			return fault.Field(name, "must be a whole number")
		}
		return nil
	}
	for name := range fields {
		if err := fault.CheckNote(name, text(name)); err != nil {
			return c, err
		}
	}
	c.Direct, c.TimeZone, c.Sheet, c.Encoding = text("direct"), text("timeZone"), text("sheet"), text("encoding")
	c.DateOrder, c.DecimalMark = cell.Order(text("dateOrder")), sheet.DecimalMark(text("decimalMark"))
	err = cmp.Or(decode("currency", &c.Currency), decode("readAt", &c.ReadAt), decode("directSource", &c.DirectSource), decode("sellerSource", &c.SellerSource),
		number("year", &c.Year), number("guests", &c.Guests), pairs(fields, "columns", &c.Columns), pairs(fields, "match", &c.Match))
	return c, err
}

func pairs[V ~string](fields url.Values, name string, into *map[string]V) error {
	for _, pair := range fields[name] {
		at := strings.LastIndexByte(pair, '=')
		if at < 0 || fault.CheckNote(name, pair) != nil {
			return fault.Field(name, "%.60q must have the form NAME=VALUE", pair)
		}
		*into = overlay(*into, map[string]V{pair[:at]: V(pair[at+1:])})
	}
	return nil
}

// overlay lets newer replace the entries of older whose keys are spelt alike.
func overlay[V any](older, newer map[string]V) map[string]V {
	if len(newer) == 0 {
		return older
	}
	both, replaced := maps.Clone(newer), map[string]bool{}
	for key := range newer {
		replaced[vocab.Key(key)] = true
	}
	for key, value := range older {
		if !replaced[vocab.Key(key)] {
			both[key] = value
		}
	}
	return both
}

// withLayoutOf fills in what holds for every file of a layout, wherever c says nothing.
func (c Choices) withLayoutOf(earlier Choices) Choices {
	earlier.Columns = maps.Clone(earlier.Columns)
	if c.Direct != "" || slices.Contains(slices.Collect(maps.Values(c.Columns)), vocab.Direct) {
		earlier.Direct = ""
		maps.DeleteFunc(earlier.Columns, func(_ string, role vocab.Role) bool { return role == vocab.Direct })
	}
	c.Columns = overlay(earlier.Columns, c.Columns)
	c.Direct, c.Sheet, c.Encoding = cmp.Or(c.Direct, earlier.Direct), cmp.Or(c.Sheet, earlier.Sheet), cmp.Or(c.Encoding, earlier.Encoding)
	c.DateOrder, c.DecimalMark = cmp.Or(c.DateOrder, earlier.DateOrder), cmp.Or(c.DecimalMark, earlier.DecimalMark)
	c.DirectSource, c.SellerSource = cmp.Or(c.DirectSource, earlier.DirectSource), cmp.Or(c.SellerSource, earlier.SellerSource)
	return c
}
