// Package sheet reads the spreadsheets that hotels already have as readings. It has no clock.
//
// A file is cut into cells (package grid). On each sheet a header is found (header.go) and each column is
// given a role (columns.go), by its heading (package vocab) and by what stands under it (package cell).
// All three shapes then read alike: a row says some things about its offers and a price column says the
// rest (rows.go, offers.go). What one cell cannot tell, the rest of the sheet may (dates.go, splitdates.go,
// prices.go); what nothing tells is an Error, never a guess.
package sheet

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Limits on a file. Package grid has those on rows, columns and a workbook's unpacked size.
const (
	MaxBytes    = grid.MaxBytes
	MaxReadings = 10_000_000
	MaxHotels   = 10_000
)

// File is a spreadsheet in memory.
type File struct {
	Name     string // may name the hotel; the format is told by the content
	Content  string
	Defaults Defaults
}

// Load takes a file in, up to the limit.
func Load(name string, from io.Reader) (File, error) {
	if file, ok := from.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return LoadSized(name, from, info.Size())
		}
	}
	return LoadSized(name, from, 0)
}

// LoadSized is Load for a file whose size is known, which is refused unread or read without copying.
func LoadSized(name string, from io.Reader, size int64) (File, error) {
	tooLarge := fault.New(fault.TooLarge, "a spreadsheet may be at most 128 MiB; split it")
	if size > MaxBytes {
		return File{}, tooLarge
	}
	var content strings.Builder
	content.Grow(int(size))
	size, err := io.Copy(&content, io.LimitReader(from, MaxBytes+1))
	if size > MaxBytes {
		return File{}, tooLarge
	}
	return File{Name: name, Content: content.String()}, err
}

// Progress is told now and then what share of the file has been read. An error from it ends the reading.
type Progress func(percent int) error

// Read turns the file into valid readings, or refuses all of it. now is the read time where neither the
// options nor the sheet give one. progress may be nil.
//
// Beside an error, the result has no hotels but still says what was understood so far, for a preview.
func (f File) Read(options Options, now chrono.Instant, progress Progress) (Result, error) {
	r, err := newReader(f, options, now)
	if err != nil {
		return Result{}, err
	}
	r.progress = progress
	if err = r.readSheets(); err == nil {
		r.result.Hotels, err = r.finish()
	}
	return r.result, err
}

// Fingerprint is the same for files with the same headings, whatever their dates and prices, so that a
// user's options can be remembered for the next one. It is empty for a file in which no header is found.
func (f File) Fingerprint() string {
	r, err := newReader(f, Options{}, 0)
	if err != nil {
		return ""
	}
	for i := range r.sheets {
		if _, l := r.withWholeDates(&r.sheets[i]); l != nil {
			var keys []string
			for _, c := range l.columns {
				if key := vocab.Key(c.heading); key != "" && r.kindOf(c.heading)&(isDate|isSerial) == 0 {
					keys = append(keys, grid.Letters(c.index)+" "+key)
				}
			}
			sum := sha256.Sum256([]byte(string(l.shape) + "\n" + strings.Join(keys, "\n")))
			return hex.EncodeToString(sum[:16])
		}
	}
	return ""
}

// reader is one reading of one file.
type reader struct {
	settings
	known    Defaults
	fileName string // without folder and ending
	now      chrono.Instant
	sheets   []grid.Sheet
	progress Progress

	result      Result
	store       store
	cover       title // what the sheets without prices say
	names       map[string]vocab.Name
	directFound bool // the option Direct has matched something
	hasSellers  bool // one of several sheets shows sellers
	done, total int64
}

func newReader(f File, options Options, now chrono.Instant) (*reader, error) {
	settings, err := options.settings()
	if err != nil {
		return nil, err
	}
	sheets, err := grid.Open(f.Content, cmp.Or(options.Encoding, vocab.CodePage(f.Content)))
	name := path.Base(strings.ReplaceAll(f.Name, `\`, "/"))
	r := &reader{settings: settings, known: f.Defaults, fileName: strings.TrimSuffix(name, path.Ext(name)), now: now, sheets: sheets, names: map[string]vocab.Name{}}
	return r, err
}

func (r *reader) readSheets() error {
	for _, sheet := range r.sheets {
		r.result.Sheets, r.total = append(r.result.Sheets, sheet.Name), r.total+sheet.Size
	}
	chosen := func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(r.Sheet)) }
	if r.Sheet != "" && !slices.ContainsFunc(r.result.Sheets, chosen) {
		return &Error{Option: OptionSheet, Choices: r.result.Sheets, Message: "the file has no sheet named " + quote(r.Sheet)}
	}
	var wanted []*grid.Sheet
	var anySellers bool
	for i, sheet := range r.sheets {
		if r.Sheet == "" && len(r.sheets) > 1 && vocab.NamesFigures(sheet.Name) {
			r.result.note("The sheet %s was left out: by its name, it holds no prices.", quote(sheet.Name))
		} else if r.Sheet == "" && !sheet.Hidden && !vocab.IsComparisonSheet(sheet.Name) || r.Sheet != "" && chosen(sheet.Name) {
			dated, l := r.withWholeDates(&r.sheets[i])
			wanted, anySellers = append(wanted, dated), anySellers || l.showsSellers()
		}
	}
	r.hasSellers = len(wanted) > 1 && anySellers
	var passedOver []*Error
	for _, sheet := range wanted {
		err := r.readSheet(sheet)
		if problem, ok := errors.AsType[*Error](err); ok && problem.otherSubject {
			passedOver = append(passedOver, problem)
		} else if err != nil {
			return err
		}
		r.done += sheet.Size
	}
	switch {
	case len(passedOver) > 0 && r.store.count == 0:
		return passedOver[0]
	case len(r.result.Tables) == 0:
		return fault.New(fault.Invalid, "no table of prices was found: it needs dates, and either a column for each channel or a column that names the channel, under a header within the first %d rows", headerSearch)
	case r.store.count == 0:
		return fault.New(fault.Invalid, "the table has no prices%s", r.result.firstRemark())
	case r.Direct != "" && !r.directFound:
		return &Error{Option: OptionDirect, Message: "no column or channel is named " + quote(r.Direct)}
	}
	for _, problem := range passedOver {
		r.result.note("The sheet %s was left out: %s.", quote(problem.Sheet), problem.Message)
	}
	return r.report(r.total)
}

func (r *reader) report(done int64) error {
	if r.progress == nil {
		return nil
	}
	return r.progress(int(min(100, 100*done/max(r.total, 1))))
}

// remember keeps what is slow to work out and comes again and again, without growing with the file.
func remember[V any](known map[string]V, text string, value V) V {
	if len(known) >= 100_000 {
		clear(known)
	}
	known[strings.Clone(text)] = value
	return value
}
