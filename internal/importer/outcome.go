package importer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/compare"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// Outcome is how the files were understood, and what storing them did.
type Outcome struct {
	Readings int `json:"readings"`
	monitor.Result
	Files []*FileOutcome `json:"files"`
}

// FileOutcome is how one file was understood.
type FileOutcome struct {
	Name         string              `json:"name"`
	Layout       string              `json:"layout" doc:"The same for files with the same headings."`
	Remembered   bool                `json:"remembered" doc:"Earlier corrections to this layout were used."`
	FirstSeenAt  chrono.Instant      `json:"firstSeenAt,omitzero" doc:"When the very same file was first imported, if it has been."`
	Hotels       []*FileHotel        `json:"hotels"`
	Sheets       []string            `json:"sheets"`
	Tables       []*sheet.Table      `json:"tables"`
	UnknownWords []sheet.UnknownWord `json:"unknownWords"`
	Notes        []string            `json:"notes" doc:"What was assumed or left out."`
	First        []parity.Reading    `json:"firstReadings,omitzero" doc:"In a dry run, those of the first nights."`
	SeenOnce     []*compare.Reason   `json:"seenOnce,omitzero" doc:"In a dry run, why undercuts would be only seen once, going by the file alone."`
	NotCompared  []*compare.Reason   `json:"notCompared,omitzero" doc:"In a dry run, why prices would not be compared, going by the file alone."`
	Problem      *sheet.Error        `json:"problem,omitzero" hidden:"true"`
}

// FileHotel is a hotel that a file names.
type FileHotel struct {
	Named      string         `json:"named" doc:"As the file has it."`
	ID         ident.ID       `json:"id,omitzero" doc:"Absent if it was left out."`
	Name       string         `json:"name,omitzero"`
	LeftOut    bool           `json:"leftOut,omitzero"`
	Readings   int            `json:"readings"`
	Past       int            `json:"pastReadings" doc:"Of nights that have passed. They open no findings."`
	FirstNight chrono.Date    `json:"firstNight,omitzero"`
	LastNight  chrono.Date    `json:"lastNight,omitzero"`
	Guests     []int          `json:"guests"`
	ReadAt     chrono.Instant `json:"readAt,omitzero" doc:"The latest."`
}

func (h *FileHotel) count(r *parity.Reading, today chrono.Date) {
	h.Readings++
	h.FirstNight, h.LastNight, h.ReadAt = cmp.Or(h.FirstNight, r.Date), r.Date, max(h.ReadAt, r.ReadAt)
	if r.Date < today {
		h.Past++
	}
	if at, known := slices.BinarySearch(h.Guests, r.Occupancy); !known {
		h.Guests = slices.Insert(h.Guests, at, r.Occupancy)
	}
}

// FirstRefused is the position of the first file that was refused, or -1.
func (o Outcome) FirstRefused() int {
	return slices.IndexFunc(o.Files, func(f *FileOutcome) bool { return f.Problem != nil })
}

// refuse notes why the file cannot be imported, and words that with the file's name.
func (f *FileOutcome) refuse(err error, cause *fault.Error) error {
	prefix := ""
	if f.Name != "" {
		prefix = f.Name + ": "
	}
	if problem, ok := errors.AsType[*sheet.Error](err); ok {
		f.Problem = problem
		return &sheet.Error{Message: prefix + problem.Error(), Option: problem.Option, Choices: problem.Choices}
	}
	f.Problem = &sheet.Error{Message: cause.Message, Option: sheet.Option(cause.Field)}
	return &fault.Error{Kind: cause.Kind, Field: cause.Field, Message: prefix + cause.Message}
}
