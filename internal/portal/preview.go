package portal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// previewPage shows one of an upload's files, with the form that corrects it.
type previewPage struct {
	importer.Upload
	Position int
	File     *importer.FileOutcome
	Said     importer.Choices
	ReadAt   string // as said
	Ready    bool   // no file has a problem
	SettleIn string // where the form settles this file's

	Hotels, Columns []pick
	Currencies      []string
	Sheets, Directs []option
}

// pick is a select whose values are NAME=VALUE. Only one that differs from what was shown is a correction.
type pick struct {
	Label, Hint, Shown string
	Options            []option
}

// How much of a wide sheet or a large group the form offers.
const (
	maxColumnPicks = 60
	maxHotelPicks  = 20
)

var settledIn = map[sheet.Option]string{
	sheet.OptionDirect: "Your own prices", sheet.OptionCurrency: "Currency", sheet.OptionDateOrder: "Dates", sheet.OptionYear: "Year",
	sheet.OptionDecimalMark: "Decimal mark", sheet.OptionSheet: "Sheet", sheet.OptionColumns: "Columns", importer.OptionMatch: "Hotels",
}

func previewOf(req *request, u importer.Upload) (page previewPage, err error) {
	at, err := strconv.Atoi(req.Query("file"))
	if err != nil || at < 0 || at >= len(u.Files) {
		at = max(0, u.Outcome.FirstRefused())
	}
	f := u.Outcome.Files[at]
	page = previewPage{Upload: u, Position: at, File: f, Said: u.Files[at].Choices, Ready: u.Outcome.FirstRefused() < 0, Columns: columnPicks(f.Tables)}
	if page.Said.ReadAt != 0 {
		page.ReadAt = page.Said.ReadAt.Time().In(req.zone()).Format(localTime)
	}
	for _, table := range f.Tables {
		for _, currency := range table.Currencies {
			page.Currencies = append(page.Currencies, string(currency))
		}
	}
	page.Currencies = slices.Compact(slices.Sorted(slices.Values(page.Currencies)))
	if len(f.Sheets) > 1 {
		page.Sheets = namedOptions(f.Sheets...)
	}
	if page.Said.Direct != "" {
		page.Directs = namedOptions(page.Said.Direct)
	}
	if f.Problem != nil {
		if page.SettleIn = settledIn[f.Problem.Option]; f.Problem.Option == sheet.OptionDirect && len(f.Problem.Choices) > 0 {
			page.Directs = namedOptions(f.Problem.Choices...)
		}
	}
	if req.Hotel != nil && len(f.Hotels) > 1 {
		page.Hotels = hotelPicks(f.Hotels, []hotel.Hotel{*req.Hotel})
	} else if req.Hotel == nil {
		hotels, err := req.portal.Hotels.All(req.ctx, req.Actor)
		page.Hotels = hotelPicks(f.Hotels, hotels)
		return page, err
	}
	return page, nil
}

func namedOptions(names ...string) (options []option) {
	for _, name := range names {
		options = append(options, option{strings.TrimSpace(name), name})
	}
	return options
}

// hotelPicks offers only the unmatched names of a file that has many.
func hotelPicks(named []*importer.FileHotel, hotels []hotel.Hotel) (picks []pick) {
	for _, n := range named {
		p := pick{Label: cmp.Or(n.Named, "This file")}
		switch {
		case len(picks) == maxHotelPicks || len(named) > maxHotelPicks && n.ID != 0:
			continue
		case n.LeftOut:
			p.Shown = n.Named + "=" + importer.LeaveOut
		case n.ID != 0:
			p.Shown = n.Named + "=" + n.ID.String()
		default:
			p.Options = []option{{"", "Choose a hotel…"}}
		}
		for _, h := range hotels {
			p.Options = append(p.Options, option{n.Named + "=" + h.ID.String(), h.Name})
		}
		p.Options = append(p.Options, option{n.Named + "=" + importer.LeaveOut, "Leave out"})
		picks = append(picks, p)
	}
	return picks
}

var roleLabels = map[vocab.Role]string{
	vocab.Ignore: "Left out", vocab.Date: "Night", vocab.PriceMinor: "Price in cents", vocab.Direct: "Your own prices", vocab.Seller: "A seller’s prices",
	vocab.RoomRef: "Room code", vocab.RatePlan: "Rate plan", vocab.FreeUntil: "Free cancellation until", vocab.PriceGuests: "Guests that the price is for",
	vocab.Taxes: "Taxes included", vocab.PreTax: "Price before tax", vocab.Nights: "Length of stay", vocab.SoldOut: "Sold out", vocab.ReadAt: "Read at",
}

// columnPicks has each heading and each name in a channel column once, however many sheets share it.
func columnPicks(tables []*sheet.Table) (picks []pick) {
	add := func(key, hint string, taken sheet.Label, roles ...vocab.Role) {
		p := pick{Label: cmp.Or(taken.Text, "No heading"), Hint: hint, Shown: key + "=" + string(taken.Role)}
		if len(picks) == maxColumnPicks || slices.ContainsFunc(picks, func(other pick) bool { return other.Shown == p.Shown }) {
			return
		}
		if taken.Role == vocab.Seller {
			p.Hint += " · read as " + channelName(taken.Channel)
		}
		for _, role := range roles {
			p.Options = append(p.Options, option{key + "=" + string(role), cmp.Or(roleLabels[role], capitalised(string(role)))})
		}
		picks = append(picks, p)
	}
	for _, table := range tables {
		uses := map[string]int{"": 1}
		for _, c := range table.Columns {
			uses[vocab.Key(c.Text)]++
		}
		for _, c := range table.Columns {
			key := fmt.Sprintf("%.1000s", c.Text)
			if uses[vocab.Key(c.Text)] > 1 {
				key = c.Letter
			}
			if table.Shape != sheet.DatesAcross || c.Role != vocab.Price { // those are the nights
				add(key, "Column "+c.Letter, c.Label, vocab.Roles...)
			}
		}
		for _, name := range table.Channels {
			add(name.Text, "Channel", name, vocab.Ignore, vocab.Direct, vocab.Seller)
		}
	}
	return picks
}
