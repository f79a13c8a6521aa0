package importer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/compare"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// readFile is a file that has been read. Its readings stay packed, and its text is let go.
type readFile struct {
	*FileOutcome
	said        Choices
	layout      layout
	remembered  []remembered // the corrections that it was read with
	nameTime    nameTime
	anyUndated  bool // the file itself gives some of its prices no time
	timedByName bool // some of its prices have their time from nameTime
	parts       []part
}

// earliestZone is where each day begins first. A file is named before its hotels, and so their zones, are known.
var earliestZone = time.FixedZone("UTC+14", 14*60*60)

// readAll goes on past a refused file, so that a preview shows them all. It returns the first refusal.
func (r *run) readAll(ctx context.Context) error {
	var refusal error
	for i, file := range r.Files {
		f := &readFile{FileOutcome: &FileOutcome{Name: file.Name, InForce: file.Choices}, said: file.Choices}
		if r.link == 0 { // a linked file keeps its name while its prices change
			f.nameTime = timeInName(file.Name, r.now.Date(earliestZone))
		}
		r.files = append(r.files, f)
		r.outcome.Files = append(r.outcome.Files, f.FileOutcome)

		progress := func(percent int) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return r.report(StageReading, (100*i+percent)/len(r.Files))
		}
		if err := r.read(f, file, progress); err != nil {
			if !fault.Is(err, fault.Invalid) && !fault.Is(err, fault.TooLarge) {
				return err
			}
			if named := f.refuse(err); refusal == nil {
				refusal = named
			}
		}

		if r.outcome.Readings > sheet.MaxReadings {
			return fault.New(fault.TooLarge, "an import may hold at most %s prices; import fewer files at a time",
				prose.Number(sheet.MaxReadings))
		}
	}
	return refusal
}

func (r *run) read(f *readFile, from File, progress sheet.Progress) error {
	file, err := from.load()
	if err != nil {
		return err
	}

	understood := r.understand(f, file, progress)
	f.show(understood)
	if understood.err != nil {
		return understood.err
	}

	for _, p := range f.parts {
		if err := r.addPrices(f, p); err != nil {
			return err
		}
	}
	return r.explain(f)
}

// show puts an attempt into the file's outcome.
func (f *readFile) show(a attempt) {
	f.parts = a.parts
	f.remembered = a.remembered

	f.Layout = f.layout.fingerprint
	f.Hotels = a.hotels
	f.Sheets = a.result.Sheets
	f.Tables = a.result.Tables
	f.UnknownWords = a.result.UnknownWords
	f.Notes = a.result.Notes
	f.InForce = a.inForce
	for _, used := range a.remembered {
		f.Remembered = f.Remembered || !used.isEmpty()
	}
}

// explain says what would come of the file by itself: in full for a dry run, and always if nothing is compared.
func (r *run) explain(f *readFile) error {
	const firstReadings = 12

	if len(f.parts) == 0 {
		return nil
	}
	hotels := make([]*sheet.Hotel, len(f.parts))
	for i, p := range f.parts {
		hotels[i] = p.readings
	}

	first := hotels[0].Batches(firstReadings)[0].Readings(nil)
	if r.DryRun {
		f.First = append(f.First, first[:min(len(first), firstReadings)]...)
		for i := range f.First {
			r.stamp(&f.First[i], f, f.parts[0].hotel.Zone(), r.now)
		}
	}

	report, err := compare.Explain(hotels, r.DryRun)
	if err != nil {
		return err
	}
	if r.DryRun {
		f.SeenOnce = report.SeenOnce.List()
		f.NotCompared = report.NotCompared.List()
	}

	f.addNotes(report, first[0].Source == parity.PriceList, r.now)
	return nil
}

func (f *readFile) addNotes(tally compare.Tally, isPriceList bool, now chrono.Instant) {
	note := func(format string, args ...any) { f.Notes = append(f.Notes, fmt.Sprintf(format, args...)) }

	if f.timedByName {
		note("The file gives no time, so its prices count as read on %s, going by its name. "+
			"If that is wrong, give the read time.", f.nameTime.day)
	}
	if f.anyUndated && f.nameTime.unclear {
		note("The day in the file's name is not clear, so its prices count as read now. " +
			"If they are older, undo the import and give the read time.")
	}

	switch why := tally.WhyNothingCompared(); {
	case isPriceList && now.Sub(f.parts[0].shown.ReadAt) > parity.ListLifetime:
		note("This price list is more than seven days old, so no seller's price of today is compared with it.")
	case isPriceList && why != "":
		note("This is a price list. Sellers are compared with it for seven days, as their prices are read.")
	case why != "":
		note("Going by this file alone, nothing could be compared: %s. "+
			"Any findings come from comparing it with the hotel's other prices.", why)
	}
}

// refuse notes why the file cannot be imported, and returns that error with the file's name in front.
// err must be a *sheet.Error or a *fault.Error.
func (f *readFile) refuse(err error) error {
	prefix := ""
	if f.Name != "" {
		prefix = f.Name + ": "
	}

	if problem, ok := errors.AsType[*sheet.Error](err); ok {
		f.Problem = problem
		return &sheet.Error{Message: prefix + problem.Error(), Option: problem.Option, Choices: problem.Choices}
	}

	cause, _ := errors.AsType[*fault.Error](err)
	f.Problem = &sheet.Error{Message: cause.Message, Option: sheet.Option(cause.Field)}
	return &fault.Error{Kind: cause.Kind, Field: cause.Field, Message: prefix + cause.Message}
}

func errFromTheFuture(reading *parity.Reading, zone *time.Location) error {
	return fault.New(fault.Invalid,
		"a price for the night of %s is said to have been read at %s, which has not come yet; "+
			"check the read time and the time zone",
		reading.Date, reading.ReadAt.Time().In(zone).Format(time.RFC3339))
}
