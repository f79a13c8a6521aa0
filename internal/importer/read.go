package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"hash"
	"io"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/compare"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
)

// run is one import.
type run struct {
	*Service
	Request
	actor   account.Actor
	hotels  *directory
	files   []*readFile
	outcome Outcome
	buffer  []parity.Reading
}

// readFile is a file that has been read. Its readings stay packed, and its text is let go.
type readFile struct {
	*FileOutcome
	choices Choices
	content []byte         // a hash
	readAt  chrono.Instant // of prices that have no time of their own
	parts   []*part
}

// part is what a file has for one hotel.
type part struct {
	*FileHotel
	hotel    *hotel.Hotel
	readings *sheet.Hotel
	digest   hash.Hash
}

func (r *run) report(stage Stage, percent int) error {
	if r.Progress == nil {
		return nil
	}
	return r.Progress(stage, percent)
}

// readAll goes on past a refused file, so that a preview shows them all.
func (r *run) readAll(ctx context.Context) (refusal error) {
	now := r.Now()
	for i, file := range r.Files {
		// Of two files with prices for the same stay, the later one counts.
		f := &readFile{FileOutcome: &FileOutcome{Name: file.Name}, choices: file.Choices, readAt: now + chrono.Instant(i)}
		r.files, r.outcome.Files = append(r.files, f), append(r.outcome.Files, f.FileOutcome)
		err := r.read(ctx, f, file, func(percent int) error {
			return cmp.Or(ctx.Err(), r.report(StageReading, (100*i+percent)/len(r.Files)))
		})
		if cause, ok := errors.AsType[*fault.Error](err); ok && (cause.Kind == fault.Invalid || cause.Kind == fault.TooLarge) {
			refusal, f.parts = cmp.Or(refusal, f.refuse(err, cause)), nil
		} else if err != nil {
			return err
		}
		if r.outcome.Readings > sheet.MaxReadings {
			return fault.New(fault.TooLarge, "an import may hold at most 10,000,000 prices; import fewer files at a time")
		}
	}
	return refusal
}

func (r *run) read(ctx context.Context, f *readFile, from File, progress sheet.Progress) error {
	file, err := r.load(ctx, f, from)
	if err != nil {
		return err
	}
	var earlier corrections
	if !f.choices.Forget {
		if earlier, err = r.recall(ctx, f.Layout); err != nil {
			return err
		}
	}
	if r.Hotel != 0 {
		earlier.Choices.Match = nil
	}
	names := r.hotels.with(overlay(earlier.Choices.Match, f.choices.Match))
	result, err := names.read(file, f, earlier, progress)
	if f.Remembered = !earlier.empty(); f.Remembered && fault.Is(err, fault.Invalid) {
		// What was said of an earlier file, such as its sheet's name, may not fit this one.
		if plain, plainErr := names.read(file, f, corrections{}, progress); plainErr == nil {
			result, err, f.Remembered = plain, nil, false
		}
	}
	if f.Sheets, f.Tables, f.UnknownWords, f.Notes = result.Sheets, result.Tables, result.UnknownWords, result.Notes; err != nil {
		return err
	}
	if err := names.assign(f, result.Hotels); err != nil {
		return err
	}
	for _, p := range f.parts {
		if err := r.validate(p); err != nil {
			return err
		}
	}
	if r.DryRun {
		return f.preview()
	}
	return nil
}

// load gives a file that has been imported before the read time that it got then.
func (r *run) load(ctx context.Context, f *readFile, from File) (sheet.File, error) {
	source, err := from.Open()
	if err != nil {
		return sheet.File{}, err
	}
	defer source.Close()
	sum := sha256.New()
	file, err := sheet.LoadSized(from.Name, io.TeeReader(source, sum), from.Size)
	if err != nil {
		return file, err
	}
	f.content, f.Layout = sum.Sum(nil), file.Fingerprint()
	f.FirstSeenAt, err = store.Value[chrono.Instant](ctx, r.DB,
		store.Unscoped, `SELECT coalesce(min(read_at), 0) FROM imported_files WHERE account_id = $1 AND content = $2`, r.actor.Account, f.content)
	f.readAt = cmp.Or(f.FirstSeenAt, f.readAt)
	return file, err
}

// read lets each hotel's own time zone and currency stand in where the file names none.
func (m matcher) read(file sheet.File, f *readFile, earlier corrections, progress sheet.Progress) (sheet.Result, error) {
	var stranger *FileHotel // the last hotel that was asked for, unless it was found
	file.Defaults = sheet.Defaults{Guests: earlier.Choices.Guests, Locale: func(names []string) sheet.Locale {
		found, skip := m.match(names)
		switch stranger = nil; {
		case m.only != nil:
			return earlier.home(m.only)
		case len(found) == 1:
			return earlier.home(found[0])
		case skip:
			return sheet.Locale{Currency: money.EUR} // any will do for prices that are left out
		}
		stranger = &FileHotel{Named: cmp.Or(names...)}
		return sheet.Locale{}
	}}
	options := f.choices.withLayoutOf(earlier.Choices).Options
	if m.only != nil {
		file.Defaults.Hotel = m.only.Name
	}
	result, err := file.Read(options, f.readAt, progress)
	if problem, ok := errors.AsType[*sheet.Error](err); ok && problem.Option == sheet.OptionCurrency && stranger != nil {
		// The hotel may settle the currency, and has to be found anyway. Any currency serves to learn the other names.
		first := stranger
		options.Currency = cmp.Or(money.Currency(cmp.Or(problem.Choices...)), money.EUR)
		whole, _ := file.Read(options, f.readAt, progress)
		if refusal := m.assign(f, whole.Hotels); refusal != nil {
			return result, refusal
		}
		f.Hotels = []*FileHotel{first}
		return result, m.refuse([]string{first.Named})
	}
	return result, err
}

// batchSize keeps a transaction short enough for other writers not to notice.
const batchSize = 4000

// validate also counts the readings and takes their digest.
func (r *run) validate(p *part) error {
	now := r.Now()
	p.digest = sha256.New()
	for _, batch := range p.readings.Batches(batchSize) {
		r.buffer = batch.Readings(r.buffer)
		today := p.hotel.Today(now)
		for i := range r.buffer {
			reading := &r.buffer[i]
			if p.count(reading, today); reading.NotFromTheFuture(now) != nil {
				return fault.New(fault.Invalid, "a price for the night of %s is said to have been read at %s, which has not come yet; check the read time and the time zone",
					reading.Date, reading.ReadAt.Time().In(p.hotel.Zone()).Format(time.RFC3339))
			}
		}
		stays, err := r.Monitor.Validate(r.buffer)
		if err != nil {
			return err
		}
		digest(p.digest, stays)
	}
	r.outcome.Readings += p.Readings
	return nil
}

const firstReadings = 12

func (f *readFile) preview() error {
	var kept sheet.Result
	for _, p := range f.parts {
		kept.Hotels = append(kept.Hotels, p.readings)
	}
	if len(f.parts) > 0 {
		first := f.parts[0].readings.Batches(firstReadings)[0].Readings(nil)
		f.First = slices.Clone(first[:min(len(first), firstReadings)])
	}
	report, err := compare.Sheet(kept)
	f.SeenOnce, f.NotCompared = report.SeenOnce.List(), report.NotCompared.List()
	return err
}
