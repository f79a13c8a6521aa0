// Soak posts checks while it kills servers, crashes PostgreSQL and has the receiver misbehave, and then
// verifies that nothing was lost or doubled, and that failures were caught up.
// It starts all that it needs, on loopback.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/stayparity/stayparity/tools/internal/rig"
)

type commandLine struct {
	Kills    int           `help:"How many times to send SIGKILL, on each database." default:"100"`
	Seed     uint64        `help:"Decides the faults and their order." default:"1"`
	Database []database    `help:"Where to run." enum:"sqlite,postgres" default:"sqlite,postgres"`
	Timeout  time.Duration `help:"Give up on a database after this long." default:"20m"`
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("soak"))
	command.FatalIfErrorf(command.Run())
}

func (c *commandLine) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	folder, err := os.MkdirTemp("", "stayparity-soak-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binary, err := rig.Build(folder)
	if err != nil {
		return err
	}

	var failures error
	for _, on := range c.Database {
		ctx, cancel := context.WithTimeout(ctx, c.Timeout)
		result, err := soak{binary: binary, database: on, kills: c.Kills, seed: c.Seed}.run(ctx)
		cancel()
		if err != nil {
			return fmt.Errorf("%s: %w", on, err)
		}
		fmt.Printf("%s, seed %d\n%s\n", on, c.Seed, result)
		failures = errors.Join(failures, result.broken)
	}
	return failures
}
