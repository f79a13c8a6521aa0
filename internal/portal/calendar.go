package portal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report/calendar"
)

const (
	nightsInRow  = 14
	nightsOnPage = 2 * nightsInRow
	usualGuests  = 2
)

type calendarPage struct {
	First, Last, Earlier, Later chrono.Date
	Guests                      int
	Parties                     []int // the numbers of guests that have prices
	Fortnights                  []fortnight
}

// fortnight is one table: nights across, sellers down.
type fortnight struct {
	Nights []calendar.Night
	Rows   []sellerRow
}

type sellerRow struct {
	Seller parity.Channel
	Cells  []cell
}

// cell is worked out here rather than in the template, which would take several times as long.
type cell struct{ Class, Text, Says, Link string }

// Calendar adds the pages of a hotel's current prices.
func (p *Portal) Calendar(calendars *calendar.Service) {
	p.addMenuLink(dailyMenu, menuLink{Label: "Calendar", Icon: "calendar", Path: "/calendar"})
	p.page("GET /hotels/{hotel}/calendar", members, func(req *request) error {
		first, nights, err := req.nightsToShow(calendars)
		if err != nil {
			return err
		}
		page := calendarPage{First: first, Last: first + nightsOnPage - 1, Earlier: first - nightsOnPage, Later: first + nightsOnPage}
		page.Guests, _ = strconv.Atoi(req.Query("guests"))
		page.lay(nights, req.At("/calendar/"))
		return req.render("calendar", page)
	})
	p.page("GET "+nightPattern, members, func(req *request) error {
		stay, err := req.stay()
		if err != nil {
			return err
		}
		nights, err := calendars.Nights(req.ctx, req.Actor, req.Hotel.ID, stay.Date, stay.Date)
		if err != nil {
			return err
		}
		return req.render("night", nightAt(nights, stay))
	})
}

// nightsToShow is the page that was asked for, or else the first from today that has prices.
func (req *request) nightsToShow(calendars *calendar.Service) (chrono.Date, []calendar.Night, error) {
	asked, _ := chrono.ParseDate(req.Query("from"))
	start := cmp.Or(asked, req.Hotel.Today(req.portal.Now()))
	for first := start; first < start+calendar.MaxNights; first += nightsOnPage {
		nights, err := calendars.Nights(req.ctx, req.Actor, req.Hotel.ID, first, first+nightsOnPage-1)
		if err != nil || len(nights) > 0 || asked != 0 {
			return first, nights, err
		}
	}
	return start, nil, nil
}

const nightPattern = "/hotels/{hotel}/calendar/{night}/{guests}"

// stay reads the wildcards of nightPattern.
func (req *request) stay() (parity.Stay, error) {
	date, badDate := chrono.ParseDate(req.r.PathValue("night"))
	guests, badGuests := strconv.Atoi(req.r.PathValue("guests"))
	if badDate != nil || badGuests != nil {
		return parity.Stay{}, fault.Missing("night")
	}
	return parity.NewStay(date, 1, guests), nil
}

// nightAt has no prices if the stay is not among the nights.
func nightAt(nights []calendar.Night, stay parity.Stay) calendar.Night {
	if i := slices.IndexFunc(nights, func(n calendar.Night) bool { return n.Stay == stay }); i >= 0 {
		return nights[i]
	}
	return calendar.Night{Stay: stay}
}

func (page *calendarPage) lay(nights []calendar.Night, linkBase string) {
	for _, night := range nights {
		page.Parties = append(page.Parties, night.Occupancy)
	}
	if page.Parties = slices.Compact(slices.Sorted(slices.Values(page.Parties))); len(nights) == 0 {
		return
	}
	for _, guests := range []int{page.Guests, usualGuests, page.Parties[0]} {
		if page.Guests = guests; slices.Contains(page.Parties, guests) {
			break
		}
	}
	var shown []calendar.Night
	for date := page.First; date <= page.Last; date++ {
		shown = append(shown, nightAt(nights, parity.NewStay(date, 1, page.Guests)))
	}
	for nights := range slices.Chunk(shown, nightsInRow) {
		table, sellers := fortnight{Nights: nights}, map[parity.Channel]bool{}
		for _, night := range nights {
			for _, c := range night.Sellers {
				sellers[c.Seller] = true
			}
		}
		for _, seller := range slices.Sorted(maps.Keys(sellers)) {
			row := sellerRow{Seller: seller}
			for _, night := range nights {
				row.Cells = append(row.Cells, cellOf(night, seller, linkBase))
			}
			table.Rows = append(table.Rows, row)
		}
		page.Fortnights = append(page.Fortnights, table)
	}
}

func cellOf(night calendar.Night, seller parity.Channel, linkBase string) cell {
	i := slices.IndexFunc(night.Sellers, func(c calendar.Cell) bool { return c.Seller == seller })
	if i < 0 {
		return cell{}
	}
	outcome := night.Sellers[i].Outcome
	c := cell{Link: fmt.Sprintf("%s%s/%d#at-%s", linkBase, night.Date, night.Occupancy, seller), Says: label(outcome.Verdict)}
	switch outcome.Verdict {
	case calendar.Undercut:
		c.Class, c.Text, c.Says = shade(outcome.Gap), "−"+prose.Percent(outcome.Gap), prose.Percent(outcome.Gap)+" cheaper"
	case calendar.NoUndercut:
		c.Class, c.Text = "level", "✓"
	case calendar.SoldOut:
		c.Class, c.Text = "void", "Sold out"
	case calendar.NotCompared:
		c.Class, c.Text, c.Says = "void", "?", "Not compared: "+outcome.Why
	}
	if outcome.Stale {
		c.Class, c.Says = "stale", c.Says+" (stale)"
	}
	return c
}

func shade(gap money.Percent) string {
	switch {
	case gap < 5*money.Point:
		return "gap-1"
	case gap < 15*money.Point:
		return "gap-2"
	}
	return "gap-3"
}
