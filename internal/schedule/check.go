package schedule

import (
	"context"
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// check is one run in progress, in the job of its hotel's slot.
type check struct {
	*Service
	hotel   *connect.Hotel
	planner *plan.Hotel
	run     Run
}

// resume takes up a run that a crash or a stop has cut short. It repeats only a user's, since the planner asks for
// its own again.
func (c *check) resume(ctx context.Context) error {
	stoppedAt := c.run.lastStep().Reads
	task := plan.Task{Stay: c.run.Stay, Route: connect.RouteOf(stoppedAt)}

	dueAgain := c.planner.RecordCrash(task, c.Now())
	if !dueAgain || c.run.Reason != plan.Requested {
		c.run.Problem = "The server stopped during this check."
		return c.end(ctx)
	}

	// The page comes last, so Google has been paid for and compared.
	if stoppedAt == parity.SellerPage {
		c.run.Steps = slices.DeleteFunc(c.run.Steps, func(step Step) bool { return step.Reads != parity.Google })
		return c.perform(ctx, c.planner.WithWitness(task, c.Now()))
	}

	c.run.Progress = Progress{}
	return c.performRequested(ctx)
}

// performRequested reads every source for a run that a user has asked for.
func (c *check) performRequested(ctx context.Context) error {
	var tasks []plan.Task
	for _, route := range c.hotel.RoutesOnRequest() {
		tasks = append(tasks, plan.Task{Stay: c.run.Stay, Route: route})
	}
	if len(tasks) == 0 {
		c.run.Problem = "The hotel no longer has a source to read."
	}
	return c.perform(ctx, tasks)
}

// perform does the tasks of the run's stay, and ends the run. A provider's failure is the run's result: only the
// server's own is an error.
func (c *check) perform(ctx context.Context, tasks []plan.Task) error {
	engine := c.readEngine(ctx, tasks)

	var serverErr error
	if connect.CauseOf(engine.err) == "" {
		serverErr = engine.err
	}

	for _, task := range tasks {
		var err error
		if task.Route == plan.Google {
			err = c.checkGoogle(ctx, task, engine)
		} else {
			err = c.checkPage(ctx, engine)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}

		cause := connect.CauseOf(err)
		switch {
		case err == nil:
			c.planner.RecordRead(task, c.Now())
		case !connect.IsKeyProblem(cause):
			c.planner.RecordFailure(task, c.Now())
		}

		if err != nil && cause == "" {
			c.run.Problem = publicMessage(err)
			serverErr = errors.Join(serverErr, err)
		}
	}
	return errors.Join(serverErr, c.end(ctx))
}

// engineRead is what the booking engine said of the run's stay.
type engineRead struct {
	asked    bool
	readings []parity.Reading
	err      error
}

// readEngine comes first, since it is free. Google can do without it, and so does not ask one that is failing.
func (c *check) readEngine(ctx context.Context, tasks []plan.Task) engineRead {
	link := c.hotel.Engine
	forPage := slices.ContainsFunc(tasks, func(task plan.Task) bool { return task.Route == plan.Page })
	if link == nil || !forPage && c.hotel.NotBefore(link) > c.Now() {
		return engineRead{}
	}

	readings, err := c.read(ctx, link, false)
	if err == nil {
		c.learnFromEngine(c.run.Stay, readings)
		c.noteLongerStay()
	}
	return engineRead{asked: true, readings: readings, err: err}
}

// checkGoogle compares what it gets even if the engine has failed: the sellers' prices are paid for.
func (c *check) checkGoogle(ctx context.Context, task plan.Task, engine engineRead) error {
	readings, err := c.read(ctx, c.hotel.Google, task.WithCalendar)
	if err != nil {
		return err
	}

	official := connect.OwnPrice(readings)
	c.planner.RecordOfficialPrice(task.Stay, official)
	if !engine.asked || engine.err != nil {
		c.learnFromGoogle(readings, official)
	}
	return c.compare(ctx, c.hotel, &c.run, append(readings, engine.readings...))
}

// learnFromGoogle judges whether the stay is on sale, where no engine has said. Sellers may sell a night that the
// hotel does not, so its missing price counts too, unless Google never has one or a price list does.
func (c *check) learnFromGoogle(readings []parity.Reading, official money.Minor) {
	expectsOfficial := c.hotel.GoogleListsHotel() && !c.planner.HasOwnPrice(c.run.Stay)

	switch {
	case official != 0:
		c.planner.RecordOnSale(c.run.Stay, c.Now())
	case len(readings) == 0 || expectsOfficial:
		c.planner.RecordNotOnSale(c.run.Stay, 0, c.Now())
		c.noteLongerStay()
	}
}

func (c *check) noteLongerStay() {
	nights := c.planner.ShortestOnSale(c.run.Date, c.run.Occupancy, c.Now())
	if nights > c.run.Nights && c.run.Date < c.hotel.Today(c.Now())+chrono.Date(c.hotel.Plan.NightsAhead) {
		c.run.NightsNext = nights
	}
}

// checkPage does not pay for the page if the engine has no price to hold it against.
func (c *check) checkPage(ctx context.Context, engine engineRead) error {
	if engine.err != nil {
		return engine.err
	}
	if c.hotel.Page == nil || engine.asked && connect.OwnPrice(engine.readings) == 0 {
		return c.compare(ctx, c.hotel, &c.run, engine.readings)
	}

	readings, err := c.read(ctx, c.hotel.Page, false)
	if err != nil {
		return err
	}
	return c.compare(ctx, c.hotel, &c.run, append(readings, engine.readings...))
}

// read is one step of the run. It is saved before it starts, for users to watch.
// A source that has nothing on sale gives no readings, and no error.
func (c *check) read(
	ctx context.Context, link *connect.Link, withCalendar bool,
) (readings []parity.Reading, err error) {
	c.run.startStep(link.Provider())
	if err := c.save(ctx); err != nil {
		return nil, err
	}

	if withCalendar {
		var lowest map[chrono.Date]money.Minor
		readings, lowest, err = c.Connections.ReadWithCalendar(ctx, c.hotel, link, c.run.Stay)
		c.planner.RecordCalendar(lowest, c.Now())
	} else {
		readings, err = c.Connections.Read(ctx, c.hotel, link, c.run.Stay)
	}

	c.run.endStep(readings, err)
	if connect.CauseOf(err) == source.NoPrices {
		return nil, nil
	}
	return readings, err
}

func (c *check) end(ctx context.Context) error {
	c.run.end(c.Now())
	return c.save(ctx)
}

func (c *check) save(ctx context.Context) error {
	return c.DB.Write(ctx, func(tx *store.Tx) error {
		// The schedule's row is locked first, as in CheckNow.
		if err := c.hotel.SaveMemory(ctx, tx); err != nil {
			return err
		}
		return c.run.save(ctx, tx)
	})
}

func (c *check) saveMemory(ctx context.Context) error {
	return c.DB.Write(ctx, func(tx *store.Tx) error { return c.hotel.SaveMemory(ctx, tx) })
}

// compare hands readings to the monitor, and adds to a run what came of them.
func (s *Service) compare(ctx context.Context, h *connect.Hotel, run *Run, readings []parity.Reading) error {
	if len(readings) == 0 {
		return nil
	}

	result, err := s.Monitor.Check(ctx, account.System(h.Account), h.ID, readings)
	if err != nil {
		return err
	}
	run.Result.add(result)
	return nil
}
