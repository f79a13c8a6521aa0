package schedule

import (
	"context"
	"errors"

	"github.com/stayparity/stayparity/internal/account"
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

// resume takes up a run that a user has asked for, or that a crash has cut short. Of the latter it repeats only
// a user's, since the planner asks for its own again.
func (c *check) resume(ctx context.Context) error {
	if c.run.Status == Running {
		task := plan.Task{Stay: c.run.Stay, Route: connect.RouteOf(c.run.Steps[0].Reads)}
		if c.run.Steps[len(c.run.Steps)-1].Reads == parity.SellerPage {
			task.Route = plan.Page
		}

		dueAgain := c.planner.RecordCrash(task, c.Now())
		if !dueAgain || c.run.Reason != plan.Requested {
			c.run.Problem = "The server stopped during this check."
			return c.end(ctx)
		}
	}

	c.run.Progress = Progress{}
	var tasks []plan.Task
	if c.hotel.Google != nil {
		tasks = append(tasks, plan.Task{Stay: c.run.Stay, Route: plan.Google})
	}
	if c.hotel.Engine != nil {
		tasks = append(tasks, plan.Task{Stay: c.run.Stay, Route: plan.Page})
	}
	if len(tasks) == 0 {
		c.run.Problem = "The hotel no longer has a source to read."
	}
	return c.perform(ctx, tasks...)
}

// perform does tasks and ends the run. A provider's failure is the run's result; only the server's own is an error.
func (c *check) perform(ctx context.Context, tasks ...plan.Task) error {
	var serverErr error
	for _, task := range tasks {
		err := c.readAndCompare(ctx, task.Route)
		if ctx.Err() != nil {
			return ctx.Err()
		}

		cause := connect.CauseOf(err)
		switch {
		case err == nil, cause == source.NoPrices:
			c.planner.RecordRead(task, c.Now())
		case !connect.LiesWithKey(cause):
			c.planner.RecordFailure(task, c.Now())
		}

		if err != nil && cause == "" {
			c.run.Problem = publicMessage(err)
			serverErr = errors.Join(serverErr, err)
		}
	}
	return errors.Join(serverErr, c.end(ctx))
}

// readAndCompare hands nothing to the monitor if a read fails, and so closes no finding then.
func (c *check) readAndCompare(ctx context.Context, route plan.Route) error {
	read := c.readGoogle
	if route == plan.Page {
		read = c.readPage
	}

	readings, err := read(ctx)
	if err != nil {
		return err
	}
	return c.compare(ctx, c.hotel, &c.run, readings)
}

func (c *check) readGoogle(ctx context.Context) ([]parity.Reading, error) {
	readings, err := c.read(ctx, c.hotel.Google)
	if err != nil || connect.HasDirect(readings) || c.hotel.Engine == nil {
		return readings, err
	}

	direct, err := c.read(ctx, c.hotel.Engine)
	if connect.CauseOf(err) != "" {
		return readings, nil // the sellers' prices are paid for, and worth showing
	}
	return append(readings, direct...), err
}

// readPage reads the engine first: it is free, and without its price the page is not worth paying for.
func (c *check) readPage(ctx context.Context) ([]parity.Reading, error) {
	direct, err := c.read(ctx, c.hotel.Engine)
	if err != nil || c.hotel.Page == nil || !connect.HasDirect(direct) {
		return direct, err
	}

	sellers, err := c.read(ctx, c.hotel.Page)
	return append(direct, sellers...), err
}

// read is one step of the run. It is saved before it starts, for users to watch.
func (c *check) read(ctx context.Context, link *connect.Link) ([]parity.Reading, error) {
	c.run.startStep(link.Provider())
	if err := c.save(ctx); err != nil {
		return nil, err
	}

	readings, err := c.Connections.Read(ctx, c.hotel, link, c.run.Stay)
	c.run.endStep(readings, err)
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

// compare hands readings to the monitor, and adds to a run what came of them.
func (s *Service) compare(ctx context.Context, h *connect.Hotel, run *Run, readings []parity.Reading) error {
	result, err := s.Monitor.Check(ctx, account.System(h.Account), h.ID, readings)
	if err != nil {
		return err
	}
	run.Result.add(result)
	return nil
}
