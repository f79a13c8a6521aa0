package schedule

import (
	"context"
	"errors"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// check is one run in progress.
type check struct {
	*Service
	hotel   *connect.Hotel
	planner *plan.Hotel
	run     CheckRun
	save    func(context.Context) error
}

func (c *check) saveWithMemory(ctx context.Context) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		if err := c.run.save(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, store.Unscoped, `UPDATE schedules SET memory = $2 WHERE hotel_id = $1`, c.hotel.ID, store.Packed(&c.hotel.Memory))
		return err
	}
}

// resume does a run that a user asked for. Any other was cut short, and the planner will ask for it again.
func (c *check) resume(ctx context.Context, run CheckRun) error {
	c.run = run
	if run.Status == Running {
		last := plan.Task{Stay: run.Stay, Route: plan.Pages}
		if run.Steps[0].Reads == parity.Google && (run.Reason != plan.Requested || len(run.Steps) == 1) {
			last.Route = plan.Google
		}
		if again := c.planner.CutShort(last, c.Now()); !again || run.Reason != plan.Requested {
			c.run.Problem = "The server stopped during this check."
			return c.end(ctx)
		}
	}
	c.run.RunProgress = RunProgress{}
	var tasks []plan.Task
	if c.hotel.Google != nil {
		tasks = append(tasks, plan.Task{Stay: run.Stay, Route: plan.Google})
	}
	if c.hotel.Engine != nil {
		tasks = append(tasks, plan.Task{Stay: run.Stay, Route: plan.Pages})
	}
	if len(tasks) == 0 {
		c.run.Problem = "The hotel no longer has a source to read."
	}
	return c.perform(ctx, tasks...)
}

// perform hands in one check for each task. A failed read hands in nothing, and so closes nothing.
func (c *check) perform(ctx context.Context, tasks ...plan.Task) error {
	var own error
	for _, task := range tasks {
		read := c.google
		if task.Route == plan.Pages {
			read = c.pages
		}
		readings, err := read(ctx)
		if err == nil {
			err = c.handIn(ctx, readings)
		}
		cause := connect.CauseOf(err)
		if ctx.Err() != nil || errors.Is(err, errLeaseLost) {
			return errors.Join(ctx.Err(), err)
		}
		if !connect.OfTheKey(cause) {
			c.planner.Note(task, c.Now(), err == nil || cause == source.NoPrices)
		}
		if err != nil && cause == "" {
			c.run.Problem = words(err)
			own = errors.Join(own, err)
		}
	}
	return errors.Join(c.end(ctx), own)
}

func (c *check) google(ctx context.Context) ([]parity.Reading, error) {
	readings, err := c.read(ctx, c.hotel.Google)
	if err != nil || connect.HasDirect(readings) || c.hotel.Engine == nil {
		return readings, err
	}
	direct, err := c.read(ctx, c.hotel.Engine)
	if connect.CauseOf(err) != "" { // the sellers' prices are paid for, and worth showing
		err = nil
	}
	return append(readings, direct...), err
}

// pages reads the engine first: it is free, and without its price the page is not worth paying for.
func (c *check) pages(ctx context.Context) ([]parity.Reading, error) {
	direct, err := c.read(ctx, c.hotel.Engine)
	if err != nil || c.hotel.Page == nil || !connect.HasDirect(direct) {
		return direct, err
	}
	theirs, err := c.read(ctx, c.hotel.Page)
	return append(direct, theirs...), err
}

// read is one step, shown before it starts.
func (c *check) read(ctx context.Context, link *connect.SourceLink) ([]parity.Reading, error) {
	c.run.Status = Running
	c.run.Steps = append(c.run.Steps, RunStep{Provider: link.Provider, Title: link.Title, Reads: link.Reads, Status: Running})
	if err := c.save(ctx); err != nil {
		return nil, err
	}
	readings, err := c.Connections.Read(ctx, c.hotel, link, c.run.Stay)
	step := &c.run.Steps[len(c.run.Steps)-1]
	step.Status, step.Prices = Done, countPrices(readings)
	if err != nil {
		step.Status, step.Cause, step.Problem = Failed, connect.CauseOf(err), words(err)
	}
	return readings, err
}

func countPrices(readings []parity.Reading) int {
	return len(slices.DeleteFunc(slices.Clone(readings), func(r parity.Reading) bool { return r.SoldOut }))
}

func (c *check) handIn(ctx context.Context, readings []parity.Reading) error {
	result, err := c.Monitor.Check(ctx, account.System(c.hotel.Account), c.hotel.ID, readings)
	if err == nil {
		c.run.Result.Add(result)
	}
	return err
}

func (c *check) end(ctx context.Context) error {
	c.run.end(c.Now())
	return c.save(ctx)
}

// words is what a user may learn of an error.
func words(err error) string {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		return f.Error()
	}
	return "Something went wrong on the server; its log says what."
}
