package sheet

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/sheet/grid"
	"github.com/stayparity/stayparity/internal/sheet/layout"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
)

// Limits on a file. Package grid has those on rows, columns and a workbook's unpacked size.
const (
	MaxBytes    = grid.MaxBytes
	MaxReadings = 2_000_000
	MaxHotels   = 10_000

	maxOffers       = 250_000  // that differ in hotel, channel, room or terms
	maxRestrictions = 250_000  // nights of a room, in the rows of a price list
	maxDetailBytes  = 96 << 20 // of links, and of cells that were not understood
)

// File is a spreadsheet in memory.
type File struct {
	Name     string // may name the hotel; the format is told by the content
	Content  string
	Defaults Defaults

	workbook []grid.Sheet // its cells, once Unpack has read them
}

// Unpack reads a workbook's cells, which is slow, so that the file can then be read several times with other options.
// Text is left as it is, since options decide how it is decoded.
func (f *File) Unpack() (err error) {
	if grid.IsWorkbook(f.Content) {
		f.workbook, err = grid.Open(f.Content, "")
	}
	return err
}

func (f File) sheets(encoding string) ([]grid.Sheet, error) {
	if f.workbook != nil {
		return slices.Clone(f.workbook), nil
	}
	return grid.Open(f.Content, encoding)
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
	tooLarge := fault.New(fault.TooLarge, "a spreadsheet may be at most %d MiB; split it", MaxBytes>>20)
	if size > MaxBytes {
		return File{}, tooLarge
	}

	var content strings.Builder
	content.Grow(int(size))
	size, err := io.Copy(&content, io.LimitReader(from, MaxBytes+1))
	if size > MaxBytes {
		return File{}, tooLarge
	}
	if err != nil {
		return File{}, fmt.Errorf("reading the spreadsheet: %w", err)
	}
	return File{Name: name, Content: content.String()}, nil
}

// Progress is told now and then what share of the file has been read. An error from it ends the reading.
type Progress func(percent int) error

// Read turns the file into valid readings, or refuses all of it. now is the read time where neither the
// options nor the sheet give one. progress may be nil.
//
// Beside an error, the result has no hotels but still says what was understood so far, for a preview.
func (f File) Read(options Options, now chrono.Instant, progress Progress) (Result, error) {
	r, err := newReader(f, options, now, progress)
	if err != nil {
		return Result{}, err
	}

	err = r.read()
	return r.result, err
}

// Fingerprint is the same for files with the same headings, whatever their dates and prices, so that a
// user's options can be remembered for the next one. It is empty for a file in which no header is found.
func (f File) Fingerprint() string {
	r, err := newReader(f, Options{}, 0, nil)
	if err != nil {
		return ""
	}

	for i := range r.sheets {
		if l, _ := r.finder.Find(&r.sheets[i], r.fileName); l != nil {
			return fingerprintOf(l)
		}
	}
	return ""
}

func fingerprintOf(l *layout.Layout) string {
	var headings []string
	for _, c := range l.Columns {
		if key := vocab.Key(c.Heading); key != "" && c.When == "" {
			headings = append(headings, grid.Letters(c.Index)+" "+key)
		}
	}

	sum := sha256.Sum256([]byte(string(l.Shape) + "\n" + strings.Join(headings, "\n")))
	return hex.EncodeToString(sum[:16])
}

// BareName is a file's name without its folders and its ending.
func BareName(fileName string) string {
	name := path.Base(strings.ReplaceAll(fileName, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}
