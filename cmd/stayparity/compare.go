package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/compare"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
	"github.com/stayparity/stayparity/internal/source/providers"
)

type compareCommand struct {
	File   *os.File `arg:"" help:"A spreadsheet (CSV, TSV or XLSX), a check's JSON or a provider's saved reply; - for standard input."`
	Format string   `enum:"table,json,csv" default:"table" help:"table, json or csv."`
	From   string   `placeholder:"PROVIDER" help:"The provider whose reply the file is: serpapi, dataforseo, searchapi, apify or booking-page."`

	Spreadsheet sheetFlags `embed:"" group:"Spreadsheets"`
}

// timeless stands for now, so that the outcome does not depend on the day. It is after any time that a sheet gives.
var timeless = chrono.InstantOf(time.Date(9000, time.January, 1, 0, 0, 0, 0, time.UTC))

func (c *compareCommand) Run(out io.Writer) error {
	defer c.File.Close()
	// A large file's heap is mostly packed prices, which cost the collector little to go through often.
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	report, err := c.report()
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", c.File.Name(), err)
	case c.Format == "json":
		return report.WriteJSON(out)
	case c.Format == "csv":
		return report.WriteCSV(out)
	}
	return report.WriteTable(out)
}

func (c *compareCommand) report() (*compare.Report, error) {
	if c.From != "" {
		return compareCheck(providers.ReadSaved(c.From, c.File))
	}
	file, err := sheet.Load(c.File.Name(), c.File)
	if err != nil {
		return nil, err
	}
	if text := strings.TrimLeft(file.Content, "\ufeff \t\r\n"); strings.HasPrefix(text, "{") || strings.HasSuffix(strings.ToLower(file.Name), ".json") {
		report, err := compareCheck(parity.DecodeCheck(strings.NewReader(strings.TrimPrefix(file.Content, "\ufeff"))))
		if err != nil && !strings.Contains(text, `"readings"`) {
			err = fmt.Errorf("%w; for a provider's saved reply, name the provider with --from", err)
		}
		return report, err
	}
	read, err := file.Read(c.Spreadsheet.options(), timeless, nil)
	if err != nil {
		return nil, withFlagHint(err)
	}
	return compare.Sheet(read)
}

func compareCheck(readings []parity.Reading, err error) (*compare.Report, error) {
	if err != nil {
		return nil, err
	}
	return compare.Check(readings)
}
