package bookingpage

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
)

// row is one block in the room table.
type row struct {
	block, roomID, room string
	guests              int
	rounded, excluded   source.Number
	displayed           string
	cancellation        string
	conditions          []string
	discounts           discounts
}

var (
	tableStart = regexp.MustCompile(`<table[^<>]*\sid=["']?hprt-table["'\s>]`)
	number     = regexp.MustCompile(`\d+`)
)

func tableIn(body []byte) []row {
	start := tableStart.FindIndex(body)
	if start == nil {
		return nil
	}
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(body[start[0]:]))
	if err != nil {
		return nil
	}
	table := page.Find("table").First()
	table.Find("template").Remove() // each repeats its row's policies
	var rows []row
	var r row
	for _, cells := range table.ChildrenFiltered("tbody").ChildrenFiltered("tr[data-block-id]").EachIter() {
		if link := cells.Find("a.hprt-roomtype-link"); link.Length() > 0 { // only on a room's first row
			r = row{roomID: link.AttrOr("data-room-id", ""), room: link.First().Text()}
		}
		if guests := number.FindString(cells.Find(".hprt-roomtype-occupancy-text, .hprt-table-cell-occupancy").Text()); guests != "" {
			r.guests = source.Number(guests).Int()
		}
		r.block, r.rounded = cells.AttrOr("data-block-id", ""), source.Number(cells.AttrOr("data-hotel-rounded-price", ""))
		r.excluded = source.Number(cells.Find("[data-excl-charges-raw]").AttrOr("data-excl-charges-raw", ""))
		r.displayed = cells.Find(".hprt-table-cell-price").Text()
		r.cancellation = cells.Find(`[data-testid="cancellation-subtitle"]`).Text()
		r.conditions = cells.Find(".hprt-table-cell-conditions li").Map(func(_ int, line *goquery.Selection) string { return line.Text() })
		_ = source.Decode([]byte(cells.Find("[data-deals]").AttrOr("data-deals", "[]")), &r.discounts) // they only explain a price
		rows = append(rows, r)
		r.discounts = nil
	}
	return rows
}

// tableReadings is for a page that has lost its room data.
func tableReadings(sheet *source.Sheet, table []row, code string) ([]parity.Reading, error) {
	for _, row := range table {
		currency, err := currencyOf(code, row.displayed)
		if err != nil {
			return nil, err
		}
		offer := parity.Offer{
			Price: source.Nightly(currency, sheet.Nights, row.rounded, row.excluded), PreTaxPrice: source.Nightly(currency, sheet.Nights, row.rounded),
			Currency: currency, Taxes: parity.TaxesIncluded, Guests: row.guests,
			RoomLabel: row.room, RoomRef: row.roomID, RatePlanRef: booking.RatePlan(row.block),
		}
		switch {
		case strings.Contains(row.cancellation, "Free cancellation"):
			offer.Cancellation, offer.FreeCancellationUntil = booking.Cancellation("free_cancellation", row.cancellation)
		case strings.Contains(row.cancellation, "Non-refundable"):
			offer.Cancellation = parity.NoFreeCancellation
		}
		english := offer.Cancellation != parity.CancellationUnknown
		offer.Board = booking.Board(row.conditions, english)
		row.discounts.explain(&offer, parity.Public)
		sheet.Add(booking.Channel, offer)
	}
	return sheet.Readings()
}
