package schedule

import (
	"context"
	"io"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source/booking"
	"github.com/stayparity/stayparity/internal/store"
)

const (
	// freshPage is the age up to which a saved page can be compared with the engine's price of now.
	freshPage = 30 * time.Minute

	clockTolerance = 5 * time.Minute
)

// UploadPage takes a saved Booking.com page as a check, with the booking engine's price if the page is
// fresh and there is a link. A zero stay leaves the night and the guests to the page.
func (s *Service) UploadPage(
	ctx context.Context, actor account.Actor, hotelID ident.ID, page io.Reader, stay parity.Stay, savedAt chrono.Instant,
) (Run, error) {
	h, err := s.Connections.Hotel(ctx, actor, account.Member, hotelID)
	if err != nil {
		return Run{}, err
	}

	// The page does not say, and an old one held against today's direct price would raise a false alarm.
	if savedAt == 0 || savedAt > s.Now().Add(clockTolerance) {
		return Run{}, fault.Field("savedAt", "must say when the page was saved, which cannot be in the future")
	}
	saved, err := booking.ReadSavedPage(page, stay, savedAt)
	if err != nil {
		return Run{}, err
	}

	readings := saved.Readings
	run := s.newRun(h, readings[0].Stay, plan.Uploaded)
	run.startStep(booking.SavedPageProvider)
	run.endStep(readings, nil)

	if h.Engine != nil && s.Now().Sub(savedAt) < freshPage && run.Date >= h.Today(s.Now()) {
		run.startStep(h.Engine.Provider())
		direct, err := s.Connections.Read(ctx, h, h.Engine, run.Stay)
		if err != nil && connect.CauseOf(err) == "" {
			return Run{}, err
		}
		run.endStep(direct, err)
		readings = append(readings, direct...)
	}

	if err := s.compare(ctx, h, &run, readings); err != nil {
		return Run{}, err
	}

	// It enters the log only once it has ended, or a job would take it for one that was cut short.
	run.end(s.Now())
	return run, s.DB.Write(ctx, func(tx *store.Tx) error { return run.save(ctx, tx) })
}
