package booking

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
)

// row is one block in the room table.
type row struct {
	blockID  string
	roomID   string
	roomName string
	guests   int

	roundedPrice    source.Number
	excludedCharges source.Number
	displayedPrice  string
	discounts       discounts

	cancellation string
	conditions   []string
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
	var above row
	for _, cells := range table.ChildrenFiltered("tbody").ChildrenFiltered("tr[data-block-id]").EachIter() {
		above = readRow(cells, above)
		rows = append(rows, above)
	}
	return rows
}

// readRow takes the room and its guests from the row above, since only a room's first row names them.
func readRow(cells *goquery.Selection, above row) row {
	r := row{
		blockID:         cells.AttrOr("data-block-id", ""),
		roomID:          above.roomID,
		roomName:        above.roomName,
		guests:          above.guests,
		roundedPrice:    source.Number(cells.AttrOr("data-hotel-rounded-price", "")),
		excludedCharges: source.Number(cells.Find("[data-excl-charges-raw]").AttrOr("data-excl-charges-raw", "")),
		displayedPrice:  cells.Find(".hprt-table-cell-price").Text(),
		cancellation:    cells.Find(`[data-testid="cancellation-subtitle"]`).Text(),
	}

	if link := cells.Find("a.hprt-roomtype-link"); link.Length() > 0 {
		r.roomID = link.AttrOr("data-room-id", "")
		r.roomName = link.First().Text()
		r.guests = 0
	}
	occupancy := cells.Find(".hprt-roomtype-occupancy-text, .hprt-table-cell-occupancy").Text()
	if guests := number.FindString(occupancy); guests != "" {
		r.guests = source.Number(guests).Int()
	}

	for _, line := range cells.Find(".hprt-table-cell-conditions li").EachIter() {
		r.conditions = append(r.conditions, line.Text())
	}

	deals := cells.Find("[data-deals]").AttrOr("data-deals", "[]")
	_ = source.Decode([]byte(deals), &r.discounts) // they only explain a price
	return r
}

// tableReadings is for a page that has lost its room data.
func tableReadings(collector *source.Collector, table []row, currencyCode string) ([]parity.Reading, error) {
	for _, r := range table {
		currency, err := currencyOf(currencyCode, r.displayedPrice)
		if err != nil {
			return nil, err
		}
		collector.Add(Channel, r.offer(currency))
	}
	return collector.Readings()
}

func (r row) offer(currency money.Currency) parity.Offer {
	offer := parity.Offer{
		Price:       source.Price(currency, r.roundedPrice, r.excludedCharges),
		PreTaxPrice: source.Price(currency, r.roundedPrice),
		Currency:    currency,
		Taxes:       parity.TaxesIncluded,
		Guests:      r.guests,
		RoomLabel:   r.roomName,
		RoomRef:     r.roomID,
		RatePlanRef: RatePlan(r.blockID),
	}

	switch {
	case strings.Contains(r.cancellation, "Free cancellation"):
		offer.Cancellation, offer.FreeCancellationUntil = Cancellation("free_cancellation", r.cancellation)
	case strings.Contains(r.cancellation, "Non-refundable"):
		offer.Cancellation = parity.NoFreeCancellation
	}

	inEnglish := offer.Cancellation != parity.CancellationUnknown
	offer.Board = Board(r.conditions, inEnglish)
	r.discounts.explain(&offer, parity.Public)
	return offer
}
