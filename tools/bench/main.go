// Bench measures the built program through the interfaces that users call, with durability on.
//
//	go run ./tools/bench [--postgres] [--seed N] [WORK…]
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

type work struct {
	name    string
	measure func(*bench)
}

var works = []work{
	{name: "burst", measure: (*bench).burst},
	{name: "idle", measure: (*bench).idle},
	{name: "latency", measure: (*bench).latency},
	{name: "hanging", measure: (*bench).hanging},
	{name: "ingest", measure: (*bench).ingest},
	{name: "compare", measure: (*bench).compare},
	{name: "sheets", measure: (*bench).sheets},
	{name: "hotel", measure: (*bench).hotel},
	{name: "group", measure: (*bench).group},
	{name: "background", measure: (*bench).background},
}

type bench struct {
	Work     []string `arg:"" optional:"" help:"What to measure; everything by default."`
	Postgres bool     `help:"Run the server on a throw-away PostgreSQL."`
	Seed     uint64   `default:"1" help:"Draws the inputs."`

	folder   string
	binary   string
	postgres *localpg.Server
	random   *rand.Rand
}

func main() {
	b := new(bench)
	kong.Parse(b)
	b.random = rand.New(rand.NewPCG(b.Seed, 0))

	b.folder = must(os.MkdirTemp("", "stayparity-bench-"))
	defer os.RemoveAll(b.folder)
	defer killServers()
	b.binary = must(rig.Build(b.folder))

	database := "SQLite"
	if b.Postgres {
		database = "PostgreSQL"
		b.postgres = must(localpg.Start())
		defer b.postgres.Remove()
	}
	fmt.Printf("%s, %d cores, %s, seed %d\n", database, runtime.NumCPU(), runtime.Version(), b.Seed)

	for _, w := range works {
		if len(b.Work) == 0 || slices.Contains(b.Work, w.name) {
			fmt.Printf("\n%s\n", w.name)
			w.measure(b)
		}
	}
}

// background runs the Go benchmarks of the work that no request starts.
func (b *bench) background() {
	run(exec.Command("go", "test", "-run=^$", "-bench=Digests|Planning",
		"./internal/digest", "./internal/schedule/plan"))
}

func run(command *exec.Cmd) {
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	check(command.Run())
}

func report(what, figure string, args ...any) {
	fmt.Printf("  %-52s %s\n", what, fmt.Sprintf(figure, args...))
}

// check ends the run: a figure from work that partly failed would mislead.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
