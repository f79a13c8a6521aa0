// Package importer turns spreadsheets into checks, and keeps a history from which an import can be undone.
//
// Every file is read (read.go), matched to hotels (match.go) and validated before any is stored. Storing
// (store.go) takes many short transactions. An upload (upload.go) is an import that waits at a preview, and a
// link (link.go) is one that repeats on a schedule.
package importer

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/admission"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/egress"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/jobs"
	"github.com/stayparity/stayparity/internal/store/secret"
)

// Service is the operations that import.
type Service struct {
	DB      *store.DB
	Hotels  *hotel.Service
	Monitor *monitor.Service
	Jobs    *jobs.Runner
	Memory  *admission.Memory
	Now     chrono.Clock
	Log     *slog.Logger

	// For links.
	Box     *secret.Box
	Egress  egress.Policy
	Network egress.Network
}

// Request is files to import together.
type Request struct {
	Hotel    ident.ID // that they are all for; without it, hotels are matched by name
	Files    []File
	DryRun   bool
	Remember bool // the files' choices, for the next files of their hotel and layout

	// Progress may be nil. An error from it ends the import.
	Progress func(stage Stage, percent int) error

	id   ident.ID // of the import, where a job fixes it so that a later attempt continues it
	link ident.ID // that the files came from
}

// Stage is a part of an import.
type Stage string

// The stages, in order.
const (
	StageReading Stage = "reading"
	StageStoring Stage = "storing"
)

// run is one import while it is carried out.
type run struct {
	*Service
	Request
	actor account.Actor
	now   chrono.Instant

	hotels     *directory
	remembered []remembered
	files      []*readFile
	prices     []*hotelPrices // in the order in which the files name the hotels
	outcome    Outcome
}

// Import stores all of the files or, if one is refused, none. Beside a refusal, the outcome still says what
// was understood. An import that was cut short is completed by repeating it.
func (s *Service) Import(ctx context.Context, actor account.Actor, request Request) (Outcome, error) {
	r, err := s.newRun(ctx, actor, request)
	if err != nil {
		return Outcome{}, err
	}

	memory, err := memoryToRead(request.Files)
	if err != nil {
		return Outcome{}, err
	}
	release, err := s.Memory.Reserve(ctx, memory)
	if err != nil {
		return Outcome{}, fmt.Errorf("waiting for memory to import: %w", err)
	}
	defer release()

	if err := r.readAll(ctx); err != nil {
		return r.outcome, err
	}
	if err := r.findRepeats(ctx); err != nil || request.DryRun {
		return r.outcome, err
	}

	// A caller who stops waiting must not leave half a file behind.
	err = r.storeAll(context.WithoutCancel(ctx))
	return r.outcome, err
}

func (s *Service) newRun(ctx context.Context, actor account.Actor, request Request) (*run, error) {
	hotels, err := s.loadDirectory(ctx, actor, request.Hotel)
	if err != nil {
		return nil, err
	}
	if request.Remember {
		if err := actor.Require(account.Member); err != nil {
			return nil, err
		}
	}
	if err := checkFiles(request.Files); err != nil {
		return nil, err
	}

	remembered, err := s.loadRemembered(ctx, hotels.scope)
	if err != nil {
		return nil, err
	}
	if request.id == 0 {
		request.id = s.DB.NewID()
	}
	return &run{Service: s, Request: request, actor: actor, now: s.Now(), hotels: hotels, remembered: remembered}, nil
}

func (r *run) report(stage Stage, percent int) error {
	if r.Progress == nil {
		return nil
	}
	return r.Progress(stage, percent)
}
