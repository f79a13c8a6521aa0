package importer

import (
	"cmp"
	"slices"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/compare"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// Outcome is how the files were understood, and what storing them did.
type Outcome struct {
	ID       ident.ID `json:"id,omitzero" doc:"By which it is undone; of the earlier import for a repeat. Absent in a dry run."`
	Repeated bool     `json:"repeated,omitzero" doc:"The same prices were the last to be imported, so nothing changes."`
	Readings int      `json:"readings"`
	monitor.Result
	Files         []*FileOutcome `json:"files"`
	DeletedHotels []string       `json:"deletedHotels,omitzero" doc:"Those that were deleted meanwhile, and so skipped."`
}

// FileOutcome is how one file was understood.
type FileOutcome struct {
	Name         string              `json:"name"`
	Layout       string              `json:"layout" doc:"The same for files with the same headings."`
	Remembered   bool                `json:"remembered" doc:"Earlier corrections to this hotel's layout were used."`
	InForce      Choices             `json:"options" doc:"Those that it was read with, whether given or remembered."`
	FirstSeenAt  chrono.Instant      `json:"firstSeenAt,omitzero" doc:"When its prices were imported, if this is a repeat."`
	Hotels       []*FileHotel        `json:"hotels"`
	Sheets       []string            `json:"sheets"`
	Tables       []*sheet.Table      `json:"tables"`
	UnknownWords []sheet.UnknownWord `json:"unknownWords"`
	Notes        []string            `json:"notes" doc:"What was assumed or left out."`
	Problem      *sheet.Error        `json:"problem,omitzero" hidden:"true"`

	// In a dry run, and going by the file alone.
	First       []parity.Reading  `json:"firstReadings,omitzero" doc:"In a dry run, those of the first nights."`
	SeenOnce    []*compare.Reason `json:"seenOnce,omitzero" doc:"In a dry run, why undercuts would be only seen once."`
	NotCompared []*compare.Reason `json:"notCompared,omitzero" doc:"In a dry run, why prices would not be compared."`
}

// FileHotel is a hotel that a file names.
type FileHotel struct {
	Named      string         `json:"named" doc:"As the file has it."`
	ID         ident.ID       `json:"id,omitzero" doc:"Absent if it was left out."`
	Name       string         `json:"name,omitzero"`
	LeftOut    bool           `json:"leftOut,omitzero"`
	Missing    bool           `json:"missing,omitzero" hidden:"true"` // no hotel has a name like it
	Readings   int            `json:"readings"`
	Past       int            `json:"pastReadings" doc:"Of nights that have passed. They open no findings."`
	FirstNight chrono.Date    `json:"firstNight,omitzero"`
	LastNight  chrono.Date    `json:"lastNight,omitzero"`
	Guests     []int          `json:"guests"`
	ReadAt     chrono.Instant `json:"readAt,omitzero" doc:"The latest."`
}

// count takes readings in order of night.
func (h *FileHotel) count(reading *parity.Reading, today chrono.Date) {
	h.Readings++
	h.FirstNight = cmp.Or(h.FirstNight, reading.Date)
	h.LastNight = reading.Date
	h.ReadAt = max(h.ReadAt, reading.ReadAt)

	if reading.Date < today {
		h.Past++
	}
	if at, known := slices.BinarySearch(h.Guests, reading.Occupancy); !known {
		h.Guests = slices.Insert(h.Guests, at, reading.Occupancy)
	}
}

// FirstRefused is the position of the first file that was refused, or -1.
func (o Outcome) FirstRefused() int {
	return slices.IndexFunc(o.Files, func(f *FileOutcome) bool { return f.Problem != nil })
}

// MissingHotels lists the names in the files that no hotel has, each once.
func (o Outcome) MissingHotels() []string {
	var names []string
	seen := map[string]bool{}
	for _, f := range o.Files {
		for _, h := range f.Hotels {
			if key := shortName(h.Named); h.Missing && !seen[key] {
				seen[key] = true
				names = append(names, h.Named)
			}
		}
	}
	return names
}
