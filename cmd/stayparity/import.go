package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/store"
)

type importCommand struct {
	Paths []string `arg:"" name:"path" help:"Spreadsheets (CSV, TSV or XLSX), or folders of them."`
	dataFlags
	Account  string            `placeholder:"ACCOUNT" help:"The account's id or name, if there are several."`
	Match    map[string]string `placeholder:"NAME=HOTEL" mapsep:"none" help:"The hotel that a name in a file stands for, or skip. May be repeated."`
	DryRun   bool              `help:"Only say how the files would be read."`
	Remember bool              `help:"Use these flags for the hotel's later files of the same layout."`
	Forget   bool              `help:"Use none of the flags that are remembered."`
	Format   string            `enum:"text,json" default:"text" help:"text or json."`
	Offline  bool              `help:"Fetch no exchange rates."`

	Spreadsheet sheetFlags `embed:"" group:"Spreadsheets"`
}

// Help adds to kong's.
func (*importCommand) Help() string {
	return "With --hotel, a hotel's id or name, every file is that hotel's. " +
		"Without it, hotels are matched by a column, a sheet, a title or the file's name."
}

func (c *importCommand) Run(ctx context.Context, out io.Writer) error {
	request := importer.Request{DryRun: c.DryRun, Remember: c.Remember}
	for _, path := range c.Paths {
		files, err := c.filesAt(path)
		if err != nil {
			return err
		}
		request.Files = append(request.Files, files...)
	}

	if err := c.location().RequireExisting(); err != nil {
		return err
	}
	config := c.config()
	config.Offline = c.Offline
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()

	outcome, err := c.importInto(ctx, s, request)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("stopped; the same command completes the import")
	case err != nil:
		return withFlagHint(err)
	case c.Format == "json":
		return json.MarshalWrite(out, outcome)
	default:
		_, err = io.WriteString(out, describeImport(outcome, c.DryRun))
		return err
	}
}

func (c *importCommand) importInto(
	ctx context.Context, s *server.Server, request importer.Request,
) (importer.Outcome, error) {
	named, err := s.Accounts.Named(ctx, c.Account)
	if err != nil {
		return importer.Outcome{}, err
	}
	actor := account.System(named.ID)
	actor.Name = "The import command"

	if c.Spreadsheet.Hotel != "" {
		if request.Hotel, err = s.Imports.FindHotel(ctx, actor, c.Spreadsheet.Hotel); err != nil {
			return importer.Outcome{}, err
		}
	}

	request.Progress = importProgress(ctx, s.DB.Dialect())
	return s.Imports.Import(ctx, actor, request)
}

// filesAt is a file, or the spreadsheets in a folder.
func (c *importCommand) filesAt(path string) ([]importer.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return c.filesInFolder(path)
	}

	choices := importer.Choices{Options: c.Spreadsheet.options(), Match: c.Match, Forget: c.Forget}
	choices.Hotel = "" // the flag is the hotel to import into, and must not hide whose the file says it is
	file := importer.File{
		Name:    info.Name(),
		Size:    info.Size(),
		Choices: choices,
		Open:    func() (io.ReadCloser, error) { return os.Open(path) },
	}
	return []importer.File{file}, nil
}

// spreadsheetEndings has the formats that cannot be read too, so that they are refused and not passed over.
var spreadsheetEndings = []string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}

func (c *importCommand) filesInFolder(folder string) ([]importer.File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}

	var files []importer.File
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		isHiddenOrLock := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~")
		if isHiddenOrLock || !slices.Contains(spreadsheetEndings, filepath.Ext(name)) {
			continue
		}

		found, err := c.filesAt(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}

	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no CSV, TSV or XLSX file", folder)
	}
	return files, nil
}

// importProgress writes a line each second, so a quick import writes none.
func importProgress(ctx context.Context, dialect store.Dialect) func(importer.Stage, int) error {
	shown := time.Now()
	return func(stage importer.Stage, percent int) error {
		if time.Since(shown) >= time.Second {
			shown = time.Now()
			fmt.Fprintf(os.Stderr, "%s: %d%%\n", stage, percent)
		}

		// A running server cannot queue for SQLite's lock. It only tries it now and then, so it needs a gap.
		if stage == importer.StageStoring && dialect == store.SQLite {
			time.Sleep(25 * time.Millisecond)
		}
		return ctx.Err()
	}
}
