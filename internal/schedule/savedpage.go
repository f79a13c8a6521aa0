package schedule

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/booking"
	"github.com/stayparity/stayparity/internal/store"
)

// freshPage is the age up to which a saved page can be compared with the engine's price of now.
const freshPage = 30 * time.Minute

// SavedPage is a Booking.com page that a user has saved.
type SavedPage struct {
	HTML      io.Reader
	SavedAt   chrono.Instant
	Stay      parity.Stay // what is zero is left to the page
	HotelName string      // on Booking.com, if that is another than here
}

// UploadPage takes a saved page as a check, with the booking engine's price if the page is fresh and there is a
// link. It refuses the page of another hotel.
func (s *Service) UploadPage(ctx context.Context, actor account.Actor, hotelID ident.ID, page SavedPage) (Run, error) {
	h, err := s.Connections.Hotel(ctx, actor, account.Member, hotelID)
	if err != nil {
		return Run{}, err
	}

	// The page does not say, and an old one held against today's direct price would raise a false alarm.
	if page.SavedAt == 0 || page.SavedAt > s.Now().Add(parity.ClockLeeway) {
		return Run{}, fault.Field("savedAt", "must say when the page was saved, which cannot be in the future")
	}
	saved, err := booking.ReadSavedPage(page.HTML, page.Stay, page.SavedAt)
	if err != nil {
		return Run{}, err
	}
	if err := checkHotel(saved, h, page.HotelName); err != nil {
		return Run{}, err
	}

	readings := saved.Readings
	run := s.newRun(h, readings[0].Stay, plan.Uploaded)
	run.startStep(booking.SavedPageProvider)
	run.endStep(readings, nil)

	if h.Engine != nil && s.Now().Sub(page.SavedAt) < freshPage && run.Date >= h.Today(s.Now()) {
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

// checkHotel goes by the hotel's linked page, or else by any name that it is known under.
func checkHotel(saved booking.SavedPage, h *connect.Hotel, typedName string) error {
	var linkedURL string
	if h.Page != nil {
		linkedURL = h.Page.Reference[source.HotelIDField]
	}

	names := []string{h.Name, typedName}
	for _, link := range h.Links() {
		names = append(names, link.Name)
	}
	return saved.CheckHotel(linkedURL, slices.DeleteFunc(names, func(name string) bool { return name == "" })...)
}
