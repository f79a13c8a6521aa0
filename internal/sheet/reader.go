package sheet

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/cell"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// reader is the state of one file while it is read.
type reader struct {
	options  Options
	defaults Defaults
	zone     *time.Location // from the options; may be nil
	now      chrono.Instant
	progress Progress

	fileName string // without folder and ending
	sheets   []grid.Sheet
	finder   *layout.Finder
	cover    layout.Title // what the sheets without prices say

	result   Result
	readings packedFile
	hotels   hotelList
	unread   map[string]unreadColumn // by heading

	bytesRead int64 // of the sheets that are done
	allBytes  int64
}

func newReader(f File, options Options, now chrono.Instant, progress Progress) (*reader, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	zone, err := options.zone()
	if err != nil {
		return nil, err
	}
	sheets, err := f.sheets(cmp.Or(options.Encoding, f.Defaults.Encoding))
	if err != nil {
		return nil, err
	}

	r := &reader{
		options:  options,
		defaults: f.Defaults,
		zone:     zone,
		now:      now,
		progress: progress,
		fileName: BareName(f.Name),
		sheets:   sheets,
		unread:   map[string]unreadColumn{},
		finder: layout.NewFinder(layout.Hints{
			Direct:    options.Direct,
			Roles:     options.Columns,
			PriceList: options.DirectSource == parity.PriceList,
			Hotels:    f.Defaults.Hotels,
		}),
	}
	for _, sheet := range sheets {
		r.result.Sheets = append(r.result.Sheets, sheet.Name)
		r.allBytes += sheet.Size
	}
	return r, nil
}

func (r *reader) read() error {
	if err := r.readSheets(); err != nil {
		return err
	}

	hotels := r.hotels.withReadings()
	if len(hotels) == 0 {
		return r.result.noPrices()
	}
	if err := r.checkAmbiguity(hotels); err != nil {
		return err
	}
	if err := r.checkPlausibility(hotels); err != nil {
		return err
	}
	r.markTaxesThatDiffer()
	r.dropLoneRoomTitle()
	r.nameHotels(hotels)

	if err := r.reportProgress(r.allBytes); err != nil {
		return err
	}
	r.result.Hotels = hotels
	return nil
}

func (r *reader) readSheets() error {
	sheets, err := r.chooseSheets()
	if err != nil {
		return err
	}

	var passedOver []*Error
	for _, s := range sheets {
		err := r.readSheet(s)
		if other := otherSubjectIn(err); other != nil {
			passedOver = append(passedOver, other)
		} else if err != nil {
			return err
		}
		r.bytesRead += s.Size
	}

	// A report on competitors often has an overview with the hotel's own prices, which shows nothing of parity.
	competitors := slices.IndexFunc(passedOver, func(e *Error) bool { return e.competitors })

	switch {
	case competitors >= 0 && !r.readings.hasSeller() && r.options.DirectSource != parity.PriceList:
		return passedOver[competitors]
	case r.readings.count == 0 && len(passedOver) > 0:
		return passedOver[0]
	case len(r.result.Tables) == 0:
		return r.noTable()
	case r.options.Direct != "" && !r.finder.FoundDirect() && r.readings.count > 0:
		return &Error{Message: "no column or channel is named " + quote(r.options.Direct), Option: OptionDirect}
	}

	for _, other := range passedOver {
		r.result.note("The sheet %s was left out: %s.", quote(other.Sheet), other.Message)
	}
	return nil
}

// laidOutSheet is a sheet and the layout of its first table.
type laidOutSheet struct {
	*grid.Sheet
	layout *layout.Layout // nil if it has none
}

func (r *reader) chooseSheets() ([]laidOutSheet, error) {
	var chosen []laidOutSheet
	for i := range r.sheets {
		if r.wants(&r.sheets[i]) {
			l, sheet := r.finder.Find(&r.sheets[i], r.fileName)
			chosen = append(chosen, laidOutSheet{Sheet: sheet, layout: l})
		}
	}
	if len(chosen) == 0 && r.options.Sheet != "" {
		err := &Error{Message: "the file has no sheet named " + quote(r.options.Sheet)}
		return nil, err.settledBy(OptionSheet, r.result.Sheets...)
	}

	// Beside a sheet that shows sellers, one that shows none is an overview of the hotel or its competitors.
	showsSellers := func(s laidOutSheet) bool { return s.layout != nil && s.layout.ShowsSellers() }
	if !slices.ContainsFunc(chosen, showsSellers) {
		return chosen, nil
	}
	for i, s := range chosen {
		isOwnChannel := r.finder.Name(s.Name).Kind == vocab.OwnChannel
		if s.layout != nil && !showsSellers(s) && !s.layout.PriceList && !isOwnChannel {
			r.result.note("The sheet %s was left out: it shows no seller's prices.", quote(s.Name))
			chosen[i].layout = nil
		}
	}
	return chosen, nil
}

func (r *reader) wants(sheet *grid.Sheet) bool {
	switch {
	case r.options.Sheet != "":
		return strings.EqualFold(strings.TrimSpace(sheet.Name), strings.TrimSpace(r.options.Sheet))
	case len(r.sheets) > 1 && vocab.NamesFigures(sheet.Name):
		r.result.note("The sheet %s was left out: by its name, it holds no prices.", quote(sheet.Name))
		return false
	}
	return !sheet.Hidden && !vocab.IsComparisonSheet(sheet.Name)
}

func (r *reader) readSheet(s laidOutSheet) error {
	var err error
	if s.layout == nil {
		err = r.readCover(s.Sheet)
	} else {
		err = r.readTable(s.Sheet, s.layout)
	}

	if noMonth, ok := errors.AsType[*layout.NoMonthError](err); ok {
		return &Error{Sheet: s.Name, Cell: noMonth.Cell, Message: noMonth.Error(), otherSubject: noMonth.First}
	}
	return err
}

// readCover takes the hotel, the year and the currency from a sheet that has no prices.
func (r *reader) readCover(sheet *grid.Sheet) error {
	rows := sheet.Rows()
	top := rows.Peek(layout.HeaderSearch)
	title := r.finder.ReadTitle(top[:min(len(top), maxTitleRows)])

	r.cover.Hotel = cmp.Or(r.cover.Hotel, title.Hotel)
	r.cover.Year = cmp.Or(r.cover.Year, title.Year)
	r.cover.Signs = cell.AddSigns(r.cover.Signs, title.Signs...)
	return rows.Err()
}

func (r *reader) reportProgress(bytesRead int64) error {
	if r.progress == nil {
		return nil
	}
	return r.progress(int(min(100, 100*bytesRead/max(r.allBytes, 1))))
}
