// Package importer turns spreadsheets into checks. Every file is read, matched to hotels and validated before
// any is stored, and storing takes many short transactions.
package importer

import (
	"context"
	"io"
	"log/slog"
	"mime/multipart"
	"strings"
	"sync"
	"unicode"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
)

// Limits on one import, beside those on each file.
const (
	MaxFiles = 900
	// MaxRequestBytes has room for a form around a file of the largest size.
	MaxRequestBytes = sheet.MaxBytes + 1<<20
)

// memoryPerByte is how many times its size a file takes while it is read.
const memoryPerByte = 20

// Service is the operations that import.
type Service struct {
	DB      *store.DB
	Monitor *monitor.Service
	Jobs    *jobs.Runner
	Memory  *admission.Memory
	Now     chrono.Clock
	Log     *slog.Logger

	running *sync.Map // the uploads that this node is importing
}

// New completes a service, and gives its background work to its Jobs.
func New(s Service) *Service {
	s.running = new(sync.Map)
	s.handleUploads()
	return &s
}

// File is a spreadsheet that is not in memory yet.
type File struct {
	Name    string                        `json:"name"`
	Size    int64                         `json:"size"`
	Choices Choices                       `json:"choices"`
	Open    func() (io.ReadCloser, error) `json:"-"`
}

// FormFiles is the files of a form.
func FormFiles(headers []*multipart.FileHeader) (files []File) {
	for _, header := range headers {
		files = append(files, File{Name: header.Filename, Size: header.Size, Open: func() (io.ReadCloser, error) { return header.Open() }})
	}
	return files
}

// Request is files to import together.
type Request struct {
	Hotel    ident.ID // that they are all for; without it, hotels are matched by name
	Files    []File
	DryRun   bool
	Remember bool // the files' choices, for the next of their layout

	// Progress may be nil. An error from it ends the import.
	Progress func(stage Stage, percent int) error
}

// Stage is a part of an import.
type Stage string

// The stages, in order.
const (
	StageReading Stage = "reading"
	StageStoring Stage = "storing"
)

// Import stores all of the files or, if one is refused, none. Beside a refusal, the outcome still says what
// was understood. An import that was cut short is completed by repeating it.
func (s *Service) Import(ctx context.Context, actor account.Actor, request Request) (Outcome, error) {
	size, err := checkFiles(request.Files)
	if err != nil {
		return Outcome{}, err
	}
	if request.Remember && actor.Require(account.Member) != nil {
		return Outcome{}, actor.Require(account.Member)
	}
	hotels, err := s.loadDirectory(ctx, actor, request.Hotel)
	if err != nil {
		return Outcome{}, err
	}
	leave, err := s.Memory.Reserve(ctx, size*memoryPerByte)
	if err != nil {
		return Outcome{}, err
	}
	defer leave()
	r := run{Service: s, Request: request, actor: actor, hotels: hotels}
	if err := r.readAll(ctx); err != nil || request.DryRun {
		return r.outcome, err
	}
	// A caller who stops waiting must not leave half a file behind.
	err = r.storeAll(context.WithoutCancel(ctx))
	return r.outcome, err
}

// checkFiles also makes their names fit to show.
func checkFiles(files []File) (size int64, err error) {
	switch {
	case len(files) == 0:
		return 0, fault.Field("file", "choose a CSV, TSV or XLSX file")
	case len(files) > MaxFiles:
		return 0, fault.New(fault.TooLarge, "an import may have at most %d files", MaxFiles)
	}
	for i, f := range files {
		name := []rune(strings.Join(strings.FieldsFunc(f.Name, unicode.IsControl), " "))
		files[i].Name, size = string(name[max(0, len(name)-fault.MaxName):]), size+f.Size
	}
	return size, nil
}
