package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// readRow takes any row under a sheet's first header.
func (t *table) readRow(row grid.Row) error {
	season, holdsOffers, err := t.classifyRow(row)
	if err != nil || !holdsOffers || t.block.leftOut {
		return err
	}
	if err := t.takeTitle(row, false); err != nil {
		return err
	}
	if err := t.checkWidth(row); err != nil {
		return err
	}
	if err := t.checkTablesBeside(row); err != nil {
		return err
	}

	offer, err := t.offerOf(row)
	if err != nil || offer.leftOut {
		return err
	}
	if offer.restriction != nil {
		return t.readRestrictions(row, offer)
	}

	stay, err := t.stayOf(row, season)
	if err != nil || stay.leftOut {
		return err
	}
	t.locale = t.localeOf(offer.hotel)
	if stay.readAt, err = t.readTime(row, season); err != nil {
		return err
	}

	for i, p := range t.block.prices {
		if p.isLeftOut() {
			continue
		}
		if err := t.readOffer(row, offer, i, stay); err != nil {
			return err
		}
	}
	return nil
}

// classifyRow tells rows of offers from others, and finds their nights unless the dates run across.
func (t *table) classifyRow(row grid.Row) (nights season, holdsOffers bool, err error) {
	b := t.block
	if b.Shape != DatesAcross {
		nights, err = t.seasonOfRow(row)
		if err != nil || nights.first != 0 {
			b.lastSeason = nights
			return nights, true, err
		}
	}

	labelAt := b.leadingLabelAt()
	label := row.Text(labelAt)
	priced := t.hasPrices(row)

	if b.Shape == DatesAcross && t.isOfferAcross(row, label, priced) {
		return season{}, true, nil
	}

	// A merged cell, or one left empty under its like, stands for the one above.
	continues := label == "" && priced && t.isDescribed(row)
	if continues && (b.lastSeason.first != 0 || b.Shape == DatesAcross) && !b.Exported {
		return b.lastSeason, true, nil
	}

	isHeader, err := t.setAside(row)
	switch {
	case isHeader || err != nil || !priced || b.leftOut:
		return season{}, false, err
	case continues, strings.ContainsAny(label, "0123456789") && !vocab.IsFigure(label):
		return season{}, false, t.notADate(label, row, labelAt)
	case label != "" && !vocab.IsFigure(label), mayStandForDate(label):
		t.reportUnknownWord(row, labelAt)
	case !slices.ContainsFunc(row.Cells, func(c grid.Cell) bool { return vocab.IsFigure(c.Text) }):
		t.noteOnce("Rows with prices but nothing in column %s, such as row %d, were taken for totals and left out.",
			grid.Letters(max(0, labelAt)), row.Number)
	}
	return season{}, false, nil
}

// mayStandForDate reports a label that reads like a total's, but may be a night's: "13/03/2027 event", or the
// #REF! and ##### that a spreadsheet program shows in a date's place.
func mayStandForDate(label string) bool {
	return strings.HasPrefix(label, "#") || len(cell.FindMoments(label)) == 1
}

// leadingLabelAt is the column that every row of offers fills in or takes from the row above.
func (b *block) leadingLabelAt() int {
	switch {
	case b.Shape != DatesAcross:
		return b.dateColumn
	case !b.PriceList:
		return b.channelColumn
	case b.Has(vocab.Room):
		return b.At(vocab.Room)
	}
	return b.At(vocab.RatePlan)
}

func (t *table) isOfferAcross(row grid.Row, label string, priced bool) bool {
	b := t.block
	switch {
	case label != "" && label == b.Header.Text(b.leadingLabelAt()):
		return false
	case !b.PriceList:
		return label != "" && (priced || t.finder.Name(label).IsFamiliar())
	case priced:
		return label != "" || b.leadingLabelAt() < 0
	}
	// A row that stops sales may hold nothing but words.
	return !isLoneCell(row) && slices.ContainsFunc(b.labels, func(c *layout.Column) bool {
		meaning, _ := vocab.CutRestriction(row.Text(c.Index))
		return meaning.Roles != nil
	})
}

func (t *table) hasPrices(row grid.Row) bool {
	return slices.ContainsFunc(t.block.prices, func(p *priceColumn) bool {
		text := row.Text(p.Index)
		if p.isLeftOut() || text == "" {
			return false
		}
		_, _, strange := cell.ParseStrangeAmount(text)
		return cell.IsAmount(text) || t.remarkIn(text).soldOut || strange && p.When != ""
	})
}

// isDescribed reports a row with a label that is not "Total" or the like.
func (t *table) isDescribed(row grid.Row) bool {
	return slices.ContainsFunc(t.block.labels, func(c *layout.Column) bool {
		text := row.Text(c.Index)
		isTotal := t.finder.Name(text).Kind == vocab.Figure && vocab.TermsIn(text).IsZero()
		return text != "" && (!isTotal || t.block.PriceList && t.block.Shape == DatesAcross)
	})
}

// readOffer adds the readings of one cell of prices: one, or one for each night of a season.
func (t *table) readOffer(row grid.Row, offer *rowOffer, position int, stay rowStay) error {
	p := t.block.prices[position]
	if row.Text(p.Index) == "" && p.Base == nil && !offer.anyClosed {
		return nil
	}
	if p.name == nil && offer.name == nil {
		if cell.IsAmount(row.Text(p.Index)) {
			return t.errorAt(row, t.block.channelColumn, "the row has a price but names no channel")
		}
		return nil
	}

	if p.Meaning.Nights != 0 {
		stay.nights, stay.stated = p.Meaning.Nights, true
	}

	kind, err := t.kindOf(offer, position, row)
	if err != nil {
		return err
	}
	t.block.lastRoom = kind.RoomLabel

	paid, err := t.priceIn(row, p, kind, stay)
	if err != nil || paid.isEmpty() {
		return err
	}

	if paid.price != 0 {
		t.tallyCounts(row, p, kind, stay)
	}

	e := entry{
		price:    paid.price,
		currency: t.readings.addCurrency(paid.currency),
		readAt:   stay.readAt,
		nights:   uint8(stay.nights),
		kind:     kind.index,
	}
	if e.detail, err = t.detailOf(row, p, kind, stay, paid); err != nil {
		return err
	}
	if paid.currency != "" && !slices.Contains(t.summary.Currencies, paid.currency) {
		t.summary.Currencies = append(t.summary.Currencies, paid.currency)
	}

	nights := cmp.Or(p.season, stay.season)
	days := cmp.Or(p.Meaning.Days, vocab.WholeWeek) & stay.days
	for e.arrival = nights.first; e.arrival <= nights.last; e.arrival++ {
		if days != vocab.WholeWeek && !days.Has(e.arrival.Time().Weekday()) {
			continue
		}

		minNights := max(paid.minNights, t.minNightsIn(row, p, e.arrival))
		if err := t.readings.add(offer.hotel, t.withMinimum(e, minNights)); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) detailOf(
	row grid.Row, p *priceColumn, kind *labelledKind, stay rowStay, paid stayPrice,
) (uint32, error) {
	d := t.unreadDetail(row, p, kind, stay)
	d.unread += paid.doubt
	d.harmless = checksumsOf(row, t.block.harmless)
	if paid.price != 0 {
		d.preTax = paid.preTax
	}

	for _, c := range p.links {
		link := row.Text(c.Index)
		if d.link == "" && link != "" && len(link) <= parity.MaxLink && parity.IsWebLink(link) {
			d.link = t.text(row, c.Index)
		}
	}

	var err error
	if d.freeUntil, err = t.date(row, t.block.freeUntilColumn); err != nil {
		return 0, err
	}
	// Where deadlines are all that is said of cancelling, a price without one may well be non-refundable.
	if t.block.freeUntilColumn >= 0 && d.freeUntil == 0 && !t.block.Has(vocab.Cancellation) {
		d.unread += parity.NewUnreadCells([]string{t.block.Header.Text(t.block.freeUntilColumn)}, []string{"none"})
	}
	return t.readings.addDetail(d)
}
