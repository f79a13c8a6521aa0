package sheet_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

// The files in testdata/cases hold small sheets, each with what reading it must give:
//
//	=== The name of the case
//	the sheet, as CSV
//	--- options {"year": 2027}   the options, as JSON
//	--- for Hotel Aurora         the hotel that the file is for
//	--- hotels Aurora, Lido      the hotels that are known
//	--- readings                 all of them, as describeReading writes them
//	--- findings                 all that the rules find in them
//	--- says                     parts of the notes, the unknown words and the roles
//	--- refusal                  parts of the error, with its option and choices
//	--- then {"year": 2027}      read it again with these options

type sheetCase struct {
	name    string
	content string
	steps   []step
}

type step struct {
	verb     string
	argument string
	lines    []string
}

func loadCases(t testing.TB) []sheetCase {
	t.Helper()

	paths, err := filepath.Glob("testdata/cases/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}

	var cases []sheetCase
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range strings.Split("\n"+string(text), "\n=== ")[1:] {
			cases = append(cases, parseCase(block))
		}
	}
	return cases
}

func parseCase(block string) sheetCase {
	parts := strings.Split(strings.TrimSpace(block), "\n--- ")
	name, content, _ := strings.Cut(parts[0], "\n")

	c := sheetCase{name: name, content: content}
	for _, part := range parts[1:] {
		lines := strings.Split(part, "\n")
		verb, argument, _ := strings.Cut(lines[0], " ")
		c.steps = append(c.steps, step{verb: verb, argument: argument, lines: lines[1:]})
	}
	return c
}

func TestSheetsAreReadAsTheirCasesSay(t *testing.T) {
	for _, c := range loadCases(t) {
		t.Run(c.name, func(t *testing.T) {
			file := sheet.File{Name: "rates.csv", Content: c.content}
			var options sheet.Options

			for _, s := range c.steps {
				switch s.verb {
				case "options", "then":
					options = parseOptions(t, s.argument)
				case "for":
					file.Defaults.Hotel = s.argument
				case "hotels":
					file.Defaults.Hotels = strings.Split(s.argument, ", ")
				default:
					result, err := file.Read(options, now, nil)
					s.check(t, result, err)
				}
			}
		})
	}
}

func parseOptions(t testing.TB, text string) sheet.Options {
	t.Helper()

	var options sheet.Options
	if err := json.Unmarshal([]byte(text), &options); err != nil {
		t.Fatal(err)
	}
	return options
}

func (s step) check(t *testing.T, result sheet.Result, err error) {
	t.Helper()

	if s.verb == "refusal" {
		wantParts(t, describeRefusal(t, result, err), s.lines)
		return
	}
	if err != nil {
		t.Fatalf("refused: %v", err)
	}

	switch s.verb {
	case "readings":
		wantLines(t, describeReadings(result), s.lines...)
	case "findings":
		wantLines(t, describeFindings(t, result), s.lines...)
	case "says":
		wantParts(t, describeResult(result), s.lines)
	default:
		t.Fatalf("no step is called %q", s.verb)
	}
}

func wantParts(t *testing.T, got string, parts []string) {
	t.Helper()

	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

func describeRefusal(t *testing.T, result sheet.Result, err error) string {
	t.Helper()

	if !fault.Is(err, fault.Invalid) || len(result.Hotels) > 0 {
		t.Fatalf("got %v and %q, want a refusal", err, describeReadings(result))
	}
	if refusal, ok := errors.AsType[*sheet.Error](err); ok {
		return fmt.Sprintf("%v\n%s: %s", err, refusal.Option, strings.Join(refusal.Choices, ", "))
	}
	return err.Error()
}

func describeResult(result sheet.Result) string {
	lines := slices.Clone(result.Notes)
	for _, word := range result.UnknownWords {
		lines = append(lines, word.Text+" in "+strings.Join(word.Cells, ", "))
	}
	for _, hotel := range result.Hotels {
		lines = append(lines, "hotel: "+hotel.Name, "read at "+hotel.Readings()[0].ReadAt.String())
	}

	for _, table := range result.Tables {
		labels := slices.Clone(table.Channels)
		for _, column := range table.Columns {
			labels = append(labels, column.Label)
		}
		for _, label := range labels {
			lines = append(lines, label.Text+": "+string(label.Role))
		}
	}
	return strings.Join(lines, "\n")
}

// FuzzRead holds that any file gives valid readings or a refusal that a user may read.
func FuzzRead(f *testing.F) {
	for _, c := range loadCases(f) {
		f.Add(c.content)
	}
	f.Fuzz(wantReadingsOrRefusal)
}

func wantReadingsOrRefusal(t *testing.T, content string) {
	for _, options := range []sheet.Options{{}, {DirectSource: parity.PriceList}} {
		result, err := read(content, options)
		if _, ok := errors.AsType[*fault.Error](err); err != nil && !ok {
			t.Fatal(err)
		}
		for _, hotel := range result.Hotels {
			if _, err := parity.ByStay(hotel.Readings()); err != nil {
				t.Fatal(err)
			}
		}
	}
}
