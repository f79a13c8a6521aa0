// StayParity finds where a seller undercuts a hotel, and tells the hotel.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by the linker in a release.
var version string

type commandLine struct {
	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Demo    demoCommand    `cmd:"" help:"Run a throw-away server with invented hotels."`
	Compare compareCommand `cmd:"" help:"List the undercuts in a file, with no server."`
	Import  importCommand  `cmd:"" help:"Import spreadsheets as checks, while the server runs."`
	Account accountCommand `cmd:"" help:"Manage accounts."`
	Listen  listenCommand  `cmd:"" help:"Receive webhooks locally: verify and print them."`

	Backup  backupCommand  `cmd:"" help:"Save the SQLite database and its key in one file, while the server runs."`
	Restore restoreCommand `cmd:"" help:"Make a data folder from a backup."`
	Move    moveCommand    `cmd:"" name:"move-to-postgres" help:"Copy the SQLite database into an empty PostgreSQL one."`

	Version kong.VersionFlag `help:"Print the version." env:"-"`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	// Kong would answer with an error that names only the first few commands.
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}

	command := kong.Parse(&commandLine{},
		kong.Name("stayparity"),
		kong.Description("StayParity finds where a seller undercuts a hotel, and tells the hotel."),
		kong.DefaultEnvars("STAYPARITY"),
		kong.Vars{"version": "stayparity " + buildVersion()},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindTo(os.Stdout, (*io.Writer)(nil)),
	)
	command.FatalIfErrorf(command.Run())
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
