package schedule

import (
	"cmp"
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
	"github.com/stayparity/stayparity/internal/source/bookingpage"
	"github.com/stayparity/stayparity/internal/store"
)

// maxWaiting is how many checks of one hotel can wait to be made.
const maxWaiting = 50

// CheckNow queues a read of every source for a stay, ahead of the plan but within the budget. Without a
// number of guests it takes two if the plan has that, or else its smallest. Asked twice, it queues one.
func (s *Service) CheckNow(ctx context.Context, actor account.Actor, hotelID ident.ID, stay parity.Stay) (CheckRun, error) {
	h, err := s.Connections.Hotel(ctx, actor, hotelID)
	if err != nil {
		return CheckRun{}, err
	}
	if stay.Occupancy == 0 {
		stay.Occupancy = h.Plan.PartySizes[max(0, slices.Index(h.Plan.PartySizes, 2))]
	}
	switch today := h.Today(s.Now()); {
	case stay.Date < today || stay.Date > today+connect.MaxNights:
		return CheckRun{}, fault.Field("stayDate", "must be from tonight to %d nights ahead", connect.MaxNights)
	case stay.Occupancy < 1 || stay.Occupancy > parity.MaxGuests:
		return CheckRun{}, fault.Field("occupancy", "must be from 1 to %d", parity.MaxGuests)
	case h.Google == nil && h.Engine == nil:
		return CheckRun{}, fault.New(fault.Invalid, "there is nothing to read yet; link the hotel to Google Hotels or its booking engine under Sources")
	}
	run := s.newRun(h, stay, plan.Requested)
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		// Due since ever, so before the account's other hotels. It also keeps out a second click.
		if _, err := tx.Exec(ctx, store.Unscoped, `UPDATE schedules SET due_at = 0 WHERE hotel_id = $1`, hotelID); err != nil {
			return err
		}
		waiting, err := runs.All(ctx, tx, store.Unscoped, `WHERE hotel_id = $1 AND ended_at = 0 AND reason = $2`, hotelID, plan.Requested)
		if i := slices.IndexFunc(waiting, func(r CheckRun) bool { return r.Stay == stay }); i >= 0 {
			run = waiting[i]
			return nil
		}
		if err != nil || len(waiting) >= maxWaiting {
			return cmp.Or(err, fault.New(fault.TooMany, "%d checks of this hotel are waiting already", maxWaiting))
		}
		return run.save(ctx, tx)
	})
	if err != nil {
		return CheckRun{}, err
	}
	return run, s.claim(ctx, actor.Account, s.enqueue)
}

// CheckFinding is CheckNow for a finding's stay.
func (s *Service) CheckFinding(ctx context.Context, actor account.Actor, findingID ident.ID) (CheckRun, error) {
	f, err := s.Monitor.Findings.Get(ctx, actor, findingID)
	if err != nil {
		return CheckRun{}, err
	}
	return s.CheckNow(ctx, actor, f.Hotel, f.Stay)
}

// freshPage is the age up to which a saved page can be compared with the engine's price of now.
const freshPage = 30 * time.Minute

// UploadPage takes a saved Booking.com page as a check, with the booking engine's price if the page is
// fresh and there is a link. A zero stay leaves the night and the guests to the page.
func (s *Service) UploadPage(ctx context.Context, actor account.Actor, hotelID ident.ID, page io.Reader, stay parity.Stay, savedAt chrono.Instant) (CheckRun, error) {
	h, err := s.Connections.Hotel(ctx, actor, hotelID)
	if err != nil {
		return CheckRun{}, err
	}
	// The page does not say, and an old one held against today's direct price would raise a false alarm.
	if savedAt == 0 || savedAt > s.Now().Add(5*time.Minute) {
		return CheckRun{}, fault.Field("savedAt", "must say when the page was saved, which cannot be in the future")
	}
	readings, err := bookingpage.Read(page, stay, savedAt)
	if err != nil {
		return CheckRun{}, err
	}
	// It enters the log only once it has ended, or a turn would take it for one that was cut short.
	c := &check{Service: s, hotel: h, run: s.newRun(h, readings[0].Stay, plan.Uploaded), save: func(context.Context) error { return nil }}
	from := bookingpage.Provider
	c.run.Steps = []RunStep{{Provider: from.Name, Title: from.Title, Reads: from.Reads, Status: Done, Prices: countPrices(readings)}}
	if h.Engine != nil && s.Now().Sub(savedAt) < freshPage && c.run.Date >= h.Today(s.Now()) {
		direct, err := c.read(ctx, h.Engine)
		if err != nil && connect.CauseOf(err) == "" {
			return CheckRun{}, err
		}
		readings = append(readings, direct...)
	}
	if err := c.handIn(ctx, readings); err != nil {
		return CheckRun{}, err
	}
	c.run.end(s.Now())
	err = s.DB.Write(ctx, func(tx *store.Tx) error { return c.run.save(ctx, tx) })
	return c.run, err
}
