package main

import (
	"fmt"
	"io"
	"os"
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
	Format string   `enum:"table,json,csv" default:"table" help:"table, json or csv. With csv, notes go to standard error."`
	From   string   `placeholder:"PROVIDER" help:"The provider whose reply the file is: serpapi, dataforseo, searchapi, apify or booking-page."`

	Spreadsheet sheetFlags `embed:"" group:"Spreadsheets"`
}

// timeless stands for now, so that the outcome does not depend on the day. It is after any time that a sheet gives.
var timeless = chrono.InstantOf(time.Date(9000, time.January, 1, 0, 0, 0, 0, time.UTC))

func (c *compareCommand) Run(out io.Writer) error {
	return c.write(out, os.Stderr)
}

func (c *compareCommand) write(out, remarks io.Writer) error {
	defer c.File.Close()

	report, err := c.report()
	if err != nil {
		return fmt.Errorf("%s: %w", c.File.Name(), err)
	}

	switch c.Format {
	case "json":
		return report.WriteJSON(out)
	case "csv":
		if err := report.WriteCSV(out); err != nil {
			return err
		}
		return report.WriteRemarks(remarks)
	default:
		return report.WriteTable(out)
	}
}

func (c *compareCommand) report() (*compare.Report, error) {
	if c.From != "" {
		readings, err := providers.ReadSaved(c.From, c.File)
		if err != nil {
			return nil, err
		}
		return compare.Check(readings)
	}

	file, err := sheet.Load(c.File.Name(), c.File)
	if err != nil {
		return nil, err
	}
	text := strings.TrimLeft(file.Content, "\ufeff \t\r\n")
	if strings.HasPrefix(text, "{") || strings.HasSuffix(strings.ToLower(file.Name), ".json") {
		return compareJSON(text)
	}

	read, err := file.Read(c.Spreadsheet.options(), timeless, nil)
	if err != nil {
		return nil, withFlagHint(err)
	}
	return compare.Sheet(read)
}

func compareJSON(text string) (*compare.Report, error) {
	readings, err := parity.DecodeCheck(strings.NewReader(text))
	if err != nil && !strings.Contains(text, `"readings"`) {
		return nil, fmt.Errorf("%w; for a provider's saved reply, name the provider with --from", err)
	}
	if err != nil {
		return nil, err
	}
	return compare.Check(readings)
}
