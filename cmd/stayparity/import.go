package main

import (
	"cmp"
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
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/base/prose"
	"github.com/stayparity/stayparity/internal/importer"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/sheet/vocab"
	"github.com/stayparity/stayparity/internal/store"
)

type importCommand struct {
	Paths []string `arg:"" name:"path" help:"Spreadsheets (CSV, TSV or XLSX), or folders of them."`
	dataFlags
	Account  string            `placeholder:"ACCOUNT" help:"The account's id or name, if there are several."`
	Match    map[string]string `placeholder:"NAME=HOTEL" mapsep:"none" help:"The hotel that a name in a file stands for, or skip. May be repeated."`
	DryRun   bool              `help:"Only say how the files would be read."`
	Remember bool              `help:"Use these flags for later files of the same layout."`
	Forget   bool              `help:"Use none of the flags that are remembered for the layout."`
	Format   string            `enum:"text,json" default:"text" help:"text or json."`
	Offline  bool              `help:"Fetch no exchange rates."`

	Spreadsheet sheetFlags `embed:"" group:"Spreadsheets"`
}

// Help adds to kong's.
func (*importCommand) Help() string {
	return "With --hotel, a hotel's id or name, every file is that hotel's. Without it, hotels are matched by a column, a sheet, a title or the file's name."
}

func (c *importCommand) Run(ctx context.Context, out io.Writer) error {
	request := importer.Request{DryRun: c.DryRun, Remember: c.Remember}
	for _, path := range c.Paths {
		files, err := c.filesAt(path)
		if request.Files = append(request.Files, files...); err != nil {
			return err
		}
	}
	if _, err := os.Stat(filepath.Join(c.Data, store.FileName)); err != nil && c.DatabaseURL == "" {
		return fmt.Errorf("there is no database in %s; name the server's folder with --data", c.Data)
	}
	config := c.config()
	config.Offline = c.Offline
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	actor, err := findAccount(ctx, s.DB, c.Account)
	if err == nil && c.Spreadsheet.Hotel != "" {
		request.Hotel, err = s.Imports.FindHotel(ctx, actor, c.Spreadsheet.Hotel)
	}
	if err != nil {
		return withFlagHint(err)
	}
	request.Progress = importProgress(ctx, s.DB.Dialect())
	outcome, err := s.Imports.Import(ctx, actor, request)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("stopped; the same command completes the import")
	case err != nil:
		return withFlagHint(err)
	case c.Format == "json":
		return json.MarshalWrite(out, outcome)
	}
	_, err = io.WriteString(out, c.describe(outcome))
	return err
}

// filesAt leaves out a folder's hidden files and Excel's lock files.
func (c *importCommand) filesAt(path string) (files []importer.File, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		choices := importer.Choices{Options: c.Spreadsheet.options(), Match: c.Match, Forget: c.Forget}
		choices.Hotel = ""
		return []importer.File{{Name: info.Name(), Size: info.Size(), Choices: choices, Open: func() (io.ReadCloser, error) { return os.Open(path) }}}, nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		// Formats that cannot be read are listed too, to be refused rather than passed over.
		if slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}, filepath.Ext(name)) && !strings.ContainsAny(name[:1], ".~") {
			found, failure := c.filesAt(filepath.Join(path, entry.Name()))
			files, err = append(files, found...), cmp.Or(err, failure)
		}
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s has no CSV, TSV or XLSX file", path)
	}
	return files, err
}

func findAccount(ctx context.Context, db *store.DB, wanted string) (account.Actor, error) {
	type row struct {
		id   ident.ID
		name string
	}
	all, err := store.All(ctx, db, store.Unscoped, func(r *row) []any { return []any{&r.id, &r.name} }, `SELECT id, name FROM accounts ORDER BY id`)
	found := slices.DeleteFunc(slices.Clone(all), func(r row) bool {
		return wanted != "" && r.id != ident.Parse(wanted) && vocab.Key(r.name) != vocab.Key(wanted)
	})
	switch {
	case err != nil:
		return account.Actor{}, err
	case len(found) == 1:
		return account.System(found[0].id), nil
	case len(all) == 0:
		return account.Actor{}, errors.New("there is no account yet; make one with stayparity account create")
	}
	var list strings.Builder
	for _, r := range all[:min(len(all), 20)] {
		fmt.Fprintf(&list, "\n  %s  %s", r.id, r.name)
	}
	return account.Actor{}, fmt.Errorf("name one account with --account:%s", &list)
}

// importProgress writes a line each second, so a quick import writes none.
func importProgress(ctx context.Context, dialect store.Dialect) func(importer.Stage, int) error {
	shown := time.Now()
	return func(stage importer.Stage, percent int) error {
		if time.Since(shown) >= time.Second {
			shown = time.Now()
			fmt.Fprintf(os.Stderr, "%s: %d%%\n", stage, percent)
		}
		if stage == importer.StageStoring && dialect == store.SQLite {
			// Another process cannot queue for SQLite's lock. The server only tries it now and then.
			time.Sleep(25 * time.Millisecond)
		}
		return ctx.Err()
	}
}

func (c *importCommand) describe(outcome importer.Outcome) string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	for _, f := range outcome.Files {
		line("%s", f.Name)
		for _, h := range f.Hotels {
			if h.LeftOut {
				line("  %q: left out", h.Named)
			} else if h.Readings > 0 {
				line("  %s: %s, nights %s to %s, read on %s", h.Name, prose.Count(h.Readings, "reading"), h.FirstNight, h.LastNight, prose.Time(h.ReadAt, time.UTC))
			}
			if h.Past > 0 {
				line("  %d of them are for nights that have passed, and open no findings.", h.Past)
			}
		}
		if f.FirstSeenAt != 0 {
			line("  The same file was imported on %s. Unless it is read differently now, nothing changes.", prose.Time(f.FirstSeenAt, time.UTC))
		}
		if f.Remembered {
			line("  Earlier corrections to this layout were used; --forget leaves them out.")
		}
		for _, note := range f.Notes {
			line("  %s", note)
		}
		for _, word := range f.UnknownWords {
			line("  Unknown word %q: %s, first in %s", word.Text, prose.Count(word.Count, "time"), sheet.Place(word.Sheet, word.Cells[0]))
		}
		for _, reason := range f.SeenOnce {
			line("  Only seen once (%d): %s", reason.Count, reason.Text)
		}
	}
	if c.DryRun {
		line("Dry run: %s would be imported. Nothing was stored.", prose.Count(outcome.Readings, "reading"))
	} else {
		line("Imported %s. Findings: %d opened, %d updated, %d closed.", prose.Count(outcome.Readings, "reading"), outcome.Opened, outcome.Updated, outcome.Closed)
	}
	return text.String()
}
