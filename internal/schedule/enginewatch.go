package schedule

import (
	"context"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/schedule/plan"
	"github.com/stayparity/stayparity/internal/source"
)

// staysPerWatch keeps a round short, so that a check that falls due meanwhile does not wait long.
const staysPerWatch = 10

// staysToWatch lists the stays to ask the engine about now, and says when to come back for others.
func (c *check) staysToWatch() (due []parity.Stay, next chrono.Instant) {
	h := c.hotel
	if h.Engine == nil || h.Google == nil && h.Page == nil {
		return nil, plan.Never
	}
	if notBefore := h.NotBefore(h.Engine); notBefore > c.Now() {
		return nil, notBefore
	}

	due, next = c.planner.StaysToWatch(c.Now())
	return due[:min(len(due), staysPerWatch)], next
}

// watchEngine tells the planner what the engine asks for some stays, so that it sees a change. No seller is read,
// so nothing is compared, and only a failure enters the log.
func (c *check) watchEngine(ctx context.Context, stays []parity.Stay) error {
	for _, stay := range stays {
		readings, err := c.Connections.Read(ctx, c.hotel, c.hotel.Engine, stay)
		cause := connect.CauseOf(err)

		switch {
		case err == nil, cause == source.NoPrices:
			c.learnFromEngine(stay, readings)
		case cause == source.Unsupported:
			c.planner.RecordUnanswered(stay, c.Now())
		case cause == "":
			return err
		default:
			c.planner.RecordUnanswered(stay, c.Now())
			c.run = c.newRun(c.hotel, stay, plan.Sweep)
			c.run.startStep(c.hotel.Engine.Provider())
			c.run.endStep(nil, err)
			return c.end(ctx)
		}
	}
	return c.saveMemory(ctx)
}

func (c *check) learnFromEngine(stay parity.Stay, readings []parity.Reading) {
	price := connect.OwnPrice(readings)
	c.planner.RecordOwnPrice(stay, price, c.Now())

	if price != 0 {
		c.planner.RecordOnSale(stay, c.Now())
	} else {
		c.planner.RecordNotOnSale(stay, connect.MinNights(readings), c.Now())
	}
}
