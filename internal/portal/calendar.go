package portal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/report"
)

const (
	nightsInRow  = 14
	nightsOnPage = 2 * nightsInRow
)

type calendarPage struct {
	report.Grid
	Earlier, Later chrono.Date
	Fortnights     []fortnight
	NeedList       listNeeds
}

// fortnight is one table: nights across, sellers down.
type fortnight struct {
	Stays []parity.Stay
	Own   []cell
	Rows  []sellerRow
}

type sellerRow struct {
	Seller parity.Channel
	Cells  []cell
}

// cell is worked out here rather than in the template, which would take several times as long.
// One without a link is empty.
type cell struct {
	Link  string
	Class string
	Text  string
	Title string
}

// Calendar adds the pages of a hotel's current prices.
func (p *Portal) Calendar(reports *report.Service) {
	p.addMenuLink(dailyMenu, menuLink{Label: "Calendar", Icon: "calendar", Path: "/calendar"})

	p.page("GET /hotels/{hotel}/calendar", viewers, func(req *request) error { return req.showCalendar(reports) })

	p.page("GET "+nightPattern, viewers, func(req *request) error {
		stay, err := req.stay()
		if err != nil {
			return err
		}
		night, err := reports.Night(req.ctx, req.Actor, req.Hotel.ID, stay)
		if err != nil {
			return err
		}
		return req.render("night", night)
	})
}

func (req *request) showCalendar(reports *report.Service) error {
	// What cannot be read is zero, which asks for the usual.
	query := report.GridQuery{Days: nightsOnPage}
	query.First, _ = chrono.ParseDate(req.Query("from"))
	query.Guests, _ = strconv.Atoi(req.Query("guests"))
	query.Nights, _ = strconv.Atoi(req.Query("nights"))

	grid, err := reports.Grid(req.ctx, req.Actor, *req.Hotel, query)
	if err != nil {
		return err
	}
	page := calendarPage{Grid: grid, Earlier: grid.First - nightsOnPage, Later: grid.First + nightsOnPage}
	for nights := range slices.Chunk(grid.Nights, nightsInRow) {
		page.Fortnights = append(page.Fortnights, req.fortnightOf(nights))
	}

	if page.NeedList, err = req.listNeeds(reports.Monitor); err != nil {
		return err
	}
	return req.render("calendar", page)
}

// nightPattern is the page of one stay. One of several nights has their number in its query.
const nightPattern = "/hotels/{hotel}/calendar/{night}/{guests}"

// NightPath is the page of one stay, or else something below it.
func (req *request) NightPath(stay parity.Stay, below string) string {
	path := req.At(fmt.Sprintf("/calendar/%s/%d%s", stay.Date, stay.Occupancy, below))
	if stay.Nights > 1 {
		path += "?nights=" + strconv.Itoa(stay.Nights)
	}
	return path
}

// stay reads what NightPath wrote.
func (req *request) stay() (parity.Stay, error) {
	date, badDate := chrono.ParseDate(req.r.PathValue("night"))
	guests, badGuests := strconv.Atoi(req.r.PathValue("guests"))
	nights, badNights := strconv.Atoi(cmp.Or(req.Query("nights"), "1"))
	if badDate != nil || badGuests != nil || badNights != nil || nights < 1 || nights > parity.MaxNights {
		return parity.Stay{}, fault.Missing("night")
	}
	return parity.NewStay(date, nights, guests), nil
}

func (req *request) fortnightOf(nights []report.Night) fortnight {
	var table fortnight
	cells := map[parity.Channel][]cell{}

	for i, night := range nights {
		link := req.NightPath(night.Stay, "")
		table.Stays = append(table.Stays, night.Stay)
		table.Own = append(table.Own, ownCell(night, link))

		for _, prices := range night.Sellers {
			if cells[prices.Seller] == nil {
				cells[prices.Seller] = make([]cell, len(nights))
			}
			cells[prices.Seller][i] = sellerCell(prices.Outcome, link+"#at-"+string(prices.Seller))
		}
	}

	for _, seller := range slices.Sorted(maps.Keys(cells)) {
		table.Rows = append(table.Rows, sellerRow{Seller: seller, Cells: cells[seller]})
	}
	return table
}

// longPrice is the least that needs smaller type to fit its cell, in whole units.
const longPrice = 100_000

// ownCell shows the hotel's lowest price a night.
func ownCell(night report.Night, link string) cell {
	if len(night.Direct) == 0 {
		return cell{}
	}

	c := cell{Link: link}
	switch lowest := night.Lowest(); {
	case lowest != nil:
		nightly := lowest.StatedPrice().DividedBy(night.Stay.Nights)
		c.Text = wholePrice(nightly.Currency, nightly.Minor)
		c.Title = nightly.String() + " a night"
		if nightly.Minor >= longPrice*nightly.Currency.Unit() {
			c.Class = "long "
		}
		if lowest.Stale {
			c.Class += "stale"
		}
	case night.Deciding == nil:
		c.Text = "None"
	case len(night.Deciding.Offers) > 0:
		c.Text = "One room"
		c.Title = "Only a room that was typed in is known"
	case night.Deciding.MinNights > 0:
		c.Text = fmt.Sprintf("Min. %d nights", night.Deciding.MinNights)
	default:
		c.Text = "Sold out"
	}

	// A currency's code may go on a line of its own, so that seven digits fit.
	c.Text = strings.ReplaceAll(c.Text, "\u00a0", " ")
	return c
}

func sellerCell(outcome report.Outcome, link string) cell {
	c := cell{Link: link, Title: label(outcome.Verdict)}

	switch outcome.Verdict {
	case parity.VerdictUndercut:
		c.Class = shade(outcome.Gap)
		c.Text = "−" + prose.Percent(outcome.Gap)
		c.Title = prose.Percent(outcome.Gap) + " cheaper"
	case parity.VerdictNoUndercut:
		c.Class = "level"
		c.Text = "✓"
	case parity.VerdictSoldOut:
		c.Class = "void"
		c.Text = "Sold out"
	case parity.VerdictNotCompared:
		c.Class = "void"
		c.Text = "?"
		c.Title = "Not compared: " + outcome.Why
	}

	if outcome.Stale {
		c.Class = "stale"
		c.Title += " (stale)"
	}
	return c
}

func shade(gap money.Percent) string {
	switch {
	case gap < 5*money.Point:
		return "gap-1"
	case gap < 15*money.Point:
		return "gap-2"
	default:
		return "gap-3"
	}
}
