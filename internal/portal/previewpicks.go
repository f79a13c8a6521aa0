package portal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// pick is a select of a preview, whose values are NAME=VALUE.
type pick struct {
	Label   string
	Hint    string
	Shown   string // the value that is in force
	Options []option
}

// How much of a wide sheet or a large group the form offers.
const (
	maxColumnPicks = 60
	maxHotelPicks  = 20
)

func namedOptions(names ...string) []option {
	var options []option
	for _, name := range names {
		options = append(options, option{Value: strings.TrimSpace(name), Label: name})
	}
	return options
}

// directOptions offers the columns that may be the hotel's own, where that is in doubt or has been chosen.
func directOptions(file *importer.FileOutcome) []option {
	if problem := file.Problem; problem != nil && problem.Option == sheet.OptionDirect && len(problem.Choices) > 0 {
		return namedOptions(problem.Choices...)
	}
	if file.InForce.Direct != "" {
		return namedOptions(file.InForce.Direct)
	}
	return nil
}

func encodingOptions(inForce string) []option {
	options := []option{
		{Value: "windows-1252", Label: "Western European"},
		{Value: "windows-1250", Label: "Central European"},
		{Value: "windows-1257", Label: "Baltic"},
		{Value: "windows-1251", Label: "Cyrillic"},
		{Value: "windows-1253", Label: "Greek"},
		{Value: "windows-1254", Label: "Turkish"},
	}
	if inForce != "" && !slices.ContainsFunc(options, func(o option) bool { return o.Value == inForce }) {
		options = append(options, namedOptions(inForce)...)
	}
	return options
}

// hotelPicks offers only the unmatched names of a file that has many.
func hotelPicks(inFile []*importer.FileHotel, hotels []hotel.Hotel) []pick {
	var picks []pick
	for _, named := range inFile {
		if len(picks) == maxHotelPicks || len(inFile) > maxHotelPicks && named.ID != 0 {
			continue
		}

		p := pick{Label: cmp.Or(named.Named, "This file")}
		switch {
		case named.LeftOut:
			p.Shown = named.Named + "=" + importer.LeaveOut
		case named.ID != 0:
			p.Shown = named.Named + "=" + named.ID.String()
		default:
			p.Options = []option{{Label: "Choose a hotel…"}}
		}

		for _, h := range hotels {
			p.Options = append(p.Options, option{Value: named.Named + "=" + h.ID.String(), Label: h.Name})
		}
		p.Options = append(p.Options, option{Value: named.Named + "=" + importer.LeaveOut, Label: "Leave out"})
		picks = append(picks, p)
	}
	return picks
}

// roleLabels are the words for roles where a capital alone would not do.
var roleLabels = map[vocab.Role]string{
	vocab.Unknown:     "Not understood: choose…",
	vocab.Ignore:      "Left out",
	vocab.Date:        "Night",
	vocab.PriceMinor:  "Price in cents",
	vocab.Direct:      "Your own prices",
	vocab.Seller:      "A seller’s prices",
	vocab.RoomRef:     "Room code",
	vocab.RatePlan:    "Rate plan",
	vocab.FreeUntil:   "Free cancellation until",
	vocab.PriceGuests: "Guests that the price is for",
	vocab.Taxes:       "Taxes included",
	vocab.PreTax:      "Price before tax",
	vocab.Nights:      "Length of stay",
	vocab.SoldOut:     "Sold out",
	vocab.ReadAt:      "Read at",
	vocab.Total:       "Total with taxes",
	vocab.TaxAmount:   "Amount of tax",
	vocab.MinNights:   "Minimum stay",
	vocab.ReadTime:    "Time of day of reading",
	vocab.MixedTerms:  "Board, cancellation and the like",
	vocab.LastDate:    "Last night of a season",
	vocab.Days:        "Days of the week",
}

// columnPicks has each heading and each name in a channel column once, however many sheets share it.
func columnPicks(tables []*sheet.Table) []pick {
	var picks []pick
	add := func(p pick) {
		isKnown := slices.ContainsFunc(picks, func(other pick) bool { return other.Shown == p.Shown })
		if !isKnown && len(picks) < maxColumnPicks {
			picks = append(picks, p)
		}
	}

	for _, table := range tables {
		for _, column := range table.Columns {
			isNight := table.Shape == sheet.DatesAcross && column.Role == vocab.Price
			if !isNight && len(picks) < maxColumnPicks {
				add(rolePick(columnName(table, column), "Column "+column.Letter, column.Label, vocab.Roles))
			}
		}
		for _, name := range table.Channels {
			add(rolePick(name.Text, "Channel", name, []vocab.Role{vocab.Ignore, vocab.Direct, vocab.Seller}))
		}
	}
	return picks
}

// columnName is a column's heading, which outlasts a move, unless only its letter tells it from another.
func columnName(table *sheet.Table, column sheet.Column) string {
	key := vocab.Key(column.Text)
	hasTwin := slices.ContainsFunc(table.Columns, func(other sheet.Column) bool {
		return other.Letter != column.Letter && vocab.Key(other.Text) == key
	})
	if key == "" || hasTwin {
		return column.Letter
	}
	return fmt.Sprintf("%.1000s", column.Text)
}

func rolePick(name, hint string, taken sheet.Label, roles []vocab.Role) pick {
	p := pick{Label: cmp.Or(taken.Text, "No heading"), Hint: hint, Shown: name + "=" + string(taken.Role)}
	if taken.Role == vocab.Seller {
		p.Hint += " · read as " + channelName(taken.Channel)
	}

	if !slices.Contains(roles, taken.Role) {
		roles = append([]vocab.Role{taken.Role}, roles...)
	}
	for _, role := range roles {
		label := cmp.Or(roleLabels[role], prose.Capitalised(string(role)))
		p.Options = append(p.Options, option{Value: name + "=" + string(role), Label: label})
	}
	return p
}

// notUnderstood lists the first headings and names that the user is asked about.
func notUnderstood(tables []*sheet.Table) []string {
	const listed = 10

	var names []string
	add := func(label sheet.Label, otherwise string) {
		name := cmp.Or(label.Text, otherwise)
		if label.Role == vocab.Unknown && len(names) < listed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}

	for _, table := range tables {
		for _, column := range table.Columns {
			add(column.Label, "column "+column.Letter)
		}
		for _, channel := range table.Channels {
			add(channel, "")
		}
	}
	return names
}
