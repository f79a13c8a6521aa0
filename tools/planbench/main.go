// Planbench measures what a hotel gets for its budget of paid reads. In seeded markets, it counts how many of the
// hours in which a night is undercut have an open finding: with the planner, and when nights are read in turn.
// It runs the planner alone, on a simulated clock, so its figures are the same on any machine.
package main

import (
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	FirstSeed uint64 `help:"The planner was tuned on seeds 1 to 8." default:"101"`
	Markets   uint64 `help:"How many markets to draw, each from the next seed." default:"20"`
	Budget    []int  `help:"Paid reads a month." default:"250,3000"`
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("planbench"))
	command.FatalIfErrorf(command.Run())
}

func (c *commandLine) Run() error { return c.report(os.Stdout) }

// method is a way to spend a budget.
type method struct {
	name      string
	newReader func(budget int) reader
}

// methods starts with the one that the others are held against.
var methods = []method{
	{name: "nights in turn", newReader: inTurn},
	{name: "planner", newReader: withPlanner(sources{})},
	{name: "planner, engine", newReader: withPlanner(sources{engine: true})},
	{name: "planner, calendar", newReader: withPlanner(sources{calendar: true})},
	{name: "planner, both", newReader: withPlanner(sources{engine: true, calendar: true})},
}

func (c *commandLine) report(to io.Writer) error {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "budget\tmethod\tcaught\ttimes in turn\toutdated\treads a month")

	for _, budget := range c.Budget {
		scores := c.measureAll(budget)
		for i, s := range scores {
			fmt.Fprintf(table, "%d\t%s\t%.1f%%\t%.2f\t%.0f%%\t%d\n",
				budget, methods[i].name, s.caughtPercent(), s.caughtPercent()/scores[0].caughtPercent(),
				s.outdatedPercent(), s.reads/int(c.Markets)/months)
		}
	}
	return table.Flush()
}

// measureAll gives each method's score over all the markets.
func (c *commandLine) measureAll(budget int) []score {
	scores := make([]score, len(methods))
	for i := range c.Markets {
		m := newMarket(c.FirstSeed + i)
		for j, method := range methods {
			scores[j].add(measure(m, method.newReader(budget)))
		}
	}
	return scores
}
